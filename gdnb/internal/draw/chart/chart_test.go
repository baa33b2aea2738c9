package chart

import (
	"bytes"
	"image/png"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

func TestEveryRangeGetsDistinctShortTicks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		size := math.Pow(10, []float64{8, 308}[random.IntN(2)]*(2*random.Float64()-1))
		a := Axis{Log: random.IntN(2) == 0}
		from := size * random.NormFloat64()
		a.Include(from, from+size*math.Pow(10, 4-22*random.Float64()))
		s := a.scale()
		ticks := s.ticks(5)
		if len(ticks) < 2 || len(ticks) > 12 {
			t.Fatalf("%+v has %d ticks", a, len(ticks))
		}
		for i, tick := range ticks {
			if at := s.share(tick.Value); !(at > -0.003 && at < 1.003) || textWidth(tick.Label, tickFont) > 150 {
				t.Fatalf("%+v has %+v at %g", a, tick, at)
			}
			if i > 0 && tick.Label == ticks[i-1].Label {
				t.Fatalf("%+v has %+v twice", a, tick)
			}
		}
	}
}

// recorded draws a chart, and returns its frame and what its backdrop drew there.
func recorded(c Chart) (frame, []recorder.Action) {
	f, canvas := Sheet{c}.layOut().panels[0].frame(), &recorder.Canvas{}
	f.Canvas.Canvas, f.taken = canvas, new([][]Point)
	for _, layer := range c.Backdrop {
		layer.draw(f)
	}
	return f, canvas.Actions
}

func TestEqualAxesHaveOneScale(t *testing.T) {
	c := Chart{Equal: true}
	c.Include(Point{-15, 0}, Point{0, 2.2})
	f, _ := recorded(c)
	across, up := (f.x.to-f.x.from)/f.size().X, (f.y.to-f.y.from)/f.size().Y
	if math.Abs(across/up-1) > 0.01 {
		t.Errorf("a pixel is %g across and %g up", across, up)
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
	}{"bowl": {valley, inValley, 0.25}, "terrain": {&GridContours{Surface: surface(waves)}, waves, 0.01}} { // a fifth of a pixel
		c := Chart{Backdrop: []Layer{test.layer}}
		c.Include(Point{-22, 0}, Point{1, 3})
		f, actions := recorded(c)
		levels, labels := 0, 0
		for _, action := range actions {
			switch action := action.(type) {
			case *recorder.FillString:
				labels++
			case *recorder.Stroke:
				if len(action.Path) <= 2 { // the ground of a label
					continue
				}
				levels++
				heights := Each(action.Path, func(c vg.PathComp) float64 {
					p := f.value(pointOf(c.Pos))
					return test.height(p.X, p.Y)
				})
				if slices.Max(heights)-slices.Min(heights) > test.tolerance {
					t.Errorf("%s: one contour runs from %g to %g", name, slices.Min(heights), slices.Max(heights))
				}
			}
		}
		if levels < 9 || labels < 2 {
			t.Errorf("%s: %d levels and %d labels show too little", name, levels, labels)
		}
	}
}

func TestAnimationShowsOnePictureAtATimeAndTheLastAsItsStill(t *testing.T) {
	svg := Sheet{{Captions: []string{"first", "second", "third"}}}.SVG()
	var got []string
	for _, part := range regexp.MustCompile(`<g opacity="(.)">.*keyTimes="0;(.*?)".*\n.*>(\w+)</text>`).FindAllStringSubmatch(svg, -1) {
		got = append(got, strings.Join(part[1:], " "))
	}
	if want := []string{"1 0.8;1 third", "0 0;0.43 first", "0 0.43;0.8 second"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// These depend on how vgsvg words its output.
func TestSVGShowsDotsAndNamesItsFontOnce(t *testing.T) {
	c := Chart{Title: "title"}
	c.Add(Dots{Points: []Point{{0.5, 0.5}}, Color: Blue})
	if svg := (Sheet{c}).SVG(); !strings.Contains(svg, "stroke-linecap:round;stroke:#0072B2") || strings.Count(svg, "font-family") != 1 {
		t.Error(svg)
	}
}

func TestMapRegionsFindsTheBorderWithFewQuestions(t *testing.T) {
	asked := 0
	inside := func(p Point) bool { return math.Hypot(p.X, p.Y) < 1 }
	r, _ := MapRegions(func(x, y float64) string {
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
	sheets[1][0].Y.IncludeUnlessShared(1e12)
	ShareAxes(sheets)
	if a, b := sheets[0][0].Y.scale(), sheets[1][0].Y.scale(); a != b || a.from > 1 || a.to < 5 || a.to > 6 {
		t.Errorf("got %+v and %+v, want both from 1 to 5", a, b)
	}
}

func TestADivergingFrameKeepsItsRangeToItself(t *testing.T) {
	tops := func(log bool, own ...float64) (shown []float64) {
		sheets := make([]Sheet, len(own))
		for i, top := range own {
			sheets[i] = Sheet{{Y: Axis{Log: log}}}
			sheets[i][0].Y.Include(1e-9, top)
		}
		ShareAxes(sheets)
		return Each(sheets, func(s Sheet) float64 { return s[0].Y.max })
	}
	for _, c := range []struct{ got, want []float64 }{
		{tops(false, 1, 2, 50, 1e4, 1e300), []float64{2, 2, 50, 1e4, 1e300}},
		{tops(false, 1e-9, 1, 2, 3, 4), []float64{4, 4, 4, 4, 4}},
		{tops(true, 1, 1, 100, 1e90), []float64{100, 100, 100, 1e90}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("the axes reach %g, want %g", c.got, c.want)
		}
	}
}

func TestPNGShowsChineseAndNamesAMissingFont(t *testing.T) {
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
	if fonts, _ := exec.Command("fc-list", ":lang=zh").Output(); len(fonts) == 0 {
		t.Skip("needs a Chinese font, such as fonts-noto-cjk")
	}
	if dark, err := ink("面积"); dark < 150 {
		t.Errorf("the label has %d dark pixels, and the error is %v", dark, err)
	}
	defer func(before []string) { systemFonts = before }(systemFonts)
	systemFonts = nil
	if _, err := ink("面积"); err == nil || !strings.Contains(err.Error(), "fonts-noto-cjk") {
		t.Errorf("with no font installed, got %v", err)
	}
}

func TestTextKeepsItsWidthInAnyFont(t *testing.T) {
	svg := Sheet{{Title: "00", X: Axis{Label: "面积"}, Y: Axis{Label: "مساحة"}}}.SVG()
	// A digit of Liberation Sans is 0.556 of the font's size.
	for text, want := range map[string]string{"00": "15.6", "面积": "26.0", "مساحة": ""} {
		element := regexp.MustCompile(`(?:textLength="([\d.]+)" [^>]*)?>` + text + "<").FindStringSubmatch(svg)
		if element == nil || element[1] != want {
			t.Errorf("%s is held to %q, want %q", text, element, want)
		}
	}
}

type surface func(x, y float64) float64

func (s surface) Height(p Point) float64 { return s(p.X, p.Y) }
