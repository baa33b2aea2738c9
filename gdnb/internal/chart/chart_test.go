package chart

import (
	"bytes"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestNumber(t *testing.T) {
	for want, got := range map[string]string{
		"27,417": Number(27417.2, 4), "27,000": Number(27417.2, 2), "2024": Number(2024, 4), "−0.05": Number(-0.05, 3),
		"5e−5": Number(5e-5, 3), "1.8e308": Number(math.MaxFloat64, 2), "1e20": Number(1e20, 1), "−∞": Number(math.Inf(-1), 3),
		"NaN": Number(math.NaN(), 3), "0": Number(0, 3), "1,000,000": Count(1e6),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryRangeGetsDistinctShortTicks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		size := math.Pow(10, []float64{8, 308}[random.IntN(2)]*(2*random.Float64()-1))
		a := Axis{Log: random.IntN(2) == 0}
		from := size * random.NormFloat64()
		a.Include(from, from+size*math.Pow(10, 4-22*random.Float64()))
		s := a.scale()
		s.end = 300
		ticks := s.ticks(5)
		if len(ticks) < 2 || len(ticks) > 12 {
			t.Fatalf("%+v has %d ticks", a, len(ticks))
		}
		for i, tick := range ticks {
			if at := s.pixel(tick.value); !(at > -1 && at < 301) || tick.width() > 140 {
				t.Fatalf("%+v has %+v at %g", a, tick, at)
			}
			if i > 0 && tick.text == ticks[i-1].text && tick.raised == ticks[i-1].raised {
				t.Fatalf("%+v has %+v twice", a, tick)
			}
		}
	}
}

// laidOut returns a chart's frame, holding what its backdrop drew.
func laidOut(c Chart) *frame {
	p := newPanel(c, 0, 620, 350, nil)
	p.outer.bottom = 350
	p.draw(0)
	return &p.frame
}

func TestEqualAxesHaveOneScale(t *testing.T) {
	c := Chart{Equal: true}
	c.Include(Point{-15, 0}, Point{0, 2.2})
	if f := laidOut(c); math.Abs(f.x.perPixel()/f.y.perPixel()-1) > 0.01 {
		t.Errorf("a pixel is %g across and %g up", f.x.perPixel(), f.y.perPixel())
	}
}

func TestContoursFollowTheirHeight(t *testing.T) {
	valley := Bowl{Centre: Point{-15, 2.2}, Floor: 94, XX: 1, XY: 105, YY: 12640.67} // condition number 98,912
	inValley := func(x, y float64) float64 {
		x, y = x+15, y-2.2
		return math.Sqrt(x*x + 2*105*x*y + 12640.67*y*y)
	}
	waves := func(x, y float64) float64 { return math.Sin(x/3) + math.Cos(2*y) }
	for name, test := range map[string]struct {
		layer     Layer
		height    func(x, y float64) float64
		tolerance float64
	}{"bowl": {valley, inValley, 0.1}, "terrain": {Terrain{Height: waves}, waves, 0.01}} {
		c := Chart{Backdrop: []Layer{test.layer}}
		c.Include(Point{-22, 0}, Point{1, 3})
		f := laidOut(c)
		closed := 0
		for _, s := range f.shapes[1:] {
			var heights []float64
			for _, path := range s.paths {
				inside := slices.DeleteFunc(slices.Clone(path), func(p Point) bool { return !f.holds(p) })
				for _, p := range inside {
					heights = append(heights, test.height(f.value(p).X, f.value(p).Y))
				}
				if len(inside) == len(path) {
					closed++
				}
			}
			if len(heights) > 0 && slices.Max(heights)-slices.Min(heights) > test.tolerance {
				t.Errorf("%s: one contour runs from %g to %g", name, slices.Min(heights), slices.Max(heights))
			}
		}
		if len(f.shapes) < 10 || closed == 0 || len(f.labels) < 2 {
			t.Errorf("%s: %d levels, %d closed loops and %d labels show too little", name, len(f.shapes)-1, closed, len(f.labels))
		}
	}
}

func TestSurveyFindsTheBorderWithFewQuestions(t *testing.T) {
	asked := 0
	inside := func(p Point) bool { return math.Hypot(p.X, p.Y) < 1 }
	r, _ := Survey(func(x, y float64) string {
		asked++
		return map[bool]string{true: "in", false: "out"}[inside(Point{x, y})]
	}, Point{-2, -2}, Point{2, 2})
	for degree := 0.0; degree < 360; degree++ {
		sin, cos := math.Sincos(degree * math.Pi / 180)
		if r.share(0, Point{0.96 * cos, 0.96 * sin}) < 0.5 || r.share(0, Point{1.04 * cos, 1.04 * sin}) > 0.5 {
			t.Fatalf("the border is off at %g°", degree)
		}
	}
	if asked > 4000 {
		t.Errorf("asked %d times", asked)
	}
}

func TestSharedAxesLeaveOutWhatIsOnlyReached(t *testing.T) {
	sheets := []Sheet{{{}}, {{}}}
	sheets[0][0].Y.Include(1, 2)
	sheets[1][0].Y.Include(5)
	sheets[1][0].Y.Reach(1e12)
	ShareAxes(sheets)
	if a, b := sheets[0][0].Y.scale(), sheets[1][0].Y.scale(); a != b || a.from > 1 || a.to < 5 || a.to > 6 {
		t.Errorf("got %+v and %+v, want both from 1 to 5", a, b)
	}
}

func TestPNGShowsChineseOrNamesTheFont(t *testing.T) {
	ink := func(label string) (dark int, err error) {
		content, err := Sheet{{X: Axis{Label: label}}}.PNG()
		if err != nil {
			return 0, err
		}
		image, err := png.Decode(bytes.NewReader(content))
		for i := range image.Bounds().Dx() * image.Bounds().Dy() {
			if red, _, _, _ := image.At(i%image.Bounds().Dx(), i/image.Bounds().Dx()).RGBA(); red < 0x4000 {
				dark++
			}
		}
		return dark, err
	}
	namesFont := func(err error) bool { return err != nil && strings.Contains(err.Error(), "fonts-noto-cjk") }
	if dark, err := ink("面积"); dark < 150 && !namesFont(err) {
		t.Errorf("the label has %d dark pixels, and the error is %v", dark, err)
	}
	defer func(before []string) { systemFonts = before }(systemFonts)
	systemFonts = nil
	if _, err := ink("面积"); !namesFont(err) {
		t.Errorf("with no font installed, got %v", err)
	}
}
