package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is meant to read like assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck
	. "github.com/mmcloughlin/avo/reg"     //nolint:staticcheck
)

// fourRows walks over a block of rows, each of n features and a target. It reads the features in whole
// vectors, and so may read past a row. centre is as long as those vectors.
type fourRows struct {
	x           [4]Register
	n, centre   Register
	ahead, step Register // where to fetch next, and how many numbers four rows have
}

// newFourRows also sets out to fetch one half of the next block, so that memory is
// busy in both stages that walk over this one.
func newFourRows(half int) fourRows {
	f := fourRows{n: scalar("n"), centre: base("centre"), ahead: GP64(), step: GP64()}
	f.x = [4]Register{base("block"), GP64(), GP64(), GP64()}
	for r := 1; r < 4; r++ {
		LEAQ(at(f.x[r-1], f.n, 1), f.x[r])
	}
	LEAQ(at(f.x[2*half], length("block"), 0), f.ahead)
	LEAQ(Mem{Base: f.n, Disp: 1}, f.step)
	SHLQ(U8(2), f.step)
	return f
}

// each repeats body for every four rows, of which i is the first.
func (f fourRows) each(rows Register, body func(i Register)) {
	i := counter()
	whileLeft("rows", i, rows, 4, func() {
		body(i)
		for _, pointer := range append(f.x[:], f.ahead) {
			LEAQ(at(pointer, f.step, 0), pointer)
		}
	})
}

// eachColumns repeats body for every four features, of which j is the first. It gives body
// centre − x for each row, which one instruction can do from memory.
func (f fourRows) eachColumns(body func(j Register, negated [4]VecVirtual)) {
	j := counter()
	fetch := func() {
		twice := GP64()
		LEAQ(Mem{Base: j, Index: j, Scale: 1}, twice)
		PREFETCHT1(at(f.ahead, twice, 0))
	}
	whileLeft("columns", j, length("centre"), 4, func() {
		fetch()
		centre, negated := loaded(at(f.centre, j, 0)), [4]VecVirtual{YMM(), YMM(), YMM(), YMM()}
		for r, x := range f.x {
			VSUBPD(at(x, j, 0), centre, negated[r])
		}
		body(j, negated)
	})
	fetch()
}

func scores() {
	begin("scoresAVX2", "func(scores []float64, targets *float64, theta, centre, block []float64, n int)")
	f, θ := newFourRows(0), base("theta")
	intercept := broadcast(Mem{Base: θ})
	f.each(length("scores"), func(i Register) {
		z := [4]VecVirtual{zeroed(YMM()), zeroed(YMM()), zeroed(YMM()), zeroed(YMM())}
		f.eachColumns(func(j Register, negated [4]VecVirtual) {
			slopes := loaded(at(θ, j, 1))
			for r := range z {
				VFNMADD231PD(negated[r], slopes, z[r])
			}
		})
		// Lane r becomes the sum of z[r]'s lanes.
		VHADDPD(z[1], z[0], z[0])
		VHADDPD(z[3], z[2], z[2])
		VPERM2F128(U8(0x21), z[2], z[0], z[1])
		VBLENDPD(U8(0b1100), z[2], z[0], z[0])
		VADDPD(z[1], z[0], z[0])
		VADDPD(intercept, z[0], z[0])
		VMOVUPD(z[0], at(base("scores"), i, 0))

		y, upper := YMM(), XMM()
		for half, pair := range []Register{y.AsX(), upper} {
			VMOVSD(at(f.x[2*half], f.n, 0), pair)
			VMOVHPD(at(f.x[2*half+1], f.n, 0), pair, pair)
		}
		VINSERTF128(U8(1), upper, y, y)
		VMOVUPD(y, at(scalar("targets"), i, 0))
	})
	end()
}

func addWeighted() {
	begin("addWeightedAVX2", "func(sums, weights, centre, block []float64, n int)")
	f, sums := newFourRows(1), base("sums")
	f.each(length("weights"), func(i Register) {
		var w [4]VecVirtual
		for r := range w {
			w[r] = broadcast(at(base("weights"), i, r))
		}
		f.eachColumns(func(j Register, negated [4]VecVirtual) {
			// The four are added up first, so that the next four need not wait for them.
			part, sum := YMM(), loaded(at(sums, j, 0))
			VMULPD(w[0], negated[0], part)
			for r := 1; r < 4; r++ {
				VFMADD231PD(negated[r], w[r], part)
			}
			VSUBPD(part, sum, sum)
			VMOVUPD(sum, at(sums, j, 0))
		})
	})
	end()
}

// logLoss is LogLoss, but for the logarithm. It turns the scores into residuals, and leaves in
// parts four lanes each of Π(1 + e) − 1, of Σ wrong·z and of the residuals' sum.
func logLoss() {
	begin("logLossAVX2", "func(parts *float64, scores []float64, targets *float64)")
	scores, targets, i := base("scores"), scalar("targets"), counter()
	product, straight, residuals := zeroed(YMM()), zeroed(YMM()), zeroed(YMM())
	one, signBit, zero := loaded(constant(1)), loaded(constant(math.Copysign(0, -1))), zeroed(YMM())
	whileLeft("rows", i, length("scores"), 4, func() {
		z, a, wrong, sign := loaded(at(scores, i, 0)), YMM(), YMM(), YMM()
		VORPD(signBit, z, a)
		VANDPD(signBit, z, sign)
		VBLENDVPD(z, zero, one, wrong)
		VSUBPD(at(targets, i, 0), wrong, wrong)
		VFMADD231PD(wrong, z, straight)

		e, factor, doubt := exp(a), YMM(), YMM()
		VADDPD(one, e, factor)
		VFMADD213PD(e, factor, product)
		VDIVPD(factor, e, doubt)
		VORPD(sign, doubt, doubt)
		VSUBPD(doubt, wrong, wrong)
		VMOVUPD(wrong, at(scores, i, 0))
		VADDPD(wrong, residuals, residuals)
	})
	parts := scalar("parts")
	for k, part := range []VecVirtual{product, straight, residuals} {
		VMOVUPD(part, Mem{Base: parts, Disp: 32 * k})
	}
	end()
}
