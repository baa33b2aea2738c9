package workspace_test

import (
	"io/fs"
	"strings"
	"testing"
)

func TestAVariableIsComputedOnceInTheOrderWritten(t *testing.T) {
	n := open(t)
	n.prints("func say(s string) int { fmt.Println(s); return len(s) }\nvar zebra = say(\"zebra\")\nvar ant = say(\"ant\")", "zebra\nant")
	n.prints("zebra++\nfmt.Println(zebra, ant)", "6 3")
	n.prints("var zebra = zebra * 2\nzebra", "12")
	n.prints("var zebra = fmt.Sprint(zebra, \"!\")", "")
	n.prints("func say(s string) int { return 0 }\nzebra", "12!")
	n.prints("var a, err = strconv.Atoi(\"1\")", "")
	n.prints("var b, err = strconv.Atoi(\"x\")", "")
	n.prints("fmt.Println(a, b, errors.Is(err, strconv.ErrSyntax))", "1 0 true")
}

func TestASeededGeneratorGoesOnWhereItWas(t *testing.T) {
	n := open(t)
	want, _ := n.run("r := rand.New(rand.NewSource(1))\nfmt.Println(r.Int(), r.Int(), r.Int())")
	n.prints("var z = rand.New(rand.NewSource(1))\nvar b = z.Int()", "")
	n.prints("func draw(from *rand.Rand) int { return from.Int() }\nvar a = draw(z)", "")
	n.prints("fmt.Println(b, a, z.Int())", strings.TrimSpace(want))
	n.prints("rand.Seed(1)\nfmt.Println(rand.Int() == b)", "true")
}

func TestVariablesGoOnSharingMemory(t *testing.T) {
	n := open(t)
	n.prints(`type node struct { next *node; numbers [3]int; name string }
X := [][]float64{{1, 2, 3}, {4, 5, 6}}
row, rest, a := X[0][1:], X[1:], 1
pointer := &a
ring := &node{name: "ring"}
ring.next = ring
inside := ring.numbers[1:]
counts := map[string][]float64{"row": row}
same := counts
var built strings.Builder
built.WriteString("a")`, "")
	n.prints(`row[0], *pointer, inside[0], rest[0], same["new"] = 20, 10, 7, nil, nil; built.WriteString("b")`, "")
	n.prints("fmt.Println(X, a, ring.next.next.numbers, counts, built.String())", "[[1 20 3] []] 10 [0 7 0] map[new:[] row:[20 3]] ab")
	// What a variable pointed into outlives that variable, and even its type.
	n.prints("%rm X a\ntype node struct{}", "Removed var X [][]float64\nRemoved var a int")
	n.prints("inside[1]++\nfmt.Println(row, rest, *pointer, inside)", "[20 3] [[]] 10 [7 1]")
	n.fails("ring", "ring was made with an earlier type node, so its value is gone: run cell [1] again.")
}

func TestAFailedCellChangesNoVariable(t *testing.T) {
	n := open(t)
	n.prints("var θ = []int{1}\nα := 2", "")
	n.fails("func kept() int { return α }\nvar θ = append(θ, 5)\nα, β := 7, 8\nθ[0] = θ[9]", "Line 4:  θ[0] = θ[9]", "No variable has changed.")
	n.fails("α := 3\nθ[0] = nothing", "undefined: nothing", "other cells use the earlier α")
	n.prints("θ[0] = 4\nos.Exit(0)", "The cell ended before its last line, so no variable has changed.")
	n.prints("fmt.Println(θ, kept())", "[1] 2")
	n.fails("β", "Cell [2] would declare β, but it failed")
	n.prints("θ[0] = 4\nif true { return }\nθ[0] = 5", "")
	n.prints("θ", "[4]")
}

func TestFunctionsSeeWhatAStatementMakes(t *testing.T) {
	n := open(t)
	n.prints("α := 0.5\nfunc step(θ float64) float64 { return θ - float64(α)*θ }\nfmt.Println(step(8))", "4")
	n.prints("fmt.Println(step(8))\nα := 0.25\nfmt.Println(step(8))\nfor α = 0; α < 2; α++ { fmt.Println(step(8)) }", "4\n6\n8\n0")
	n.prints("α := 3\nfmt.Println(step(1))", "-2")
	n.prints("%ls", "func step\nvar α int")
	n.fails("step(1)\nα := 0.1\nstep(1)", "Line 2:  α := 0.1", "use α with the type int")
	n.fails("func early() int { return late }\nearly()\nlate := 1", "undefined: late", "declare it with var")
}

