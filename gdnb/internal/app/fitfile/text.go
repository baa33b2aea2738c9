package fitfile

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const (
	lineWidth = 80
	// mostWritten is the most numbers that the text gives for the equations of a softmax.
	mostWritten = 100
)

// WriteText writes the equation, how well it fits, and whether to believe it.
func (r *Result) WriteText(w io.Writer) error {
	var lines []string
	add := func(label string, sentences ...string) {
		for _, sentence := range sentences {
			lines = append(lines, fmt.Sprintf("%-10s%s", label, sentence))
			label = ""
		}
	}
	if !r.Diverged() {
		lines = r.modelLines()
		add("Classes", r.classLines()...)
		fitted, keptFrom := r.Rows(), "a second fit"
		if r.IsNetwork() {
			fitted, keptFrom = words.Count(r.Score.Rows, "row"), "the fit, which chose when to stop"
		}
		add("Fit", r.scoreText(r.Score)+", on "+fitted)
		heldOut := r.HeldOut.Caveats
		if test := r.HeldOut.Test; test.Rows > 0 {
			score := fmt.Sprintf("%s, on %s kept from %s", r.scoreText(test), words.Count(test.Rows, "row"), keptFrom)
			heldOut = append([]string{score}, heldOut...)
		}
		add("Held out", heldOut...)
	}
	if r.Penalised() {
		add("Penalty", r.Penalties())
	}
	if r.NoEstimates != "" {
		add("Intervals", r.NoEstimates)
	}
	for _, v := range r.Validations {
		add("Folds", v.Sentences()...)
	}
	add("Method", r.Method())
	add("Verdict", r.Diagnosis.Summary)
	if !r.Sound() {
		add("Why", r.Diagnosis.Findings...)
	}
	add("Next", r.Advice()...)
	return writeLines(w, "", lines)
}

// modelLines writes the model, or only its layers if it is long.
func (r *Result) modelLines() (lines []string) {
	fitted := r.Fitted()
	if r.IsNetwork() || !fitted.IsLine() && len(fitted.Theta) > mostWritten {
		return []string{fitted.Architecture(), ""}
	}
	equations := r.Equations()
	for _, e := range equations {
		if r.Lasso > 0 {
			e.Terms = slices.DeleteFunc(e.Terms, func(t Term) bool { return t.Coefficient == 0 })
		}
		lines = append(lines, e.lines()...)
	}
	return slices.Concat(lines, []string{""}, r.intervalLines(equations[0]))
}

// intervalLines are a table with the names last, as in a long equation. An exact fit needs none.
func (r *Result) intervalLines(e Equation) (lines []string) {
	if r.Estimates == nil || r.Score.R2Fitted == 1 {
		return nil
	}
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(columns, "coefficient\tstandard error\t95% from\tto\t\n")
	for j, estimate := range r.Estimates {
		name, digits := "(intercept)", estimate.Digits()
		if j > 0 {
			name = printable(e.Terms[j-1].Feature)
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t  %s\n",
			words.Digits(estimate.Value, digits), words.Digits(estimate.StandardError, 4),
			words.Digits(estimate.Low, digits), words.Digits(estimate.High, digits), name)
	}
	_ = columns.Flush() // a Builder cannot fail
	return strings.Split(table.String(), "\n")
}

// classLines are the confusion table, as sentences because names of any script do not line up.
func (r *Result) classLines() (lines []string) {
	classes := r.Score.Names
	for class, name := range classes {
		rows, _ := r.Score.Table.Counts(class)
		right := r.Score.Table[class][class]
		name = words.Quote(name)
		if len(classes) == 2 {
			name += []string{" is negative", " is positive"}[class]
		}
		lines = append(lines, fmt.Sprintf("%s: of its %s, %s guessed right and %s wrong",
			name, words.Count(rows, "row"), words.Whole(right), words.Whole(rows-right)))
	}
	if len(classes) == 2 {
		slices.Reverse(lines)
		lines = append(lines, fmt.Sprintf("precision %s and recall %s at a threshold of %v; AUC %.4f",
			words.Percent(r.Score.Precision), words.Percent(r.Score.Recall), r.Score.Threshold, r.Score.AUC))
	}
	return lines
}

// WriteWarnings writes one warning to a line.
func WriteWarnings(w io.Writer, warnings []string) { _ = writeLines(w, "warning: ", warnings) }

func writeLines(w io.Writer, prefix string, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(prefix + printable(line) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// lines gives the equation on one line if it fits, and otherwise a term to a line. The
// names come last there, so that the numbers line up whatever script the names are in.
func (e Equation) lines() []string {
	intercept := words.Digits(e.Intercept, e.Digits)
	line := e.Subject + " = " + intercept
	// These are the three columns of the long form.
	signs, numbers, names := []string{" "}, []string{strings.TrimPrefix(intercept, "-")}, []string{""}
	if e.Intercept < 0 {
		signs[0] = "-"
	}
	categories := false
	for j, t := range e.Terms {
		sign, name := "+", " * "+t.Feature
		if t.Coefficient < 0 {
			sign = "-"
		}
		if t.Level != "" {
			name = fmt.Sprintf(" if %s is %s", t.Input.Name, t.Level)
			if j == 0 || e.Terms[j-1].Input.Name != t.Input.Name {
				name += " (0 if " + t.Input.Levels[0] + ")"
			}
			categories = true
		}
		number := words.Digits(math.Abs(t.Coefficient), e.Digits)
		signs, numbers, names = append(signs, sign), append(numbers, number), append(names, name)
		line += " " + sign + " " + number + name
	}
	if utf8.RuneCountInString(line) <= lineWidth && !categories {
		return []string{line}
	}
	lines := []string{e.Subject + " ="}
	for i, number := range alignPoints(numbers) {
		lines = append(lines, strings.TrimRight("  "+signs[i]+" "+number+names[i], " "))
	}
	return lines
}

func alignPoints(numbers []string) []string {
	point := func(number string) int { return strings.IndexAny(number+".", ".e") }
	var before, after int
	for _, number := range numbers {
		before, after = max(before, point(number)), max(after, len(number)-point(number))
	}
	aligned := make([]string, len(numbers))
	for i, number := range numbers {
		aligned[i] = fmt.Sprintf("%*s%-*s", before, number[:point(number)], after, number[point(number):])
	}
	return aligned
}
