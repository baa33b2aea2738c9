package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	penguins = "../../../data/penguins.csv"
	sexes    = penguins + " --target sex --logistic --features bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g"
)

// fitLine is fitJSON for flags with no space in them.
func fitLine(t *testing.T, status int, parts ...string) fitted {
	t.Helper()
	return fitJSON(t, status, strings.Fields(strings.Join(parts, " "))...)
}

// generated writes a table of x1, x2, … from a normal distribution, and then y.
func generated(t *testing.T, rows, features int, y func(x []float64, random *rand.Rand) any) string {
	random, x, table := rand.New(rand.NewPCG(1, 2)), make([]float64, features), []byte(nil)
	for j := range x {
		table = fmt.Appendf(table, "x%d,", j+1)
	}
	table = append(table, "y\n"...)
	for range rows {
		for j := range x {
			x[j] = random.NormFloat64()
			table = fmt.Append(table, x[j], ",")
		}
		table = fmt.Appendln(table, y(x, random))
	}
	return tempFile(t, "t.csv", string(table))
}

// testdata/answers.py got the answers, from statsmodels and scikit-learn at a tolerance of 1e-14.
func TestFitAgreesWithStatsmodelsAndScikitLearn(t *testing.T) {
	for _, want := range decode[[]struct {
		fitted
		Line, Peer string
	}](t, contentOf(t, "testdata/answers.json")) {
		t.Run(want.Peer, func(t *testing.T) {
			args := strings.Fields(want.Line)
			if name, is := strings.CutPrefix(args[0], "reference/"); is {
				args[0] = reference(t, name)
			} else {
				args[0] = "../../../" + args[0]
			}
			got := fitJSON(t, statusDone, args...)
			if got.RowsUsed != want.RowsUsed || len(got.Coefficients) != len(want.Coefficients) {
				t.Fatalf("%s: got %+v", want.Line, got)
			}
			// Only an exact 0 has any digits in common with 0.
			least := leastDigits(got, want.Intercept, want.Coefficients)
			if t.Logf("%.1f digits in %d steps: %s", least, got.Steps, want.Line); !(least >= 6) {
				t.Errorf("got %v, want %v", got.Coefficients, want.Coefficients)
			}
			wantUncertainty(t, got, want.fitted)
			if got.Kind == "logistic" {
				wantDigits(t, 12, "the precision", got.Precision, want.Precision)
				wantDigits(t, 12, "the recall", got.Recall, want.Recall)
				wantDigits(t, 9, "the AUC", got.AUC, want.AUC)
				wantDigits(t, 6, "the log loss", got.LogLoss, want.LogLoss)
				wantDigits(t, 12, "the accuracy", got.Accuracy, want.Accuracy)
			} else {
				wantDigits(t, 6, "the MSE", got.MSE, want.MSE)
			}
		})
	}
}

func TestLogisticFitSaysWhichClassIsPositive(t *testing.T) {
	for _, classes := range [][2]string{{"0", "1"}, {"no", "yes"}, {"FALSE", "TRUE"}, {"-1", "1"}, {"否", "是"}} {
		// The odds are 1 to 2 where x is 0, and 3 to 1 where it is 1.
		path := tempFile(t, "t.csv", fmt.Sprintf("x,y\n0,%[2]s\n0,%[1]s\n0,%[1]s\n1,%[2]s\n1,%[2]s\n1,%[2]s\n1,%[1]s\n", classes[0], classes[1]))
		got, swapped := fitLine(t, statusDone, path, "--target y --logistic"), fitLine(t, statusDone, path, "--target y --logistic --positive", classes[0])
		if got.Kind != "logistic" || got.Positive != classes[1] || swapped.Positive != classes[0] || got.Confusion != [2][2]int{{2, 1}, {1, 3}} || got.Baseline != 4.0/7 {
			t.Errorf("%q: got %+v, and swapped %+v", classes, got, swapped)
		}
		wantDigits(t, 9, "the intercept", got.Intercept, math.Log(0.5))
		wantDigits(t, 9, "the log of the odds ratio", got.Coefficients["x"], math.Log(6))
		wantDigits(t, 9, "the same, swapped", swapped.Coefficients["x"], -math.Log(6))
		wantText(t, gdnbRun(t, statusDone, "fit", path, "--target", "y", "--logistic").stdout, "log-odds that y is "+classes[1]+" = -0.693147 + 1.79176 * x",
			`"`+classes[1]+`" is positive: of its 4 rows, 3 guessed right and 1 wrong`, "accuracy 71.4% (always guessing the larger class: 57.1%)")
	}
}

