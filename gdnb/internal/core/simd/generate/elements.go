package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is meant to read like assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck
	. "github.com/mmcloughlin/avo/reg"     //nolint:staticcheck
)

// eachVector is a whole loop of simd's elements.go. It leaves the last numbers, fewer than four, to Go.
func eachVector(slice string, body func(j Register)) {
	j := counter()
	whileLeft("vector", j, length(slice), 4, func() { body(j) })
	end()
}

func standardise() {
	begin("standardiseAVX2",
		"func(dst *float64, step int, values *float64, width int, rows []int32, centre, factor []float64)")
	dst, centre, factor, n := scalar("dst"), base("centre"), base("factor"), length("centre")
	rows, count := base("rows"), length("rows")
	values, width, step := scalar("values"), scalar("width"), scalar("step")
	Label("row")
	x, j := rowAt(values, width, Mem{Base: rows}), counter()
	whileLeft("vector", j, n, 4, func() {
		PREFETCHT1(at(x, j, 1024))
		v := loaded(at(x, j, 0))
		VSUBPD(at(centre, j, 0), v, v)
		VMULPD(at(factor, j, 0), v, v)
		VMOVUPD(v, at(dst, j, 0))
	})
	whileLeft("single", j, n, 1, func() {
		v := XMM()
		VMOVSD(at(x, j, 0), v)
		VSUBSD(at(centre, j, 0), v, v)
		VMULSD(at(factor, j, 0), v, v)
		VMOVSD(v, at(dst, j, 0))
	})
	LEAQ(at(dst, step, 0), dst)
	ADDQ(U8(4), rows)
	DECQ(count)
	JNZ(LabelRef("row"))
	end()
}

func keepWherePositive() {
	begin("keepWherePositiveAVX2", "func(values, signs []float64)")
	values, signs, zero := base("values"), base("signs"), zeroed(YMM())
	eachVector("values", func(j Register) {
		v := loaded(at(signs, j, 0))
		VCMPPD(U8(0x16), zero, v, v) // not less or equal, so that NaN is kept
		VANDPD(at(values, j, 0), v, v)
		VMOVUPD(v, at(values, j, 0))
	})
}

func exponentials() {
	begin("expAVX2", "func(values []float64)")
	values := base("values")
	eachVector("values", func(j Register) { VMOVUPD(exp(loaded(at(values, j, 0))), at(values, j, 0)) })
}

// exp returns e^a for a ≤ 0, as 2^k·e^r with |r| ≤ ½·log 2. Taylor's series to r¹³ is then
// good to 1e-17. Below e^−700 it gives 0, for subnormal numbers are slow.
func exp(a VecVirtual) VecVirtual {
	const (
		rounder = 0x1.8p52 + 1023 // a sum with it is whole, and ends in the exponent bits of 2^k
		ln2High = 0x1.62e42fefa39efp-1
	)
	inRange, k, power := YMM(), YMM(), loaded(constant(rounder))
	VCMPPD(U8(0x1e), constant(-700), a, inRange) // greater than
	VFMADD231PD(constant(math.Log2E), a, power)
	VSUBPD(constant(rounder), power, k)
	VPSLLQ(U8(52), power, power)
	r, square := a, YMM()
	VFNMADD231PD(constant(ln2High), k, r)
	VFNMADD231PD(constant(math.Ln2-ln2High), k, r)
	VMULPD(r, r, square)
	// The even and the odd terms are summed side by side.
	term := func(n int) Mem { return constant(1 / math.Gamma(float64(n+1))) }
	even, odd := loaded(term(12)), loaded(term(13))
	for n := 10; n >= 0; n -= 2 {
		VFMADD213PD(term(n), square, even)
		VFMADD213PD(term(n+1), square, odd)
	}
	VFMADD231PD(odd, r, even)
	VMULPD(power, even, even)
	VANDPD(inRange, even, even)
	return even
}

func adam() {
	begin("adamAVX2", "func(theta, m, v, gradient []float64, factors *[6]float64)")
	θ, ms, vs, gradient, factors := base("theta"), base("m"), base("v"), base("gradient"), scalar("factors")
	factor := func(k int) VecVirtual { return broadcast(Mem{Base: factors, Disp: 8 * k}) }
	β1, rest1, β2, rest2, α, ε := factor(0), factor(1), factor(2), factor(3), factor(4), factor(5)
	eachVector("theta", func(j Register) {
		slope, m, v := loaded(at(gradient, j, 0)), YMM(), YMM()
		VMULPD(slope, rest1, m)
		VFMADD231PD(at(ms, j, 0), β1, m)
		VMOVUPD(m, at(ms, j, 0))
		VMULPD(slope, slope, v)
		VMULPD(rest2, v, v)
		VFMADD231PD(at(vs, j, 0), β2, v)
		VMOVUPD(v, at(vs, j, 0))
		VSQRTPD(v, v)
		VADDPD(ε, v, v)
		VDIVPD(v, m, m)
		VFNMADD213PD(at(θ, j, 0), α, m)
		VMOVUPD(m, at(θ, j, 0))
	})
}
