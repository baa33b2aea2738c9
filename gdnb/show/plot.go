package show

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"reflect"

	"github.com/gdnb/gdnb/gdnb/internal/chart"
	"github.com/gdnb/gdnb/gdnb/internal/misuse"
)

// Plot shows a gonum *plot.Plot, with alt to describe it. The type parameter stands for
// vg.Length, so that a cell which makes no such plot need not link gonum/plot.
func Plot[Length ~float64](plot interface {
	WriterTo(width, height Length, format string) (io.WriterTo, error)
}, alt string) Figure {
	checkAxes(plot)
	render := func(width, height float64, format string) (content []byte, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("gonum/plot cannot draw this: %v", cause)
			}
		}()
		const pointsPerPixel = 0.75
		writer, err := plot.WriterTo(Length(width*pointsPerPixel), Length(height*pointsPerPixel), format)
		if err != nil {
			return nil, err
		}
		var out bytes.Buffer
		_, err = writer.WriteTo(&out)
		return out.Bytes(), err
	}
	if _, err := render(600, 350, "svg"); err != nil {
		panic(misuse.Errorf("%v", err))
	}
	return present(chart.Chart{Alt: cmp.Or(alt, "A plot."), Foreign: render})
}

// checkAxes refuses the limits on which gonum/plot would hang.
func checkAxes(plot any) {
	value := reflect.Indirect(reflect.ValueOf(plot))
	if !value.IsValid() {
		panic(misuse.Errorf("Plot needs a plot: make one with plot.New()"))
	}
	if value.Type().PkgPath() != "gonum.org/v1/plot" {
		return
	}
	for _, name := range []string{"X", "Y"} {
		axis := value.FieldByName(name)
		low, high := axis.FieldByName("Min").Float(), axis.FieldByName("Max").Float()
		for _, limit := range []float64{low, high} {
			// An infinite limit is how gonum/plot marks one that is not set.
			if !math.IsInf(limit, 0) && !(math.Abs(limit) <= 1e100) {
				panic(misuse.Errorf("gonum/plot cannot draw the %s axis from %g to %g: narrow it, or use show.Curves, which takes any numbers", name, low, high))
			}
		}
	}
}
