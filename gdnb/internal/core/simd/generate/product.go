package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is meant to read like assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck
	. "github.com/mmcloughlin/avo/reg"     //nolint:staticcheck
)

// addPanel adds a·b to c, where b and c are 4·vectors columns wide. It keeps four rows of c
// in registers at a time. The mask says which lanes of c's last vector exist. Steps are in bytes.
// The widest uses all sixteen registers, and has enough independent sums to keep both multiply-add units busy.
func addPanel(vectors int) {
	begin(fmt.Sprintf("addPanel%dAVX2", 4*vectors),
		"func(c, a, b *float64, mask *int64, rows, depth, cRow, aRow, aColumn, bRow int)")
	c, a, rows := scalar("c"), scalar("a"), scalar("rows")
	aColumn, bRow := scalar("aColumn"), scalar("bRow")

	Label("tile")
	// A row past the end reads the tile's first row again, and is not stored.
	offsets, offset := make([]Register, 4), counter()
	for i := 1; i < 4; i++ {
		offsets[i] = counter()
		ADDQ(scalar("aRow"), offset)
		CMPQ(rows, U8(i))
		CMOVQGT(offset, offsets[i])
	}
	var tile [4][]VecVirtual
	for i := range tile {
		for range vectors {
			tile[i] = append(tile[i], zeroed(YMM()))
		}
	}
	left, right, depth := GP64(), scalar("b"), scalar("depth")
	MOVQ(a, left)
	Label("term")
	columns := make([]VecVirtual, vectors)
	for k := range columns {
		columns[k] = loaded(Mem{Base: right, Disp: 32 * k})
	}
	for i := range tile {
		x := broadcast(Mem{Base: left, Index: offsets[i], Scale: 1})
		for k, sum := range tile[i] {
			VFMADD231PD(columns[k], x, sum)
		}
	}
	ADDQ(aColumn, left)
	ADDQ(bRow, right)
	DECQ(depth)
	JNZ(LabelRef("term"))

	mask := loaded(Mem{Base: scalar("mask")})
	for i := range tile {
		addRow(c, tile[i], mask, fmt.Sprint("row", i))
		ADDQ(scalar("cRow"), c)
		ADDQ(scalar("aRow"), a)
		DECQ(rows)
		JZ(LabelRef("done"))
	}
	JMP(LabelRef("tile"))
	Label("done")
	end()
}

// addRow avoids the masked load and store where it can, because they are slow on some processors.
func addRow(c Register, sums []VecVirtual, mask VecVirtual, label string) {
	last := len(sums) - 1
	for k, sum := range sums[:last] {
		VADDPD(Mem{Base: c, Disp: 32 * k}, sum, sum)
		VMOVUPD(sum, Mem{Base: c, Disp: 32 * k})
	}
	sum, target, old := sums[last], Mem{Base: c, Disp: 32 * last}, YMM()
	CMPQ(Mem{Base: scalar("mask"), Disp: 24}, I8(0))
	JE(LabelRef(label + "_part"))
	VADDPD(target, sum, sum)
	VMOVUPD(sum, target)
	JMP(LabelRef(label + "_done"))
	Label(label + "_part")
	VMASKMOVPD(target, mask, old)
	VADDPD(old, sum, sum)
	VMASKMOVPD(sum, mask, target)
	Label(label + "_done")
}

// transpose copies four rows of from, of an even length, to four columns of to.
func transpose() {
	begin("transposeAVX2", "func(to, from *float64, count, toRow, fromRow int)")
	to, toRow, fromRow := scalar("to"), scalar("toRow"), scalar("fromRow")
	from := []Register{scalar("from"), GP64(), GP64(), GP64()}
	for i := 1; i < 4; i++ {
		LEAQ(at(from[i-1], fromRow, 0), from[i])
	}
	j := counter()
	whileLeft("pairs", j, scalar("count"), 2, func() {
		even, odd := YMM(), YMM()
		for i, pair := range []VecVirtual{even, odd} {
			VMOVUPD(at(from[i], j, 0), pair.AsX())
			VINSERTF128(U8(1), at(from[i+2], j, 0), pair, pair)
		}
		first := YMM()
		VUNPCKLPD(odd, even, first)
		VUNPCKHPD(odd, even, odd)
		for _, column := range []VecVirtual{first, odd} {
			VMOVUPD(column, Mem{Base: to})
			LEAQ(at(to, toRow, 0), to)
		}
	})
	end()
}