func TestTwoNumbersWithoutTheFlagStayLinear(t *testing.T) {
	model := tempPath(t, "model.json")
	table := tempFile(t, "t.csv", "x,y\n0,1\n0,0\n1,1\n1,1\n")
	got := fitLine(t, statusDone, table, "--target y --save", model, "--report", tempPath(t, "report.html"))
	wantText(t, got.Kind+got.warnings(), "linear", "--logistic")
	predictText(t, statusDone, model, "x\n0\n3\n").wantPredictions(0.5, 2)
}

func TestSeparableClassesHaveNoOptimumUntilPenalised(t *testing.T) {
	for _, table := range []string{"x,y\n1,0\n2,0\n3,1\n4,1\n", "x,y\n1,0\n2,0\n2,1\n4,1\n"} {
		line := tempFile(t, "t.csv", table) + " --target y --logistic"
		for _, flags := range []string{"", "--raw", "--batch 1 --steps 5000", "--alpha 1 --steps 100000", "--degree 2"} {
			got := fitLine(t, statusUnfitted, line, flags)
			wantText(t, got.Status+got.warnings(), "not_converged", "separable", "--ridge")
		}
		fitLine(t, statusDone, line, "--ridge 0.01")
		fitLine(t, statusDone, line, "--lasso 0.01")
	}
}

func TestAutoChoosesALambdaThatCanBeTypedAgain(t *testing.T) {
	path := generated(t, 60, 30, func(x []float64, random *rand.Rand) any { return 3*x[0] - 2*x[1] + random.NormFloat64() })
	none := fitLine(t, statusDone, path, "--target y --folds 5").Validation[0]
	for _, penalty := range []string{"--ridge", "--lasso"} {
		got := fitLine(t, statusDone, path, "--target y", penalty, "auto")
		λ, v := got.Ridge+got.Lasso, got.Validation[0]
		if v.Folds != 5 || !(v.Lowest <= λ && λ <= v.Highest) || !(v.Error < none.Error) || !(v.StandardError > 0) {
			t.Errorf("%s auto: λ = %v with %+v; with no penalty, %+v", penalty, λ, v, none)
		}
		again := fitLine(t, statusDone, path, "--target y --folds 5", penalty, fmt.Sprintf("%.2g", λ))
		wantDigits(t, 12, "x1 at the same λ", again.Coefficients["x1"], got.Coefficients["x1"])
		wantDigits(t, 4, "the error at the same λ", again.Validation[0].Error, v.Error)
	}
	wantText(t, gdnbRun(t, statusDone, "fit", path, "--target", "y", "--lasso", "auto").stdout, "does best on rows held out in 5 folds", "within one standard error", "coefficients to 0")

	noise := generated(t, 60, 5, func(_ []float64, random *rand.Rand) any { return random.NormFloat64() })
	wantText(t, gdnbRun(t, statusDone, "fit", noise, "--target", "y", "--lasso", "auto").stdout, "may predict nothing")
}

// With a fold for each row, the seed has no say, and the error is the mean of (residual / (1 − leverage))².
func TestFoldsMeasureRowsThatTheFitNeverSaw(t *testing.T) {
	got := fitLine(t, statusDone, tempFile(t, "t.csv", "x,y\n-1,0\n0,3\n1,0\n"), "--target y --folds 3")
	wantDigits(t, 9, "the error", got.Validation[0].Error, (36+9+36)/3.0)
}

func TestPenaltiesStreamAsTheyFitInMemory(t *testing.T) {
	for _, flags := range []string{"--ridge 0.1", "--lasso 3000", "--ridge 0.1 --lasso 3000"} {
		streamed, held := fitLine(t, statusDone, ames, "--target price", flags), fitLine(t, statusDone, ames, "--target price --folds 2", flags)
		if least := leastDigits(streamed, held.Intercept, held.Coefficients); !(least >= 9) {
			t.Errorf("%s: %v streamed, and %v held", flags, streamed.Coefficients, held.Coefficients)
		}
	}
}

