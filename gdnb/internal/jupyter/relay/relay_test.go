package relay_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/wire"
)

type session struct {
	*jupytertest.Kernel
	t *testing.T
}

func start(t *testing.T, variables ...string) session {
	dir := t.TempDir()
	jupytertest.Write(t, filepath.Join(dir, "data", "houses.csv"), []byte("area,price\n1,3\n2,5\n3,\n4,9\n"))
	return session{jupytertest.StartKernel(t, dir, variables...), t}
}

func (s session) prints(code, want string) {
	s.t.Helper()
	if got := s.Run(code); got.Status != "ok" || got.Text != want {
		s.t.Errorf("%s\ngave %s, %q; want %q", code, got.Status, got.Text, want)
	}
}

func (s session) fails(code string, wanted ...string) *jupytertest.Result {
	s.t.Helper()
	return s.failed(s.Run(code), wanted...)
}

var innards = regexp.MustCompile(`gonb_|main\.go|exit status|signal: |goroutine|_blank`)

func (s session) failed(got *jupytertest.Result, wanted ...string) *jupytertest.Result {
	s.t.Helper()
	s.t.Logf("[%d]\n%s", got.Count, got.Text)
	if got.Status != "error" || innards.MatchString(got.Text) || strings.Contains(got.Folded, "gonb_") {
		s.t.Errorf("want a plain error, but got %s:\n%s", got.Status, got.Text)
	}
	jupytertest.Holds(s.t, got.Text, wanted...)
	return got
}

// interrupt stops a cell once it has printed something.
func (s session) interrupt(code string) *jupytertest.Result {
	result := s.Send(jupytertest.Execution(code))
	s.Until(func() bool { return result.Text != "" })
	s.Interrupt()
	return s.Await(result)
}

func TestAFailureOrAnInterruptEmptiesTheQueue(t *testing.T) {
	s := start(t)
	runAll := func(first wire.Message, between func(), wanted string) *jupytertest.Result {
		t.Helper()
		results := []*jupytertest.Result{s.Send(first), s.Send(jupytertest.Execution("!echo 2")), s.Send(jupytertest.Execution("!echo 3"))}
		between()
		var got []string
		for _, result := range results {
			got = append(got, s.Await(result).Status)
		}
		if strings.Join(got, " ") != wanted {
			t.Errorf("got %v, want %s; the first cell gave %s", got, wanted, results[0].Text)
		}
		return results[0]
	}
	s.prints(`var target = "area"`, "")
	typo := jupytertest.Execution("var target = \"price\"\n%%\nfmt.Printn(target)")
	s.failed(runAll(typo, func() {}, "error aborted aborted"), "Line 3:  fmt.Printn(target)", "Did you mean fmt.Println?", "the earlier target")
	runAll(jupytertest.Execution("f("), func() {}, "error aborted aborted")
	runAll(jupytertest.Execution("f(").With(map[string]any{"stop_on_error": false}), func() {}, "error ok ok")

	const endless = "%%\nfor {\n}"
	s.failed(runAll(jupytertest.Execution(endless), s.Interrupt, "error aborted aborted"), "interrupted")
	overtaken := jupytertest.Execution(endless)
	s.Interrupt()
	s.failed(s.Await(s.Send(overtaken)), "interrupted")
	s.Interrupt() // with nothing to stop, it is forgotten
	s.prints("%%\nfmt.Println(target)", "area\n")

	// A cell that catches the interrupt goes on, and those after it do not.
	catching := s.Send(jupytertest.Execution("%%\nc := make(chan os.Signal, 1)\nsignal.Notify(c, os.Interrupt)\nfmt.Println(1)\nfmt.Println(<-c)"))
	next := s.Send(jupytertest.Execution("!echo 2"))
	s.Until(func() bool { return catching.Text != "" })
	s.Interrupt()
	if s.Await(catching).Text != "1\ninterrupt\n" || s.Await(next).Status != "aborted" {
		t.Errorf("got %+v, then %+v", catching, next)
	}
	s.failed(s.interrupt("%%\nshow.Formula(`x`)\nfor i := 0; i >= 0; i %= 7 { i++ }"), "Line 3:  for i := 0", "interrupted")
}

