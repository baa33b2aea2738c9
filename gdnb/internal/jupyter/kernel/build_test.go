package kernel_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

func run(t testing.TB, k *jupytertest.Kernel, code string) string {
	t.Helper()
	result := k.Run(code)
	if result.Status != "ok" {
		t.Fatalf("%s\nfailed: %s%s", code, result.Text, result.Folded)
	}
	return result.Text
}

func TestAnOrdinaryCellTakesTheQuickBuildAndGetsWhatGoBuildGives(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "env")
	jupytertest.Write(t, settings, []byte("GOARCH=wasm\nGOOS=js\nGO111MODULE=off\n")) // as go env -w leaves them
	k := jupytertest.StartKernel(t, t.TempDir(), "GOENV="+settings)
	run(t, k, "!*go mod edit -godebug panicnil=1")
	const cell = `%%
fmt.Println("quick:", os.Remove(os.Getenv("GONB_TMP_DIR")+"/main.a") == nil, floats.Sum(nil), unsafe.Sizeof(true))
defer func() { fmt.Println("recovered", recover()) }()
panic(nil)`
	builds := func(code string, isQuick bool, wanted ...string) {
		t.Helper()
		way := fmt.Sprintf("quick: %t 0 1\nrecovered <nil>", isQuick && runtime.GOOS == "linux")
		jupytertest.Holds(t, run(t, k, code), append(wanted, way)...)
	}
	builds(cell, true)
	builds("var info, _ = debug.ReadBuildInfo()\nvar _, _ = fmt.Print(info)\n"+cell, false, "gonum.org/v1/gonum\tv0.")
	builds("var _, _ = fmt.Println(plot.Version())\n"+cell, false, "v0.")

	run(t, k, "!*sed -i.old 's,=/,=/cleaned/,' index-*") // as if the build cache had lost its files
	builds(cell, false)
	builds(cell, true)

	run(t, k, "%goflags -tags=any")
	builds(cell, false)
}

func TestCellsGoOnAfterAReplaceLineAndAfterTidy(t *testing.T) {
	dir := t.TempDir()
	jupytertest.Write(t, filepath.Join(dir, "mine", "go.mod"), []byte("module mine\n"))
	jupytertest.Write(t, filepath.Join(dir, "mine", "mine.go"), []byte("package mine\n\nconst N = 1\n"))
	k := jupytertest.StartKernel(t, dir)
	const cell = "import \"mine\"\n%%\nfmt.Println(mine.N, gdnb.Must(strconv.Atoi(\"7\")))"
	run(t, k, "!*go mod edit -replace mine="+filepath.Join(dir, "mine"))
	jupytertest.Holds(t, run(t, k, cell), "1 7")
	run(t, k, "%%\nfmt.Println()")
	run(t, k, "!*GOPROXY=off go mod tidy -e") // which, offline, does without the tests of other modules
	jupytertest.Write(t, filepath.Join(dir, "mine", "mine.go"), []byte("package mine\n\nconst N = 2\n"))
	jupytertest.Holds(t, run(t, k, "%env GOPROXY off\n"+cell+"\nfmt.Println(series.Ints(3))"), "2 7\n[3]")
}

var otherLauncher = flag.String("launcher", "", "the bin/launcher of another version's kernel, to time beside this one")

// BenchmarkWarmCell gives the median time from request to reply. With -launcher, two kernels take turns.
func BenchmarkWarmCell(b *testing.B) {
	for _, cell := range []struct{ name, code string }{
		{"relay only", "%env A b"}, {"print", "%%\nfmt.Println(1)"}, {"fit", "%%\nshow.Fit(gdnb.Fit(gdnb.XY([]float64{1, 2, 3}, []float64{3, 5, 8})))"},
	} {
		b.Run(cell.name, func(b *testing.B) {
			kernels := map[string]*jupytertest.Kernel{"ms": jupytertest.StartKernel(b, b.TempDir())}
			if *otherLauncher != "" {
				kernels["other-ms"] = jupytertest.StartLauncher(b, *otherLauncher, b.TempDir())
			}
			times := map[string][]float64{}
			for b.Loop() {
				for unit, k := range kernels {
					start := time.Now()
					run(b, k, cell.code)
					times[unit] = append(times[unit], time.Since(start).Seconds()*1000)
				}
			}
			for unit, all := range times {
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2], unit)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
