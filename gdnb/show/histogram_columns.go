package show

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/tableview"
)

// A tableColumn has either numbers, with NaN for a missing value, or texts, with "" for one.
type tableColumn struct {
	name    string
	numbers []float64
	texts   []string
}

// openColumns lists the columns of anything that Histogram takes, and returns a way to read one.
func openColumns(source any, named []string) (all []string, read func(name string) tableColumn) {
	if reflect.ValueOf(source).Kind() == reflect.Slice && len(named) > 1 {
		refuse("Histogram got one slice and %d names: give one name for its axis, or none", len(named))
	}
	switch source := source.(type) {
	case []float64:
		return []string{"value"}, func(name string) tableColumn { return tableColumn{name: name, numbers: source} }
	case []string:
		return []string{"value"}, func(name string) tableColumn { return tableColumn{name: name, texts: source} }
	case gdnb.Data:
		all = dataColumnNames(source)
		return all, func(name string) tableColumn { return dataColumn(source, name, all) }
	case tableview.Frame:
		series := tableview.Columns(source)
		if len(source.Names()) == 0 {
			refuse("the frame has no columns: read a file into it first")
		}
		return source.Names(), func(name string) tableColumn {
			name = findColumn(name, source.Names())
			return frameColumn(name, series(name))
		}
	}
	refuse("Histogram cannot show a %T: give a DataFrame, a gdnb.Data, a []float64 or a []string", source)
	return nil, nil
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

func frameColumn(name string, series tableview.Series) tableColumn {
	texts, isText := make([]string, series.Len()), false
	for i := range texts {
		switch value := series.Val(i).(type) {
		case float64, int:
			return tableColumn{name: name, numbers: series.Float()}
		case string:
			texts[i], isText = value, true
		}
	}
	if !isText { // true and false, or nothing but missing values
		return tableColumn{name: name, numbers: series.Float()}
	}
	return tableColumn{name: name, texts: texts}
}

// dataColumnNames lists the columns as the file had them, the target first.
func dataColumnNames(data gdnb.Data) []string {
	data.Features() // reports a Data that is empty
	set := dataset.Handle(data).Set()
	names := []string{set.Target}
	for _, input := range set.Inputs {
		names = append(names, input.Name)
	}
	return names
}

// dataColumn gives a one-hot encoded column, or a target of two classes, its words back.
func dataColumn(data gdnb.Data, name string, all []string) tableColumn {
	if name != data.Target() && !slices.Contains(data.Features(), name) {
		name = findColumn(name, all)
	}
	set := dataset.Handle(data).Set()
	raw := gdnb.Data(set.Raw().Handle())
	if name == set.Target && set.Classes != nil {
		return tableColumn{name: name, texts: chart.Each(raw.Y(), classified{Schema: set.Schema}.targetName)}
	}
	for _, input := range set.Inputs {
		if input.Name == name && input.Levels != nil {
			return tableColumn{name: name, texts: categoriesOf(raw, input)}
		}
	}
	column := tableColumn{name: name, numbers: data.Column(name)}
	if isScaled(data) && slices.Contains(data.Features(), name) {
		column.name += " (z-scored)"
	}
	return column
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
