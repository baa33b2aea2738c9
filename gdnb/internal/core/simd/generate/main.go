// Command generate writes the AVX2 kernels. It is a module of its own so that
// users never download avo.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is meant to read like assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck
	. "github.com/mmcloughlin/avo/reg"     //nolint:staticcheck
)

// rowsAhead is how far stochastic descent fetches ahead: enough to cover one trip to memory.
// It fetches into the second cache level, which can wait on more lines at once than the first.
const rowsAhead = 32

func main() {
	ConstraintExpr("!purego")
	dot()
	addGradients()
	scores()
	logLoss()
	addWeighted()
	for vectors := 1; vectors <= 3; vectors++ {
		addPanel(vectors)
	}
	transpose()
	standardise()
	keepWherePositive()
	exponentials()
	adam()
	Generate()
}

func begin(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

func base(slice string) Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) Register { return Load(Param(slice).Len(), GP64()) }
func scalar(name string) Register  { return Load(Param(name), GP64()) }

// at addresses the float64 pointer[index+offset].
func at(pointer, index Register, offset int) Mem {
	return Mem{Base: pointer, Index: index, Scale: 8, Disp: 8 * offset}
}

// rowAt returns the address of the row of values whose number is the int32 in memory.
func rowAt(values, width Register, number Mem) Register {
	row := GP64()
	MOVLQSX(number, row)
	IMULQ(width, row)
	LEAQ(at(values, row, 0), row)
	return row
}

func zeroed(register VecVirtual) VecVirtual {
	VXORPD(register, register, register)
	return register
}

func loaded(from Mem) VecVirtual {
	v := YMM()
	VMOVUPD(from, v)
	return v
}

func broadcast(from Mem) VecVirtual {
	v := YMM()
	VBROADCASTSD(from, v)
	return v
}

// constant lays out a number as a whole vector, which an instruction can take from memory.
func constant(x float64) Mem {
	constants++
	vector := GLOBL(fmt.Sprint("constant", constants), RODATA|NOPTR)
	for lane := range 4 {
		DATA(8*lane, U64(math.Float64bits(x)))
	}
	return vector
}

var constants int

func counter() Register {
	register := GP64()
	XORQ(register, register)
	return register
}

// whileLeft repeats body, advancing j by step, while j+step ≤ n.
func whileLeft(label string, j, n Register, step int, body func()) {
	last := GP64()
	LEAQ(Mem{Base: n, Disp: -step}, last)
	CMPQ(j, last)
	JG(LabelRef(label + "_done"))
	Label(label)
	body()
	ADDQ(U8(step), j)
	CMPQ(j, last)
	JLE(LabelRef(label))
	Label(label + "_done")
}

// addDot adds Σ a[j]·b[j], j < n, to the low lane of sum.
func addDot(sum VecVirtual, a, b, n Register) {
	parts := []VecVirtual{zeroed(YMM()), zeroed(YMM()), zeroed(YMM()), zeroed(YMM())}
	j := counter()
	multiply := func(vectors int) func() {
		return func() {
			for k, part := range parts[:vectors] {
				VFMADD231PD(at(a, j, 4*k), loaded(at(b, j, 4*k)), part)
			}
		}
	}
	whileLeft("dot16", j, n, 16, multiply(4))
	whileLeft("dot4", j, n, 4, multiply(1))
	whileLeft("dot1", j, n, 1, func() {
		x := XMM()
		VMOVSD(at(b, j, 0), x)
		VFMADD231SD(at(a, j, 0), x, sum)
	})
	VADDPD(parts[1], parts[0], parts[0])
	VADDPD(parts[3], parts[2], parts[2])
	VADDPD(parts[2], parts[0], parts[0])
	low, high := parts[0].AsX(), XMM()
	VEXTRACTF128(U8(1), parts[0], high)
	VADDPD(high, low, low)
	VUNPCKHPD(low, low, high)
	VADDSD(low, sum, sum)
	VADDSD(high, sum, sum)
}

func dot() {
	begin("dotAVX2", "func(a, b []float64) float64")
	sum := zeroed(XMM())
	addDot(sum, base("a"), base("b"), length("a"))
	VZEROUPPER()
	Store(sum, ReturnIndex(0))
	RET()
}

func addGradients() {
	begin("addGradientsAVX2", "func(sum, theta, values []float64, rows []int32, factor float64)")
	sum, θ, values, rows := base("sum"), base("theta"), base("values"), base("rows")
	width, count, known := length("theta"), length("rows"), Load(Param("rows").Cap(), GP64())
	factor := Load(Param("factor"), XMM())
	n := GP64()
	LEAQ(Mem{Base: width, Disp: -1}, n)
	// From here on sum and θ point at the slopes, with the intercept just before.
	ADDQ(U8(8), sum)
	ADDQ(U8(8), θ)

	Label("row")
	DECQ(count)
	JL(LabelRef("done"))
	DECQ(known)
	CMPQ(known, U8(rowsAhead))
	JL(LabelRef("fetched"))
	later, line := rowAt(values, width, Mem{Base: rows, Disp: 4 * rowsAhead}), counter()
	Label("fetch")
	PREFETCHT1(at(later, line, 0))
	ADDQ(U8(8), line)
	CMPQ(line, n)
	JL(LabelRef("fetch"))
	PREFETCHT1(at(later, n, 0))
	Label("fetched")

	x, weight := rowAt(values, width, Mem{Base: rows}), XMM()
	VMOVSD(Mem{Base: θ, Disp: -8}, weight)
	VSUBSD(at(x, n, 0), weight, weight)
	addDot(weight, θ, x, n)
	VMULSD(factor, weight, weight)
	weights, intercept := YMM(), XMM()
	VBROADCASTSD(weight, weights)
	VADDSD(Mem{Base: sum, Disp: -8}, weight, intercept)
	VMOVSD(intercept, Mem{Base: sum, Disp: -8})

	j := counter()
	add := func(vectors int) func() {
		return func() {
			for k := range vectors {
				part := loaded(at(sum, j, 4*k))
				VFMADD231PD(at(x, j, 4*k), weights, part)
				VMOVUPD(part, at(sum, j, 4*k))
			}
		}
	}
	whileLeft("add16", j, n, 16, add(4))
	whileLeft("add4", j, n, 4, add(1))
	whileLeft("add1", j, n, 1, func() {
		part := XMM()
		VMOVSD(at(sum, j, 0), part)
		VFMADD231SD(at(x, j, 0), weight, part)
		VMOVSD(part, at(sum, j, 0))
	})
	ADDQ(U8(4), rows)
	JMP(LabelRef("row"))
	Label("done")
	end()
}