func TestColonEqualsOverOtherNames(t *testing.T) {
	n := open(t)
	n.prints("const c = 1\nfunc f() int { return v }\nvar v, w = 1, 1\nshort := 1", "")
	n.prints("%%\nc, f, v, short, error := 2, 2, 2, \"two\", 2\nconst below = 1\nfor inner := range below { _ = inner }", "")
	n.prints("w := \"two\"", "This cell's w has the type string, and var w has another. So later cells have var w, unchanged.")
	n.prints("var e error\nfmt.Println(c, f(), v, w, short, e)", "1 2 2 1 two <nil>")
	n.fails("fmt.Println(below, inner)", "below was local to cell [2]", "inner was local to cell [2]")
	n.prints("fmt.Print()\nvar w = \"replaced\"", "")
	n.prints("w", "replaced")
}

func TestAVariableMayHaveTheNameOfAPackage(t *testing.T) {
	n := open(t)
	n.prints("var series = []float64{1, 2}\nmax, packages := 3, 4", "")
	n.prints("packages = 5\nfmt.Println(series.Ints(max(1, 2)))", "[2]")
	n.prints("fmt.Println(series, max, packages)", "[1 2] 3 5")
	n.fails("series.Floats(series)", "Your variable series hides the package series")
	n.fails("var series = series.Floats(nil)", "Your variable series hides the package series")
	n.fails("packages.Len()", "packages has the type int, which has no fields or methods")
}

func TestAValueKeepsTheFunctionsThatItWasGiven(t *testing.T) {
	n := open(t)
	n.prints(`func double(x float64) float64 { return 2 * x }
var half = func(x float64) float64 { return x / 2 }
count := 0
next := func() int { count++; return count }
all := []func(float64) float64{double, half, math.Sqrt}
next()`, "")
	n.prints("func double(x float64) float64 { return -1 }\nnext()\nall = append(all, double)", "")
	n.prints("for _, f := range all { fmt.Println(f(16)) }\nfmt.Println(next(), count)", "32\n8\n4\n-1\n3 3")

	// A function finds every name anew, as in Python, and so its own too.
	n.prints("func sum(n int) int { if n == 0 { return 0 }; return n + sum(n-1) }\nfirst := sum", "")
	n.prints("func sum(n int) int { return 100 }", "")
	n.prints("fmt.Println(first(3))", "103")
}

func TestAFunctionLiteralIsKeptUnlessItUsesLocalNames(t *testing.T) {
	n := open(t)
	n.prints("type pair struct{ f, g func(int) int }\nk := 2\nsize := 1", "")
	n.prints("var p = pair{func(x int) int { return k * x }, nil}\np.g = func(x int) int { return -x }\nq := []pair{{f: func(int) int { return k }}}", "")
	n.prints("k++\nfmt.Println(p.f(2), p.g(2), q[0].f(0))", "6 -2 3")
	n.prints("%%\ntype point struct{ x int }\nat := point{4}\nget := func() int { return at.x }\nfmt.Println(get())", "4")
	n.prints("size := fmt.Sprint(size)\nlabel := func() string { return size }\nfmt.Println(label())", "1")
	n.prints("m := 5\nr := pair{f: func(int) int { return m }}", "")
	n.prints("m++\nfmt.Println(label(), r.f(0))", "1 6")
	n.fails("get()", "could not keep at")
	n.prints("%%\nconst local = 1\none := pair{f: func(int) int { return local }}", "")
	n.fails("one", "could not keep one, because it holds a function that uses local names")
	if n.run("s := pair{func(int) int { return 0 }, wrong}"); !strings.Contains(n.last.Failure.Text(), "\x1b[4mwrong\x1b[0m") {
		t.Errorf("the wrong word is underlined: %q", n.last.Failure.Text())
	}
}

