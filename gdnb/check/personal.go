package check

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// Personal is a question whose data, of type D, are drawn from the student's name, so that
// each student has another answer. In grading the name must be the student's own.
type Personal[D any] struct {
	// Name is that of the student's function, such as "myLimit". Another name draws other data.
	Name string
	// Draw makes the data. Each call of random gives a number from 0 up to 1.
	Draw func(random func() float64) D
	// Solution gives the right answer for any data that Draw makes. The student is never shown it.
	Solution func(data D) float64
	// Tolerance is the share of the right answer by which a student's may be off; 0 means 0.01.
	Tolerance float64
}

// handedInBy lists the names of the student whose work is being graded, each escaped as in a URL.
var handedInBy = os.Getenv("GDNB_STUDENT")

// Check calls the student's function for a name and an answer, displays that name's data with
// the verdict, and reports whether the answer is right.
func (p Personal[D]) Check(answer func() (name string, value float64)) bool {
	return p.judge(answer, handedInBy).publish()
}

func (p Personal[D]) judge(answer func() (string, float64), handedInBy string) verdict {
	if p.Name == "" || p.Draw == nil || p.Solution == nil || !(p.Tolerance >= 0) {
		const advice = "give it a Name, a Draw and a Solution, and no Tolerance below 0"
		panic(misuse.Errorf("check.Personal %q: %s", p.Name, advice))
	}
	typed, got := nameAndAnswer(answer)
	if len(nameParts(typed)) == 0 {
		const advice = "Return your name and 0, run that cell, then run this check again to see your data."
		return verdict{function: p.Name, mistake: notAttempted, advice: advice}
	}
	name := ownName(typed, handedInBy)
	data := p.dataFor(name)
	want, tolerance := p.Solution(data), cmp.Or(p.Tolerance, 0.01)
	if want == 0 || math.IsNaN(want) || math.IsInf(want, 0) {
		panic(misuse.Errorf("check.Personal %q: change Draw, for the right answer to %v is %v", p.Name, data, want))
	}
	v := verdict{function: p.Name, example: []row{
		{"name", name}, {"your data", fmt.Sprintf("%#v", data)}, {"your answer", fmt.Sprint(got)},
	}}
	switch within := fmt.Sprintf("within %.3g%%", 100*tolerance); {
	case math.Abs(got-want) <= tolerance*math.Abs(want):
		v.advice = "Right for your data, " + within + "."
	case name != typed:
		v.mistake = "someone else's numbers"
		v.advice = "The answer is for " + words.Quote(typed) + ", which is not a name that the class list has for you."
	case got == 0:
		v.mistake, v.advice = notAttempted, "These are your data. Return your answer in place of 0."
		v.example = v.example[:2]
	default:
		v.mistake, v.advice = wrongResult, "This is not "+within+" of the answer for your data."
	}
	return v
}

// nameAndAnswer takes a stub for no name. Any other panic is the student's to see.
func nameAndAnswer(answer func() (string, float64)) (string, float64) {
	defer func() {
		if cause := recover(); cause != nil && cause != notAttempted {
			panic(cause)
		}
	}()
	return answer()
}

// dataFor must never change: students work their answers out long before they are graded.
func (p Personal[D]) dataFor(name string) D {
	source := rand.NewChaCha8(sha256.Sum256([]byte(p.Name + "\n" + strings.Join(nameParts(name), ""))))
	return p.Draw(func() float64 { return float64(source.Uint64()>>11) / (1 << 53) })
}

// ownName returns the name that was typed, unless the work was handed in by someone else.
// "Ann Lee" will do for "Lee, Ann", and for Canvas's "leeann".
func ownName(typed, handedInBy string) string {
	if handedInBy == "" {
		return typed
	}
	names, parts := strings.Split(handedInBy, ","), nameParts(typed)
	for i := range names {
		names[i], _ = url.PathUnescape(names[i])
		for first := range parts {
			if strings.Join(slices.Concat(parts[first:], parts[:first]), "") == strings.Join(nameParts(names[i]), "") {
				return typed
			}
		}
	}
	return names[0]
}

func nameParts(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
}
