package main

import "strings"

// A cell is timed on a kernel of its own. TURN in its code becomes a new number each time, as
// if the user had made an edit: Go does not link a program again if it has not changed.
type cell struct {
	Kernel  string `json:"kernel"`
	Prepare string `json:"prepare"` // cells that are run once and not timed, with a line NEXT between them
	Code    string `json:"code"`
	Want    string `json:"want"` // what the output must hold
}

const (
	stockKernel  = "stock"
	pythonKernel = "matplotlib"

	sixHouses = `
var area = []float64{45, 73, 89, 120, 140, 163}
var price = []float64{80, 150, 198, 230, 280, 360}
`
	answer = "0.016206 + 2.078464"
)

var fitAndPlot = cell{"gdnb", sixHouses, `%%
run := gdnb.Descend(gdnb.Linear(gdnb.XY(area, price)), gdnb.Settings{Alpha: 5e-5, Steps: 11})
show.Fit(run)
fmt.Println(run.Model(), TURN)`, answer}

var fitAlone = cell{"gdnb", sixHouses, `%%
run := gdnb.Descend(gdnb.Linear(gdnb.XY(area, price)), gdnb.Settings{Alpha: 5e-5, Steps: 11})
fmt.Println(run.Model(), TURN)`, answer}

var checkAlone = cell{"gdnb", "", `func hypothesis(x, θ []float64) (h float64) {
	for j := range x {
		h += θ[j] * x[j]
	}
	return h
}
%%
fmt.Println("passed:", check.Hypothesis(hypothesis), TURN)`, "passed: true"}

var helloWorld = cell{stockKernel, "", `%%
fmt.Println("hello", TURN)`, "hello"}

const printLine = `fmt.Println("hello", TURN)`

var printInNewKernel = cell{"gdnb", "", printLine, "hello"}

var printAfterWork = cell{"gdnb", sixHouses + strings.Repeat(`NEXT
data := gdnb.XY(area, price)
NEXT
run := gdnb.Fit(data)
show.Fit(run)
`, 6) + `NEXT
var table = dataframe.New(series.Floats(area))
NEXT
var slow = func() gdnb.Run { time.Sleep(10 * time.Second); return gdnb.Fit(data) }()`, printLine, "hello"}

const largeVariable = "var large = floats.Span(make([]float64, 16<<20), 1, 2)"

var (
	usesLarge   = cell{"gdnb", largeVariable, `fmt.Println("hello", large[0], TURN)`, "hello 1"}
	besideLarge = cell{"gdnb", largeVariable, printLine, "hello"}
)

var byHand = cell{stockKernel, `!*go get github.com/go-gota/gota@v0.12.0 gonum.org/v1/plot@v0.17.0
!*go get github.com/janpfeifer/gonb@v0.11.4
import (
	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"github.com/janpfeifer/gonb/gonbui"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)` + sixHouses, `%%
df := dataframe.New(series.New(area, series.Float, "area"), series.New(price, series.Float, "price"))
x, y := df.Col("area").Float(), df.Col("price").Float()
var θ0, θ1 float64
for range 11 {
	var g0, g1 float64
	for i := range x {
		miss := θ0 + θ1*x[i] - y[i]
		g0, g1 = g0+miss/6, g1+miss*x[i]/6
	}
	θ0, θ1 = θ0-5e-5*g0, θ1-5e-5*g1
}
points := make(plotter.XYs, len(x))
for i := range x {
	points[i] = plotter.XY{X: x[i], Y: y[i]}
}
scatter, _ := plotter.NewScatter(points)
p := plot.New()
p.X.Label.Text, p.Y.Label.Text = "area", "price"
p.Add(scatter, plotter.NewFunction(func(x float64) float64 { return θ0 + θ1*x }))
picture, _ := p.WriterTo(480, 320, "svg")
var svg strings.Builder
picture.WriteTo(&svg)
gonbui.DisplaySvg(svg.String())
gonbui.Sync()
fmt.Printf("%f + %f * x %d\n", θ0, θ1, TURN)`, answer}

var inMatplotlib = cell{pythonKernel, `import numpy as np, matplotlib.pyplot as plt
area, price = np.array([45., 73, 89, 120, 140, 163]), np.array([80., 150, 198, 230, 280, 360])`,
	`X, θ = np.c_[np.ones(6), area], np.zeros(2)
for _ in range(11):
    θ -= 5e-5 * X.T @ (X @ θ - price) / 6
plt.scatter(area, price); plt.plot(area, X @ θ); plt.xlabel("area"); plt.ylabel("price"); plt.show()
print("%f + %f * x" % tuple(θ), TURN)`, answer}
