package simd

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func classes(random *rand.Rand, rows, n int) (θ, centre, values []float64) {
	θ = []float64{random.NormFloat64()}
	for range n {
		θ, centre = append(θ, random.NormFloat64()), append(centre, 1e9*random.NormFloat64())
	}
	for range rows {
		for _, c := range centre {
			values = append(values, c+random.NormFloat64())
		}
		values = append(values, float64(random.IntN(2)))
	}
	return θ, centre, values
}

func TestLogisticAgreesWithThePortableLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 16, 19, 128, 501} {
		for _, rows := range []int{0, 1, 3, 4, 5, 8, 127, 128, 133, 400} {
			θ, centre, values := classes(random, rows, n)
			got := wholeNumbers(random, n+2) // the last must stay as it is
			want := slices.Clone(got)
			loss, wantLoss := Logistic(got[:n+1], θ, centre, values), logisticGo(want, θ, centre, values)
			if !(math.Abs(loss-wantLoss) <= 1e-14*wantLoss) {
				t.Errorf("%d rows of %d: loss %v, want %v", rows, n, loss, wantLoss)
			}
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 2e-14*float64(rows) }) {
				t.Errorf("%d rows of %d: sums %v, want %v", rows, n, got, want)
			}
		}
	}
}

// exactExp sums Taylor's series for a small fraction of z, and squares the result.
func exactExp(z float64) *big.Float {
	const halvings = 30
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }
	sum, term := number(1), number(1)
	for n := 1.0; n < 9; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, number(z/(1<<halvings))), number(n)))
	}
	for range halvings {
		sum.Mul(sum, sum)
	}
	return sum
}

func TestLogisticKeepsItsDigitsAtEveryScore(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for range 5000 {
		z, y := math.Pow(699, 2*random.Float64()-1)*float64(2*random.IntN(2)-1), float64(random.IntN(2))
		odds, _ := exactExp(z * (1 - 2*y)).Float64() // against the true class
		wantLoss, wantResidual := math.Log1p(odds), (1-2*y)*odds/(1+odds)
		for _, rows := range []int{1, 4} {
			sums := []float64{0}
			loss := Logistic(sums, []float64{z}, nil, slices.Repeat([]float64{y}, rows))
			loss, residual := loss/float64(rows), sums[0]/float64(rows)
			if !(math.Abs(loss/wantLoss-1) <= 1e-15 && math.Abs(residual/wantResidual-1) <= 1e-15) {
				t.Fatalf("z %v, y %v, %d rows: %v and %v, want %v and %v", z, y, rows, loss, residual, wantLoss, wantResidual)
			}
		}
	}
}

func TestLogisticAtExtremeScores(t *testing.T) {
	for _, c := range []struct{ z, y, loss, residual float64 }{
		{0, 1, math.Ln2, -0.5}, {math.Copysign(0, -1), 0, math.Ln2, 0.5},
		{800, 1, 0, 0}, {800, 0, 800, 1}, {-1e300, 1, 1e300, -1}, {-1e300, 0, 0, 0}, {1e17, 0, 1e17, 1},
	} {
		sums := []float64{0}
		if loss := Logistic(sums, []float64{c.z}, nil, slices.Repeat([]float64{c.y}, 4)); math.Abs(loss/4-c.loss) > 1e-15*c.loss || sums[0] != 4*c.residual || math.IsNaN(loss) {
			t.Errorf("%+v: got %v and %v", c, loss/4, sums[0]/4)
		}
	}
	if loss := Logistic([]float64{0}, []float64{math.NaN()}, nil, make([]float64, 4)); !math.IsNaN(loss) {
		t.Errorf("the loss of NaN is %v", loss)
	}
}

func BenchmarkLogistic(b *testing.B) {
	for _, size := range [][2]int{{2048, 2}, {2048, 16}, {256, 128}, {1_000_000, 16}, {100_000, 128}} {
		θ, centre, values := classes(rand.New(rand.NewPCG(6, 1)), size[0], size[1])
		for name, pass := range map[string]func(sums, θ, centre, values []float64) float64{"tuned": Logistic, "portable": logisticGo} {
			b.Run(fmt.Sprintf("%dx%d/%s", size[0], size[1], name), func(b *testing.B) {
				b.SetBytes(int64(8 * len(values)))
				for sums := make([]float64, len(θ)); b.Loop(); {
					pass(sums, θ, centre, values)
				}
			})
		}
	}
}
