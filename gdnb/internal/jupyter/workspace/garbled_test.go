package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
)

// A panic here would end the kernel, and take the notebook's variables with it.
func TestNoCellIsTooGarbledToComposeAndExplain(t *testing.T) {
	n := open(t)
	n.prints("var θ = 1\nfunc f() {}", "")
	pieces := []string{
		"%%\n", "\n", "\n", "\r\n", "var ", "_ ", "θ", "θ", ", ", "= ", ":= ", "f(", ")", "{", "}", "func ", "func()", "type ", "const ",
		"import ", `"`, `"a"`, "`", "/*", "//", "%rm _\n", "!", `\`, "%exec ", "%test\n", "1", ".", "*", "[", "]", "package ",
		"//line a:9\n", "main", "init", "\x00", "\ufeff", ";", "var x = 1\n", "x := θ\n", "// TEST a, 1 point\n", "%declare\n",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for number := range 20_000 {
		var source strings.Builder
		for range random.IntN(10) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		c := cell.Parse(number, source.String())
		n.Context(c)
		turn := n.Begin(c)
		if turn.Failure == nil && turn.Program == nil {
			continue
		}
		if turn.Failure == nil {
			outcome := explain.Outcome{Report: fmt.Sprintf("./main.go:%d:%d: undefined: θ", random.IntN(20), random.IntN(9))}
			if random.IntN(2) == 0 {
				outcome.Exit = "exit status 1" // and so its declarations stay
			}
			n.End(turn, outcome)
		}
		if turn.Failure.Text() == "" {
			t.Fatalf("%q has no explanation", source.String())
		}
	}
}
