package show

import (
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/tableview"
)

// columnNames lists the columns of anything that Histogram takes. A Data's are as the file had them, the target first.
func columnNames(source any) []string {
	switch source := source.(type) {
	case []float64, []string:
		return []string{"value"}
	case gdnb.Data:
		raw := rawSamples(source)
		inputs := chart.Each(raw.Inputs, func(input dataset.Input) string { return input.Name })
		return append([]string{raw.Target}, inputs...)
	case tableview.Frame:
		if len(tableview.Names(source)) == 0 {
			refuse("the frame has no columns: read a file into it first")
		}
		return source.Names()
	}
	panic(misuse.Errorf("Histogram cannot show a %T: give a DataFrame, a gdnb.Data, a []float64 or a []string", source))
}

// readColumn returns a []float64, with NaN for a missing value, or a []string, with "" for one.
func readColumn(source any, name string) (label string, values any) {
	switch source := source.(type) {
	case gdnb.Data:
		return dataColumn(source, name)
	case tableview.Frame:
		name = findColumn(name, source.Names())
		return name, seriesValues(tableview.Column(source, name))
	}
	return name, source
}

// findColumn ignores letter case, spaces and underscores, as package frame does.
func findColumn(name string, all []string) string {
	if slices.Contains(all, name) {
		return name
	}
	key := func(name string) string { return strings.ToLower(strings.NewReplacer(" ", "", "_", "").Replace(name)) }
	same := slices.DeleteFunc(slices.Clone(all), func(other string) bool { return key(other) != key(name) })
	if len(same) != 1 {
		refuse("there is no column %s; the columns are %s", words.Quote(name), words.Names(all, 20))
	}
	return same[0]
}

func seriesValues(series tableview.Series) any {
	texts, isText := make([]string, series.Len()), false
	for i := range texts {
		switch value := series.Val(i).(type) {
		case float64, int, bool:
			return series.Float()
		case string:
			texts[i], isText = value, true
		}
	}
	if isText {
		return texts
	}
	return series.Float()
}

// dataColumn gives a one-hot encoded column, or a target of classes, its words back.
func dataColumn(data gdnb.Data, name string) (label string, values any) {
	if name != data.Target() && !slices.Contains(data.Features(), name) {
		name = findColumn(name, columnNames(data))
	}
	raw := rawSamples(data)
	if name == raw.Target && raw.Classes != nil {
		return name, chart.Each(targets(data), classified{Schema: raw.Schema}.targetName)
	}
	for _, input := range raw.Inputs {
		if input.Name == name && input.Levels != nil {
			return name, categoriesOf(gdnb.Data(raw.Handle()), input)
		}
	}
	isZScored := isScaled(data) && slices.Contains(data.Features(), name)
	return name + choose(isZScored, " (z-scored)", ""), data.Column(name)
}

func categoriesOf(raw gdnb.Data, input dataset.Input) []string {
	texts := slices.Repeat(input.Levels[:1], raw.Len())
	for _, level := range input.Levels[1:] {
		for i, is := range raw.Column(input.Name + "=" + level) {
			if is == 1 {
				texts[i] = level
			}
		}
	}
	return texts
}
