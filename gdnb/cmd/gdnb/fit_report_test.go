package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/dev/browsertest"
)

const ames = "../../../data/ames.csv"

func reportOn(t *testing.T, status int, args ...string) (path string) {
	path = tempPath(t, "report.html")
	gdnbRun(t, status, append([]string{"fit", "--report", path}, args...)...)
	return path
}

func TestReportInABrowser(t *testing.T) {
	page := browsertest.New(t)
	// open returns the page's text and that of its pictures.
	open := func(path string, pictures int) (text, labels string) {
		t.Helper()
		page.OpenFile(path)
		drawn := page.MustEval(`() => [...document.images].filter(i => i.naturalWidth > 0 && i.alt).length`).Int()
		if drawn < pictures || drawn != page.Count("img") || page.Count("script, b, i") > 0 || len(page.Requests()) > 0 {
			t.Errorf("%d of %d pictures, %d injected elements, requests %q", drawn, page.Count("img"), page.Count("script, b, i"), page.Requests())
		}
		if page.MustEval(`() => document.documentElement.scrollWidth > innerWidth`).Bool() {
			t.Error("the page is wider than the window")
		}
		return page.MustEval(`() => document.body.innerText`).Str(), page.MustEval(`() => [...document.images].map(image => {
			const svg = new TextDecoder().decode(Uint8Array.from(atob(image.src.split(',')[1]), c => c.charCodeAt(0)))
			return new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement.textContent
		}).join()`).Str()
	}

	text, labels := open(reportOn(t, statusDone, ames, "--target", "price", "--features", "living_area,central_air"), 2)
	wantText(t, text, "Converged", "2,930 rows", "Median", "180,796", "lot_area", "price = ", "× living_area", "effect of central_air", "586 held-out rows")
	wantText(t, labels, "Loss", "Predicted against actual", "Residuals")

	const target, feature, level = "<i>总价</i>", "<b>$a$ & _b_</b>", "<script>alert(1)</script>"
	table := fmt.Sprintf("%s,kind,<img src=x>,%s\n1,a,p,3\n2,%s,q,6\n3,a,r,7\n4,%[3]s,s,11\n5,a,t,10\n,a,u,9\n", feature, target, level)
	path := tempFile(t, "<b>.csv", table)
	text, labels = open(reportOn(t, statusDone, path, "--target", "4"), 3)
	wantText(t, text, "<b>.csv", "Predicting "+target, "× "+feature, `"<img src=x>"`, "Dropped 1 of 6 rows")
	wantText(t, labels, target, feature)
	text, _ = open(reportOn(t, statusDone, path, "--target", "4", "--features", "1,kind"), 2)
	wantText(t, text, level, "<img src=x>")

	text, _ = open(reportOn(t, statusUnfitted, input("clean.csv"), "--target", "price", "--raw", "--alpha", "0.01"), 1)
	wantText(t, text, "Diverged", "largest stable α")
	if strings.Contains(text, "price = ") {
		t.Error("a diverged run has an equation")
	}
}

func TestReportScoresRowsThatTheFitNeverSaw(t *testing.T) {
	train, test := gdnb.Must(frame.Load(ames, "price", []string{"living_area", "year_built"})).Split(0.2, 7)
	exact := gdnb.Exact(train)
	page := contentOf(t, reportOn(t, statusDone, ames, "--target", "price", "--features", "living_area,year_built", "--seed", "7"))
	wantText(t, page, "<td>586</td><td>"+fitfile.Score{Score: exact.Score(test)}.RMSEText(), "<td>2,344</td><td>"+fitfile.Score{Score: exact.Score(train)}.RMSEText(), "seed 7")
}

func TestReportOnAwkwardTables(t *testing.T) {
	for _, c := range []struct {
		table, flags string
		status       int
		says         string
	}{
		{"x,y\n1,2\n", "", statusDone, "too few rows"},
		{"x,y\n1,2\n2,4\n", "", statusDone, "says nothing about new"},
		{"x,y\n1,5\n2,5\n3,5\n4,5\n", "", statusDone, "undefined"},
		{"x,y\n1,0\n2,0\n3,0\n4,0\n", "", statusDone, "constant"},
		{"x,y\n7,1\n7,2\n7,4\n7,5\n", "", statusDone, "constant"},
		{"x,y\na,1\nb,2\na,4\nc,5\nb,3\n", "--features x", statusDone, "effect of"},
		{"x,y\n1,2\n2,5\n3,6\n4,9\n", "--alpha 1e308", statusUnfitted, "overflowed"},
		{"x,y\n1,2\n2,5\n3,6\n4,9\n", "--alpha 1e-9 --steps 1", statusUnfitted, "not the best coefficients"},
		{"x,y\n1e100,2e-100\n2e100,5e-100\n3e100,6e-100\n4e100,9e-100\n", "", statusDone, "2.2e−200"},
	} {
		page := contentOf(t, reportOn(t, c.status, append([]string{tempFile(t, "t.csv", c.table), "--target", "y"}, strings.Fields(c.flags)...)...))
		page = regexp.MustCompile(`(?s)<head>.*</head>|<img[^>]*>`).ReplaceAllString(page, "")
		wantText(t, page, c.says)
		for _, unreadable := range []string{"NaN", "Inf", "ZgotmplZ"} {
			if strings.Contains(page, unreadable) {
				t.Errorf("%q %s: the report has %q", c.table, c.flags, unreadable)
			}
		}
	}
}

func TestReportOn20000RowsIsUnder1MB(t *testing.T) {
	// One feature adds a third scatter, and evenly spread noise compresses worst.
	random, table := rand.New(rand.NewPCG(1, 2)), []byte("x,y\n")
	for range 20_000 {
		table = fmt.Appendln(table, random.Float64(), ",", random.Float64())
	}
	if size := len(contentOf(t, reportOn(t, statusDone, tempFile(t, "t.csv", string(table)), "--target", "y"))); size >= 1e6 {
		t.Errorf("%d bytes", size)
	}
}

// A noisy run ends at a random point, which a second run's error does not describe.
func TestHeldOutErrorDescribesThisEquationOrIsWithheld(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 2)), []byte("x,y\n")
	for range 3000 {
		x := random.Float64()
		table = fmt.Appendln(table, x, ",", 3*x+random.NormFloat64())
	}
	path, withheld := tempFile(t, "t.csv", string(table)), 0
	for seed := range 12 {
		r, err := fitfile.File(t.Context(), fitfile.Request{Source: fitfile.Source{Path: path}, Target: "y", ForReport: true,
			Settings: gdnb.Settings{Alpha: []float64{0.01, 0.6}[seed%2], Batch: 1, Steps: 3000, Seed: uint64(seed)}}, io.Discard)
		must(t, err)
		if h := r.HeldOut; h.Test.Rows == 0 {
			withheld++
			wantText(t, h.Caveats[0], "ended somewhere else")
		} else if ratio := h.Test.RMSE / r.Score.RMSE; ratio < 0.9 || ratio > 1.1 {
			t.Errorf("seed %d: an equation with an error of %v is said to have %v on new rows", seed, r.Score.RMSE, h.Test.RMSE)
		}
	}
	if withheld < 3 || withheld > 6 {
		t.Errorf("%d errors were withheld, of 6 noisy runs and 6 quiet ones", withheld)
	}
}