func TestWhatCannotBeStoredIsComputedAgainOrRefused(t *testing.T) {
	n := open(t)
	n.prints("func times(k int) func(int) int { return func(x int) int { return k * x } }\nvar k = 2\nvar twice = times(k)",
		"twice cannot be kept, because it holds a function that uses local names. Each cell that uses it computes it again.")
	n.prints("fmt.Println(twice(4))\nthrice, channel, file := times(3), make(chan int), gdnb.Must(os.Open(\".\"))", "8")
	n.fails("fmt.Println(thrice, channel, file)", "Cell [2] could not keep thrice", "it holds a channel", "it holds an open file")
	n.prints("k = 5", "")
	n.fails("twice(4)", "can no longer be computed as it was. Run cell [1] again.")
	n.prints("k = 2", "")
	n.prints("twice = times(7)", "")
	n.fails("twice(4)", "Cell [7] could not keep twice")

	n.run("var box = struct{ n int; c chan int }{1, make(chan int, 1)}\nvar random = struct{ n int; c chan int }{rand.Int(), box.c}\nvar one = times(1)")
	n.fails("random.n", "can no longer be computed as it was")
	n.prints("box.c <- 1", "")
	n.fails("box.n", "could not keep box")
	n.prints("func times(k int) func(int) int { return nil }", "")
	n.fails("one(1)", "one was made with an earlier func times")
	n.prints("%%\ntype point struct{ x int }\np := point{1}", "")
	n.fails("type point struct{ y float64 }\np", "declared inside a function or below %%")
}

func TestTypesBehindInterfacesAndTimes(t *testing.T) {
	n := open(t)
	n.prints(`type shape interface{ area() int }
type square struct{ side int }
func (s square) area() int { return s.side * s.side }
type list[T any] struct{ items []T }
shapes := []shape{square{2}, &square{3}, nil}
mixed := map[any]any{1: "one", square{1}: list[square]{[]square{{4}}}, "error": fmt.Errorf("at the end: %w", io.EOF)}
tagged := struct{ A int `+"`json:\"a.b\"`"+` }{1}
start := time.Now()`, "")
	n.prints("// Only a comment is new.\ntype square struct {\n\tside int // in metres\n}", "")
	n.prints(`fmt.Println(shapes[0].area(), shapes[1].area(), shapes[2], mixed[square{1}], tagged)
fmt.Println(errors.Is(mixed["error"].(error), io.EOF), start.Location() == time.Local, start == start.Round(0))`, "4 9 <nil> {[{4}]} {1}\ntrue true true")
	n.prints("type square struct{ side, colour int }", "")
	n.fails("shapes", "earlier type square")
}

func TestCommonPrivateTypesAreKept(t *testing.T) {
	n := open(t)
	n.prints(`columns := []series.Series{series.Bools(true), series.Floats(0.5), series.Ints(2), series.Strings("a")}
var elements []series.Element
for _, column := range columns { elements = append(elements, column.Elem(0).Copy()) }
joined := errors.Join(errors.New("one"), fmt.Errorf("%w, %w", io.EOF, os.ErrExist))`, "")
	n.prints("columns", "[[true] [0.500000] [2] [a]]")
	n.prints("fmt.Println(elements, joined, errors.Is(joined, os.ErrExist))",
		"[true 0.500000 2 a] one\nEOF, file already exists true")
}

func TestACellHasOnlyWhatItNeeds(t *testing.T) {
	n := open(t)
	n.prints("var large, small = make([]byte, 1<<20), 1\nfunc size() int { return len(large) }\nfunc init() { fmt.Println(\"once\") }", "once")
	n.prints("var large = 5", "") // which breaks size
	n.prints("small", "1")
	if code := n.last.Program.Code; strings.Contains(code, "large") || strings.Contains(code, "size") {
		t.Errorf("the program has more than it needs:\n%s", code)
	}
	n.fails("size()", "Cell [1], line 2:", "needs a func of cell [1]")
	n.prints("%reset", "All declarations and variables are forgotten.")
	if left, _ := fs.ReadDir(n.values.FS(), "."); len(left) > 0 {
		t.Errorf("these files are left: %v", left)
	}
}

func TestAValuePastTheLimitIsNotKept(t *testing.T) {
	n := open(t)
	n.prints("huge := make([]byte, 1<<30+1)\npart := huge[:2:2]\npart[0] = 1", "")
	n.prints("part", "[1 0]")
	n.fails("len(huge)", "larger than 1024 MB")
}

func TestDeclarationsOfEveryKind(t *testing.T) {
	n := open(t)
	n.prints("package main\nimport str \"strings\"\nconst (\n\tlow = iota\n\tmiddle\n\thigh\n)\nfunc init_greet() { fmt.Print(\"hello \") }", "")
	n.prints("const middle = \"m\"\n%%\nfunc loud(s string) string { return str.ToUpper(s) }\nfmt.Println(low, loud(middle), high)", "hello 0 M 2")
	n.prints("%rm init_greet\nvar own = 1\nfunc main() { own++ }", "Removed func init_greet")
	n.prints("func say() { fmt.Println(own) }\n%exec say", "2")
	n.prints("for i := 0; ; i++ { if i == 2 { break }; fmt.Print(i) }\nfor ; ; { break }", "01")
	n.prints("for i := range 2 { func(x int) { fmt.Print(x) }(i) }; own * 2", "014")
	n.prints("text := `a\n%%\n!b`\n/*\n%reset\n*/\nfmt.Println(text, own)", "a\n%%\n!b 2")
	n.prints("var a = 1 /* one\n*/\n/* two */ b := 2 /*\n*/\n// three\nb++ // four\nfunc f() int { return a }\nb + f()", "4")
	n.fails("func main() {}\nown++", "main redeclared")
}