func TestVariablesKeepTheirValues(t *testing.T) {
	s := start(t)
	s.Run("%%writefile scores.csv\nhours,score\n1,3\n2,5\n3,7\n4,9\n5,90")
	s.prints(`var df = gdnb.Must(frame.Read("scores.csv"))`, "")
	s.prints(`df = df.Filter(dataframe.F{Colname: "score", Comparator: series.Less, Comparando: 50})`, "")
	s.prints("run := gdnb.Fit(gdnb.XY(df.Col(\"hours\").Float(), df.Col(\"score\").Float()))", "")
	s.prints(`fmt.Printf("%.3f", run.Model().Predict(10))`, "21.000")

	drawn := s.Run("var order = rand.Perm(50)\nfmt.Print(order)").Text
	s.prints("fmt.Print(order)", drawn)

	drawn = s.Run("var z = rand.New(rand.NewSource(1))\nvar b = z.Int()\nfmt.Print(b)").Text
	s.prints("var a = z.Int()\nfmt.Print(b)", drawn)
	s.prints("a == b", "false\n")

	s.prints(`var slow, _ = fmt.Print("computed")`, "computed")
	s.prints("fmt.Print(slow)", "8")
	s.failed(s.interrupt("slow = 0\nfmt.Println()\nfor {\n}"), "interrupted", "No variable has changed.")
	s.prints("slow", "8\n")
	jupytertest.Holds(t, s.Run("df").Text, "hours", "score")
}

func TestAVariableThatFailedIsNamedWhereItIsUsed(t *testing.T) {
	s := start(t)
	got := s.fails(`var text = gdnb.Must(os.ReadFile("data/huoses.csv"))`, "Line 1:", `/data has no "huoses.csv"; did you mean "houses.csv"?`)
	if got.Folded != "" {
		t.Errorf("the library's own message has a trace: %s", got.Folded)
	}
	s.fails("len(text)", "Cell [1] would declare text, but it failed")
	s.fails(`houses := gdnb.Must(frame.Load("houses.csv", "price", nil))`, `write "data/houses.csv"`)
	jupytertest.Holds(t, s.Run(`houses := gdnb.Must(frame.Load("data/houses.csv", "price", nil))`).Text, "1 of 4 rows")
	s.prints("fmt.Println(houses.Y())", "[3 5 9]\n")
}

func TestAnEndlessLoopThatPrintsIsCutShort(t *testing.T) {
	s := start(t)
	result := s.Send(jupytertest.Execution("for i := 0; ; i++ { fmt.Println(i) }"))
	s.Until(func() bool { return strings.Contains(result.Text, "too much to show") || result.Status != "" })
	s.Interrupt()
	if s.Await(result); !strings.HasPrefix(result.Text, "0\n1\n") || len(result.Text) > 110_000 {
		t.Errorf("%d bytes are shown, from %.20q", len(result.Text), result.Text)
	}
	jupytertest.Holds(t, result.Text, "bytes are left out here", "The cell was interrupted.")
}

