package numeral

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for want, cells := range map[float64][]string{
		1500:    {"1500", " 1500\u00a0", "+1500", "1500.", "1.5e3", "1,5E+03", "1,500.00", "1.500,00", "1 500", "1'500", "１５００", "$1500", "1500 €", "USD 1500", "Rs.1500", "1500元", "'1500", "\u200e1500"},
		-1500:   {"-1500", "−1500", "–1500", "－1500", "(1500)", "($1,500.00)", "$(1500)", "-$1500", "$-1500", "1500-"},
		1234567: {"1,234,567", "1.234.567", "1\u202f234\u202f567", "12,34,567"},
		0.125:   {"0.125", "0,125", ".125", "12.5%", "12,5 %", "１２．５％"},
		0.011:   {"1.1%"},
		0:       {"0", "$ -", "0.000000000000000000000"},
	} {
		for _, cell := range cells {
			for _, decimal := range []byte(".,") {
				if got, form := Parse(cell, decimal); got != want || form&Ambiguous != 0 {
					t.Errorf("Parse(%q, %c) = %v in form %b, want %v", cell, decimal, got, form, want)
				}
			}
		}
	}
}

func TestTheDecimalMarkSettlesAmbiguousSpellings(t *testing.T) {
	for cell, want := range map[string][2]float64{"1.500": {1.5, 1500}, "1,500": {1500, 1.5}, "-123.456": {-123.456, -123456}, "€12,345": {12345, 12.345}} {
		for i, decimal := range []byte(".,") {
			if got, form := Parse(cell, decimal); got != want[i] || form&Ambiguous == 0 {
				t.Errorf("Parse(%q, %c) = %v in form %b, want an ambiguous %v", cell, decimal, got, form, want[i])
			}
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for want, cells := range map[Form][]string{
		Missing:      {"", " ", "NA", "n/a", "NaN", "NULL", "#N/A", "?", "-", "—", ".", `\N`},
		MaybeMissing: {"None", "unknown", "暂无"},
		Text: {"15OO", "1,50,0", "1.2.3", "12 34", "1-2", "2024-01-31", "31.01.2024", "1/2", "10:30", "0x10", "1_000", "1e", "1e999", "inf",
			"--5", "(-5)", "(5", "5*", "<5", "A1", "USD-5", "#DIV/0!", "true", "5²", "3E1_2"},
	} {
		for _, cell := range cells {
			if value, form := Parse(cell, '.'); form != want || !math.IsNaN(value) {
				t.Errorf("Parse(%q) = %v in form %b, want the form %b", cell, value, form, want)
			}
		}
	}
}

// agree holds ParsePlain to Parse, and Parse to strconv, wherever both see a number.
func agree(t *testing.T, cell string) {
	got, form := Parse(cell, '.')
	values, forms := []float64{0}, []Form{0}
	if ParsePlain([]string{cell}, values, forms) != Unread && (forms[0] != form || math.Float64bits(values[0]) != math.Float64bits(got)) {
		t.Fatalf("%q is plainly %v in form %b, but Parse gives %v in form %b", cell, values[0], forms[0], got, form)
	}
	want, err := strconv.ParseFloat(cell, 64)
	if err == nil && strings.Trim(cell, "+-.eE"+digits) == "" && math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("Parse(%q) = %v in form %b, want %v", cell, got, form, want)
	}
}

func TestRoundingIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		value := random.NormFloat64() * math.Pow10(random.IntN(32)-12)
		agree(t, strconv.FormatFloat(value, 'f', random.IntN(30)-1, 64))
		agree(t, Format(value))
		// The hardest digits lie halfway between two neighbours.
		halfway := new(big.Float).SetPrec(60).Add(big.NewFloat(value/2), big.NewFloat(math.Nextafter(value, 0)/2))
		agree(t, halfway.Text('g', 17+random.IntN(4)))
	}
}

func FuzzParse(f *testing.F) {
	for _, cell := range []string{"-0.12345678901234567", "9007199254740993", "-12.345678", "1.500", "($1,234.50)", "1 234,5 €", "1e-7%", "１２", "n/a"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		agree(t, cell)
		value, form := Parse(cell, '.')
		if (form&Number == 0) != math.IsNaN(value) || math.IsInf(value, 0) {
			t.Fatalf("Parse(%q) = %v in form %b", cell, value, form)
		}
		if other, otherForm := Parse(cell, ','); otherForm != form || form&Number != 0 && form&Ambiguous == 0 && other != value {
			t.Fatalf("the decimal mark turns %q from %v into %v unannounced", cell, value, other)
		}
		if back, _ := Parse(Format(value), '.'); back != value && form&Number != 0 {
			t.Fatalf("%v reads back as %v", value, back)
		}
	})
}
