package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A step is a change in a column of a size that suits it.
type step struct {
	Column   string
	Words    string  // completes "Where the column is"
	Response float64 // what it adds to the equation
}

// stepFor is for a column of numbers, whose feature has that range.
func stepFor(t fitfile.Term, span dataset.Range) *step {
	name, width := t.Input.Name, span[1]-span[0]
	switch {
	case t.Feature != name:
		return &step{name, "larger by 10%", t.Coefficient * math.Log(1.1)}
	case t.Input.Dates != "" && width > 2*365:
		return &step{name, "a year later", t.Coefficient * 365.25}
	case t.Input.Dates != "":
		return &step{name, "a day later", t.Coefficient}
	case isPercentage(t.Input):
		points := roundPart(100 * width)
		return &step{name, "larger by " + percentagePoints(points), t.Coefficient * points / 100}
	}
	return &step{name, "larger by " + number(1, roundPart(width)), t.Coefficient * roundPart(width)}
}

// roundPart is 1 for an ordinary range, and otherwise a power of ten that is at most a tenth of it.
func roundPart(width float64) float64 {
	if width >= 1 && width < 1e4 {
		return 1
	}
	return math.Pow10(int(math.Floor(math.Log10(width)+1e-9)) - 1)
}

func percentagePoints(points float64) string {
	if points == 1 {
		return "1 percentage point"
	}
	return number(4, points) + " percentage points"
}

// Change completes "the predicted target is", for a change in a linear model's prediction.
func (p page) Change(amount float64) string {
	direction, size := "larger", math.Abs(amount)
	if amount < 0 {
		direction = "smaller"
	}
	if p.TargetUnit == "%" {
		return fmt.Sprintf("%s by %s", direction, percentagePoints(100*size))
	}
	return fmt.Sprintf("%s by %s", direction, number(4, size))
}

func isPercentage(input dataset.Input) bool { return input.Unit != nil && *input.Unit == "%" }

// specialColumns names those whose 5% is 0.05 in the equation, and those that count days in it.
func specialColumns(r *fitfile.Result) (percentages, dates []string) {
	target := dataset.Input{Name: r.Model.Target(), Unit: &r.TargetUnit}
	for _, input := range append([]dataset.Input{target}, r.Fitted().Inputs...) {
		if isPercentage(input) {
			percentages = append(percentages, input.Name)
		} else if input.Dates != "" {
			dates = append(dates, input.Name)
		}
	}
	return percentages, dates
}

// Summary writes a column's mean, deviation, minimum, median and maximum as the file would.
func (p page) Summary(column tabular.Summary) []string {
	isDates := slices.Contains(p.Dates, column.Name)
	write := func(x float64, digits int) string {
		switch {
		case math.IsNaN(x):
			return "–"
		case isDates:
			return chart.Date(x)
		case slices.Contains(p.Percentages, column.Name):
			return words.Typeset(100*x, digits) + "%"
		}
		return words.Typeset(x, digits)
	}
	deviation := write(column.Deviation, 4)
	if isDates {
		deviation = words.Typeset(column.Deviation, 4) + " days"
	}
	return []string{
		write(column.Mean, 4), deviation, write(column.Min, 5), write(column.Median, 5), write(column.Max, 5),
	}
}