func TestTheKernelKeepsToTheProtocol(t *testing.T) {
	s := start(t)
	for _, kind := range []string{"comm_info_request", "history_request", "kernel_info_request"} {
		if got := s.Await(s.Send(wire.New("test", kind, struct{}{}))); got.Status != "ok" {
			t.Errorf("%s got %+v", kind, got)
		}
	}
	silent := jupytertest.Execution("x := 1\nfmt.Println(x)\nshow.Formula(`x`)").With(map[string]any{"silent": true})
	if got := s.Await(s.Send(silent)); got.Status != "ok" || got.Text+got.Folded != "" || got.Count != 0 {
		t.Errorf("a silent cell gave %+v", got)
	}
	if got := s.Run("x"); got.Text != "1\n" || got.Count != 1 {
		t.Errorf("the cell after it gave %+v", got)
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	s := start(t)
	s.prints("func at(v []int, i int) int {\n\t// i counts from 0.\n\treturn v[i]\n}", "")
	s.fails("% ", "names none")
	s.fails("func f() {}\nfmt.Println(run)", "Line 2:", "The kernel has not seen this name")
	s.fails("f()", "Cell [3] would declare f")
	got := s.fails("%%\nfmt.Fprintln(os.Stderr, \"before\")\n!true\nat([]int{1, 2}, 2)",
		"before\n", "Line 4:  at([]int{1, 2}, 2)\nCell [1], line 3:  return v[i]\nindex out of range [2] with length 2", "below the length, 2")
	jupytertest.Holds(t, got.Folded, "<details>", "goroutine 1", "exit status 2")
	s.fails("%%\ndf := dataframe.New(series.Floats([]float64{1}))\nfmt.Println(df.Col(\"Price\").Float())", "Line 3:", `no column "Price"`)
	s.fails("%%\ngdnb.Fit(gdnb.XY(nil, nil)).Modle()\n_ = gdnb.Settings{Alhpa: 1}", "Did you mean Model?", "Did you mean Alpha?")
	s.fails("%test\nfunc TestAt(t *testing.T) {\n\tat(nil, 0)\n}", "Line 3:  at(nil, 0)", "The slice is empty")
	s.fails("%%\nfmt.println(bytes.Contians)", "Did you mean fmt.Println?", "Did you mean bytes.Contains?")
	s.fails("%test\nfunc TestFails(t *testing.T) { t.Error(\"wrong\") }", "wrong", "ended with a failure")
	s.prints("%test -test.v=false\nfunc TestPasses(t *testing.T) {}", "PASS\n")
	s.fails("%env GOPROXY off\nimport \"example.invalid/far\"\n%%\nfar.F()", "Line 2:  import", "name a mirror")
	s.fails("%cd data\n%%\ngdnb.Must(gdnb.LoadModel(\"house.csv\"))", "/data", `did you mean "houses.csv"?`)
	s.prints("%%\nfmt.Fprintln(os.Stderr, \"panic: not really\")", "panic: not really\n")
	s.fails("%%\nlog.Fatal(\"fatal error: mine\")", "fatal error: mine\nThe cell ended", "printed above")
	s.prints("!false", "exit status 1\n")
}

func TestGradingGetsGoNBsOwnWords(t *testing.T) {
	got := start(t, "GDNB_GRADING="+t.TempDir()).Run("%%\npanic(\"oh\") // hidden")
	if jupytertest.Holds(t, got.Text, "panic: oh\n", "exit status 2"); strings.Contains(got.Text+got.Folded, "hidden") {
		t.Errorf("the cell's line is shown: %+v", got)
	}
}

func TestTabCountsCodePoints(t *testing.T) {
	jupytertest.EnvWithCompletion(t)
	s := start(t)
	ask := func(kind, code string) (result *jupytertest.Result, runes []rune) {
		before, after, _ := strings.Cut(code, "‸")
		return s.Await(s.Send(wire.New("test", kind, map[string]any{"code": before + after, "cursor_pos": utf8.RuneCountInString(before)}))), []rune(before + after)
	}
	s.prints("import \"math/rand/v2\"\n// θmax is the most.\nfunc θmax() float64 { return rand.Float64() }\nvar names strings.Builder", "")
	for _, c := range []struct{ code, typed, want string }{
		{"%%\nθ := math.Sq‸", "Sq", "Sqrt"},
		{"%%\nfmt.Println(\"面积 m² 😀\", θm‸)", "θm", "θmax"},
		{"%%\nα := 1\n%%\nnames.‸", "", "WriteString"},
		{"fmt.Println(‸", "", "names"},
		{"rand.IntN‸", "IntN", "IntN"},
		{"var x = strconv.Ato‸", "Ato", "Atoi"},
		{"%%\nα, \\theta‸ := 1, 2", `\theta`, "θ"},
	} {
		got, code := ask("complete_request", c.code)
		if strings.Contains(strings.Join(got.Matches, " "), "ʹ") {
			t.Errorf("%q: Tab offers made-up names: %v", c.code, got.Matches)
		}
		if !slices.Contains(got.Matches, c.want) || string(code[got.Start:got.End]) != c.typed {
			t.Errorf("%q: got %+v, want %s for %q", c.code, got, c.want, c.typed)
		}
	}
	for code, want := range map[string]string{
		"%%\nθ := \"万元😀\" + math.Sq‸rt(2)": "square root", "%%\nθ := math.Pow(math.Abs(2), ‸": "func math.Pow", "%%\nθmax()‸": "is the most", "% ‸": "%help",
		"names‸": "var names strings.Builder", "strings.NewReader(‸": "func strings.NewReader(s string) *strings.Reader",
	} {
		got, _ := ask("inspect_request", code)
		jupytertest.Holds(t, got.Data["text/markdown"], want)
	}
}

func TestInputAndShutdownWorkBelowALongPath(t *testing.T) {
	temp := filepath.Join(t.TempDir(), strings.Repeat("long ", 20))
	jupytertest.Write(t, filepath.Join(temp, "mark"), nil)
	s := start(t, "TMPDIR="+temp)
	result := s.Send(jupytertest.Execution("%with_inputs\n!read name; echo hello $name"))
	prompt := <-s.Stdin.In
	for result.Text == "" && result.Status == "" { // GoNB drops a reply that comes before it has begun to listen
		s.Stdin.Send(prompt.Answer("input_reply", map[string]string{"value": "θ"}))
		s.Await(s.Send(wire.New("test", "kernel_info_request", struct{}{})))
	}
	jupytertest.Holds(t, s.Await(result).Text, "hello θ")
	s.Control.Send(wire.New("test", "shutdown_request", struct{}{}))
	if reply := <-s.Control.In; reply.Header.Type != "shutdown_reply" {
		t.Errorf("got %+v", reply.Header)
	}
	s.AwaitEnd()
	if left, _ := filepath.Glob(filepath.Join(temp, "*")); len(left) != 1 {
		t.Errorf("the kernel left %v", left)
	}
}
