package frame_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
)

// Every file here holds these houses, with price = 50 + 0.2·area + 10·rooms.
var houses = [][3]int{{1000, 2, 270}, {1500, 3, 380}, {2000, 3, 480}, {2500, 5, 600}, {1200, 1, 300}, {1800, 4, 450}}

const header = "area,rooms,price\n"

var clean = rows("AREA,ROOMS,PRICE")

// rows writes a line for each house, filling in AREA, ROOMS, PRICE and a count NTH from 1.
func rows(layout string) string {
	var text strings.Builder
	for i, h := range houses {
		fill := strings.NewReplacer("AREA", fmt.Sprint(h[0]), "ROOMS", fmt.Sprint(h[1]), "PRICE", fmt.Sprint(h[2]), "NTH", fmt.Sprint(i+1))
		text.WriteString(fill.Replace(layout) + "\n")
	}
	return text.String()
}

func save(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// listen takes over standard error, and returns what has been told on it so far.
func listen(t testing.TB) (told func() string) {
	file, stderr := gdnb.Must(os.Create(filepath.Join(t.TempDir(), "stderr"))), os.Stderr
	os.Stderr = file
	t.Cleanup(func() {
		os.Stderr = stderr
		file.Close()
	})
	return func() string { return string(gdnb.Must(os.ReadFile(file.Name()))) }
}

// bothWays reads a file directly, and by way of a frame.
func bothWays(t *testing.T, path, target string, options frame.Options, check func(t *testing.T, d gdnb.Data, told string, err error)) {
	t.Run("Load", func(t *testing.T) {
		told := listen(t)
		d, err := frame.Load(path, target, nil, options)
		check(t, d, told(), err)
	})
	t.Run("Read", func(t *testing.T) {
		told := listen(t)
		var d gdnb.Data
		df, err := frame.Read(path, options)
		if err == nil {
			d, err = frame.Data(df, target)
		}
		check(t, d, told(), err)
	})
}

// wantHouses holds data to the six houses, to the last bit.
func wantHouses(t *testing.T, d gdnb.Data, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for i, x := range d.X() {
		got += strings.ReplaceAll(strings.Trim(fmt.Sprint(append(x[1:], d.Y()[i])), "[]"), " ", ",") + "\n"
	}
	if got != clean {
		t.Errorf("read %v as\n%swant\n%s", d.Features(), got, clean)
	}
}

// wantWords checks that text holds each phrase, parted by |, or is empty if there is none.
func wantWords(t *testing.T, text, phrases string) {
	t.Helper()
	if phrases == "" && text != "" {
		t.Errorf("got %q, want silence", text)
	}
	for phrase := range strings.SplitSeq(phrases, "|") {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q does not say %q", text, phrase)
		}
	}
}

func wantError(t *testing.T, err error, phrases string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %q", phrases)
	}
	wantWords(t, err.Error(), phrases)
}

func wantNear(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= 1e-8*math.Abs(want[i])) && (!math.IsNaN(got[i]) || !math.IsNaN(want[i])) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func equation(d gdnb.Data) []float64 {
	model := gdnb.Exact(d)
	return append([]float64{model.Intercept()}, model.Coefficients()...)
}
