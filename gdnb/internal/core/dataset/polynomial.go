package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// The most that Polynomial makes.
const (
	MaxDegree = 30
	MaxTerms  = 1000
	maxCells  = 250_000_000 // 2 GB
)

// CountTerms returns how many powers and products of n inputs have a degree from 2 up to degree.
func CountTerms(n, degree int) float64 {
	count := 1.0
	for k := 1; k <= min(degree, MaxDegree); k++ {
		count = math.Round(count * float64(n+k) / float64(k))
	}
	return count - float64(n+1)
}

// Polynomial returns the set with the powers and products of the named inputs, or of
// all number inputs, up to a total degree.
func (s *Set) Polynomial(degree int, names []string) (*Set, error) {
	if degree < 1 || degree > MaxDegree {
		return nil, fmt.Errorf("the degree is %d: give one from 1 to %d", degree, MaxDegree)
	}
	var chosen []int
	for _, name := range names {
		j, err := s.number(name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, j)
	}
	chosen = slices.Compact(slices.Sorted(slices.Values(chosen)))
	if len(names) == 0 {
		chosen = s.numbers()
	}
	switch count := CountTerms(len(chosen), degree) + float64(len(s.Terms)); {
	case count > MaxTerms:
		features, terms := words.Count(len(chosen), "feature"), words.Grouped(fmt.Sprintf("%.0f", count))
		return nil, fmt.Errorf("degree %d of %s makes %s terms, and the limit is %s: "+
			"lower the degree, or use fewer features", degree, features, terms, words.Whole(MaxTerms))
	case count*float64(s.M) > maxCells:
		return nil, fmt.Errorf("%.0f terms for each of %s would take over 2 GB: lower the degree, "+
			"or use fewer features or rows", count, words.Count(s.M, "row"))
	}

	t := s.Transforms
	t.Terms, t.Centres = slices.Clone(t.Terms), nil
	known, last := t.positions(0), [][]int{nil}
	for power := 1; power <= degree; power++ {
		var next [][]int
		for _, term := range last {
			for _, j := range chosen {
				if term == nil || j >= term[len(term)-1] {
					next = append(next, append(slices.Clip(term), j))
				}
			}
		}
		for _, term := range next {
			if _, has := known[fmt.Sprint(term)]; !has && power > 1 {
				t.Terms = append(t.Terms, term)
			}
		}
		last = next
	}
	set, err := s.Transform(t)
	if err != nil {
		return nil, err
	}
	if features := set.Features(); len(slices.Compact(slices.Sorted(slices.Values(features)))) < len(features) {
		return nil, errors.New("a column already has the name of a polynomial term, such as x^2: leave it out, " +
			"as the term replaces it")
	}
	if slices.ContainsFunc(set.Values(), func(x float64) bool { return !(math.Abs(x) < 1e150) }) {
		return nil, fmt.Errorf("the powers up to %d are too large to fit: "+
			"lower the degree, or use a larger unit", degree)
	}
	return set, nil
}

// positions finds each product's place in θ, given the number of inputs.
func (t Transforms) positions(inputs int) map[string]int {
	at := map[string]int{"[]": 0}
	for j := range inputs {
		at[fmt.Sprint([]int{j})] = j + 1
	}
	for k, term := range t.Terms {
		at[fmt.Sprint(term)] = inputs + 1 + k
	}
	return at
}

// multipliedOut takes θ for products of centred inputs to θ for products of the inputs themselves.
func (t Transforms) multipliedOut(θ []float64) []float64 {
	at := t.positions(len(t.Centres))
	for j, centre := range t.Centres {
		before := slices.Clone(θ)
		for k, term := range t.Terms {
			// The binomial theorem, for the factor (xⱼ − centre)ᵖ.
			first, power := slices.Index(term, j), 0
			for first >= 0 && first+power < len(term) && term[first+power] == j {
				power++
			}
			part := before[len(t.Centres)+1+k]
			for taken := 1; taken <= power; taken++ {
				part *= -centre * float64(power-taken+1) / float64(taken)
				rest := slices.Concat(term[:first], term[first+taken:])
				θ[at[fmt.Sprint(rest)]] += part
				if len(rest) == 1 && rest[0] > j { // still centred, which a lone input is not
					θ[0] -= part * t.Centres[rest[0]]
				}
			}
		}
	}
	return θ
}

// Check refuses stored transforms that Log and Polynomial cannot have made.
func (s Schema) Check() error {
	inputs, numbers := len(s.Encoded()), s.numbers()
	unknown := func(j int) bool { return !slices.Contains(numbers, j) }
	centres := inputs * min(1, len(s.Terms))
	if slices.ContainsFunc(s.Logs, unknown) || len(s.Terms) > MaxTerms || len(s.Centres) != centres {
		return errors.New(`"logs", "terms" or "centres" does not suit its inputs`)
	}
	at := s.positions(inputs)
	for _, term := range s.Terms {
		sound := len(term) >= 2 && len(term) <= MaxDegree &&
			slices.IsSorted(term) && !slices.ContainsFunc(term, unknown)
		for i := 0; sound && i < len(term); i++ {
			_, sound = at[fmt.Sprint(slices.Concat(term[:i], term[i+1:]))]
		}
		if !sound {
			return fmt.Errorf("the term %.40s is not one of a polynomial of its inputs", fmt.Sprint(term))
		}
	}
	return nil
}