func TestEveryKindTakesTheDescentsFlags(t *testing.T) {
	path := generated(t, 200, 2, func(x []float64, random *rand.Rand) any {
		return min(1, max(0, math.Floor(1+x[0]-x[1]+2*random.NormFloat64())))
	})
	for _, kind := range []string{"--logistic", "--ridge 0.1", "--lasso 0.01", "--logistic --lasso 0.01 --ridge 0.01", "--logistic --degree 2", "--logistic --ridge auto --folds 3"} {
		line := path + " --target y " + kind
		best := fitLine(t, statusDone, line)
		if got := fitLine(t, statusDone, line, "--alpha 0.3 --steps 3000"); got.Steps != 3000 || got.Alpha != 0.3 || leastDigits(got, best.Intercept, best.Coefficients) < 6 {
			t.Errorf("%s at a fixed α: got %+v, want %+v", kind, got, best)
		}
		if got := fitLine(t, statusUnfitted, line, "--batch 20 --steps 3000"); digits(got.Coefficients["x1"], best.Coefficients["x1"]) < 1.3 {
			t.Errorf("%s in batches: got %+v, want %+v", kind, got, best)
		}
		wantText(t, fitLine(t, statusUnfitted, line, "--steps 2").warnings(), "--steps")
		if got := fitLine(t, statusUnfitted, line, "--alpha 1000 --steps 50"); got.Status != "diverged" {
			t.Errorf("%s at a huge α: %+v", kind, got)
		}
		if !strings.Contains(kind, "auto") {
			fitLine(t, statusDone, line, "--raw")
		}
	}
}

func TestFitNamesWhatIsWrongWithAModel(t *testing.T) {
	path := tempFile(t, "t.csv", "Sales of May\n\nx,z,kind,won,y\n1,5,a,no,2\n,1,b,no,3\n2,0,c,no,5\n3,2,a,no,-1\n4,3,b,yes,-2\n")
	gappy := tempFile(t, "t.csv", "x,z,y\n,0,1\n1,0,2\n2,3,5\n3,4,4\n")
	wide := generated(t, 3, 40, func([]float64, *rand.Rand) any { return 1 })
	for line, says := range map[string][]string{
		path + " --target y --log z":                      {"line 6", `"z" is 0`, "--skip 6"},
		path + " --target y --log 5":                      {"line 7", `"y" is -1`, "2 rows"},
		path + " --target y --log zz":                     {`"zz"`},
		path + " --target y --features x --log z":         {"not in the fit"},
		path + " --target y --features x,kind --log kind": {"categories"},
		path + " --target y --features kind --degree 2":   {"all categories"},
		path + " --target y --folds 5":                    {"4 complete rows", "--folds"},
		path + " --target kind --logistic":                {"3 different values in 5 rows"},
		path + " --target won --logistic --positive si":   {`"si"`, `"yes"`},
		path + " --target won --logistic --log won":       {"is classes"},
		path + " --target won --logistic --lasso auto":    {"2 rows of each class"},
		gappy + " --target y --log z":                     {"line 3", "--skip 3"}, // line 2 is dropped anyway
		wide + " --target y --degree 3":                   {"12,300 terms", "1,000"},
	} {
		wantText(t, gdnbRun(t, statusFailed, strings.Fields("fit "+line)...).stderr, says...)
	}
}

func TestTransformedFitPredictsFromRawColumns(t *testing.T) {
	table := []byte("a,b,y\n")
	law := func(a, b float64) float64 { return 3 * a * a * math.Exp(b*b/10) }
	for i := range 30 {
		a, b := float64(1+i%6), float64(i/6)
		table = fmt.Appendln(table, a, ",", b, ",", law(a, b))
	}
	model := tempPath(t, "model.json")
	cmd := process(t, "fit", "-", "--target", "y", "--log", "y,a", "--degree", "2", "--save", model)
	cmd.Stdin = strings.NewReader(string(table))
	printed, err := cmd.Output()
	must(t, err)
	wantText(t, string(printed), "log(y) =", "1.09861", "* log(a)", "* b^2", "R² 1.0000")
	predictText(t, statusDone, model, "b,a\n1.5,10\n").wantPredictions(law(10, 1.5))
}

// model-v2.json was saved in format 2, and must never be saved again. Its log-odds of "male" are
// -3 + 2·log(mass) + 0.5·depth − 0.25·depth² + 0.125·log(mass)·depth + 0·log(mass)², and 1 more on Dream.
func TestModelOfFormat2PredictsAsItAlwaysHas(t *testing.T) {
	rows := predictText(t, statusDone, "testdata/model-v2.json", "island,depth,mass\nBiscoe,2,10\nDream,6,1\n").rows()
	if !slices.Equal(rows[0][3:], []string{"probability", "prediction"}) || rows[1][4] != "male" || rows[2][4] != "female" {
		t.Fatal(rows)
	}
	for i, logOdds := range []float64{-3 + 2.25*math.Log(10), -3 + 3 - 9 + 1} {
		got, _ := strconv.ParseFloat(rows[i+1][3], 64)
		wantDigits(t, 12, "the probability", got, 1/(1+math.Exp(-logOdds)))
	}
}
