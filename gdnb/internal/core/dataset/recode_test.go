package dataset

import (
	"slices"
	"strings"
	"testing"
)

func TestRecodedNumbersClassesAsTheTrainingDataDid(t *testing.T) {
	schema := func(classes string) Schema {
		s := Schema{Target: "class", Inputs: []Input{{Name: "x"}}}
		if classes != "" {
			s.Classes = strings.Split(classes, ",")
		}
		return s
	}
	for _, c := range []struct {
		trained, other string
		targets, want  []float64
		unseen         []int
	}{
		{"a,b,c", "b,c", []float64{0, 1}, []float64{1, 2}, nil},
		{"a,b,c", "C,B,d", []float64{0, 1, 2}, []float64{2, 1, 0}, []int{2}},
		{"a,A,b", "A,b", []float64{0, 1}, []float64{1, 2}, nil},
		{"not b,b", "a,b,c", []float64{0, 1, 2}, []float64{0, 1, 0}, nil},
		{"no,yes", "yes,no", []float64{0, 1}, []float64{1, 0}, nil},
		{"no,yes", "false,true", []float64{0, 1}, []float64{0, 1}, nil},
		{"a,b,c", "", []float64{2, 0}, []float64{2, 0}, nil},
		{"3,5.0,08", "", []float64{8, 4, 5}, []float64{2, 0, 1}, []int{1}},
	} {
		var values []float64
		for _, target := range c.targets {
			values = append(values, 7, target)
		}
		set, unseen, err := New(schema(c.other), values).Recoded(schema(c.trained))
		if err != nil {
			t.Fatalf("%q after %q: %v", c.other, c.trained, err)
		}
		if got := set.Column(1); !slices.Equal(got, c.want) || !slices.Equal(unseen, c.unseen) {
			t.Errorf("%q after %q: targets %v and unseen %v, want %v and %v",
				c.other, c.trained, got, unseen, c.want, c.unseen)
		}
	}
}
