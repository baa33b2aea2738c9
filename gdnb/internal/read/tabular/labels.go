package tabular

import (
	"slices"
	"strings"
	"unicode"
)

// A statistic is what a summary word says that a row's numbers are.
type statistic int8

const (
	noStatistic statistic = iota
	spread                // such as a standard deviation, which is not checked
	median
	lowest
	highest
	howMany
	mean
	sum
)

// everydayWords are summary words that are often names or ordinary words.
var everydayWords = strings.Fields("all overall sum suma soma summa somme ergebnis media min max count")

// summaryWords prove nothing alone: Total is also a company, Average a grade and Max a name.
var summaryWords = func() map[string]statistic {
	words := map[string]statistic{}
	for statistic, list := range map[statistic]string{
		spread:  "std|stdev|stddev|sd|std dev|standard deviation|variance|标准差|方差",
		median:  "median|mediana|médiane|中位数|中央値",
		lowest:  "min|minimum|lowest|最小值|最小値",
		highest: "max|maximum|highest|最大值|最大値",
		howMany: "count|anzahl|计数",
		mean:    "average|averages|avg|mean|mittelwert|durchschnitt|moyenne|promedio|media|média|平均|平均值|均值|平均数|평균",
		sum: "total|totals|grand total|subtotal|sub-total|sub total|all|overall|sum|totale|totaal|suma|soma|summa|" +
			"total général|sous-total|somme|summe|gesamt|gesamtsumme|ergebnis|gesamtergebnis|zwischensumme|" +
			"insgesamt|итог|итого|всего|" +
			"合计|总计|小计|共计|汇总|总和|合計|總計|総計|小計|集計|합계|총계|소계",
	} {
		for word := range strings.SplitSeq(list, "|") {
			words[word] = statistic
		}
	}
	return words
}()

// A label is a cell that starts or ends with a summary word.
type label struct {
	statistic statistic
	word      string
	name      string // the rest of the cell: "north" in "North Total"
	nameFirst bool
}

// isLabelMark is true of what may stand around a summary word.
func isLabelMark(r rune) bool {
	switch r {
	case ' ', ':', '*', '.', ',', '_', '-', '–', '(', ')', '[', ']':
		return true
	}
	return false
}

func withoutMarks(text string) string { return strings.TrimFunc(text, isLabelMark) }

// labelText is a cell in lower case, without the marks around it.
func labelText(cell string) string { return withoutMarks(Fold(cell)) }

// labelOf returns a label with noStatistic for a cell that has no summary word.
func labelOf(cell string) (best label) {
	const longest = 60 // bytes
	if len(cell) > longest {
		return best
	}
	text := labelText(cell)
	if strings.ContainsFunc(text, needsNoSpaces) {
		text = strings.ReplaceAll(text, " ", "") // 合 计
	}
	if statistic, isWord := summaryWords[text]; isWord {
		return label{statistic: statistic, word: text}
	}
	var previous rune
	for at, r := range text {
		isBreak := needsNoSpaces(r) || needsNoSpaces(previous) || isLabelMark(r)
		previous = r
		if !isBreak {
			continue
		}
		start, end := withoutMarks(text[:at]), withoutMarks(text[at:])
		if statistic := summaryWords[start]; statistic > best.statistic {
			best = label{statistic: statistic, word: start, name: end}
		}
		if statistic := summaryWords[end]; statistic > best.statistic {
			best = label{statistic: statistic, word: end, name: start, nameFirst: true}
		}
	}
	return best
}

func needsNoSpaces(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hangul)
}

func (l label) isEveryday() bool { return slices.Contains(everydayWords, l.word) }

// sharesFooter is true of two labels that may stand in one footer, such as "North Mean" and "North Max".
func (l label) sharesFooter(other label) bool {
	return other.statistic != noStatistic && l.name == other.name && l.word != other.word
}

// digitsNeeded is how many digits must agree before the label is believed.
func (l label) digitsNeeded() int {
	if l.isPlainlyTotal() {
		return 3
	}
	return 5
}

// isPlainlyTotal is true of "Subtotal" and "North Total", but not of "Dim Sum" or "Total Recall".
func (l label) isPlainlyTotal() bool {
	if l.statistic != sum || l.isEveryday() {
		return false
	}
	return l.word != "total" || l.name == "" || l.nameFirst
}