func TestTheLibrarysValuesAreKept(t *testing.T) {
	n := open(t)
	n.write("houses.csv", "area,town,price\n45,a,80\n73,b,150\n89,a,198\n120,b,230\n140,a,280\n163,b,360\n170,a,900\n60,b,110\n")
	const made = `func loss(θ []float64) float64 { return (θ[0] - 1) * (θ[0] - 1) }
func slope(θ []float64) []float64 { return []float64{2 * (θ[0] - 1)} }
df := gdnb.Must(frame.Read("houses.csv"))
houses := gdnb.Must(frame.Load("houses.csv", "price", []string{"area", "town"}))
curved := gdnb.XY([]float64{1, 2, 3, 4, 5, 6}, []float64{0, 1, 0, 1, 1, 1}).Polynomial(2).ZScore()
problems := []gdnb.Problem{gdnb.Lasso(gdnb.Linear(houses.ZScore()), 0.1), gdnb.Ridge(gdnb.Logistic(curved), 0.1)}
own := gdnb.Descend(gdnb.Function(loss, slope), gdnb.Settings{Alpha: 0.1, Steps: 5, Start: []float64{0}})
settings := gdnb.Settings{Alpha: 0.1, Steps: 20, Rule: gdnb.Adam{}, Schedule: gdnb.Decay(5)}
run := gdnb.Fit(houses)
model, diagnosis, matrix := run.Model(), run.Diagnose(), mat.NewDense(1, 2, []float64{1, 2})
figure := show.With{Title: "t"}
`
	const used = `fmt.Println(df, houses.Y(), curved.X()[0], own.Diagnose(), run.Diagnose(), model, diagnosis, mat.Sum(matrix), figure.Title)
for _, p := range problems { fmt.Println(gdnb.Descend(p, settings).Model(), gdnb.Solve(p, gdnb.Settings{}).Diagnose()) }
fmt.Println(model.Predictions(houses), model.Score(houses), df.Col("town").Records())`
	want, ok := newNotebook(t).in(n.dir).run(made + used)
	if !ok {
		t.Fatal(want)
	}
	n.prints(made, "")
	n.prints("fmt.Println(model.Predictions(houses)[0] > 0)", "true")
	n.prints(used, strings.TrimSpace(want))
}

// in has a notebook's programs run in another's folder.
func (n *notebook) in(dir string) *notebook {
	n.dir = dir
	return n
}

func TestHabitsFromPython(t *testing.T) {
	n := open(t)
	n.prints("x, w := 2.0, []int{1}\ndf := dataframe.New(series.New([]int{7}, series.Int, \"Score\"))\ndf", "Score\n    7")
	n.prints(`fmt.Println(df.Col("Score").Median())`, "7\ngota's Median is wrong if a value is missing. frame.Median(df, \"name\") skips missing values.")
	n.prints(`frame.Median(df, "Score")`, "7")
	n.prints("type own struct{}\nfunc (own) Median() int { return 1 }\nfmt.Println(own{}.Median())", "1")
	for source, want := range map[string]string{
		"y := x**2":                   "math.Pow(x, y)",
		"y := x ** x":                 "math.Pow(x, y)",
		"v := [1, 2]":                 "[]float64{1, 2, 3}",
		"w * 2":                       "Write a loop",
		"w + w":                       "Write a loop",
		"x, w":                        "fmt.Println(a, b)",
		"w[-1]":                       "w[len(w)-1]",
		`df["Score"]`:                 `df.Col("name")`,
		"import pandas as pd":         "This is Python",
		"from math import sqrt":       "This is Python",
		`path := "C:\Users\me\a.csv"`: "Write a path with /",
		"total = 5":                   "write total := in place of total =",
		"for i in range(10):\n  f(i)": "for i := range 10",
		"def f(x):\n  return x":       "func f(x float64)",
		"x\nx++":                      "shown only on the last line",
	} {
		n.fails(source, want)
	}
}
