package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gdnb/gdnb/gdnb"
)

// A result is what one process measured.
type result struct {
	Seconds   float64
	Copying   float64 // the part of Seconds that gdnb.NewData took
	Answer    []float64
	megabytes float64
}

func seconds(r result) float64   { return r.Seconds }
func copying(r result) float64   { return r.Copying }
func megabytes(r result) float64 { return r.megabytes }

func each(results []result, of func(result) float64) (values []float64) {
	for _, r := range results {
		values = append(values, of(r))
	}
	return values
}

func raceToTheSameAnswer(r race, index int) {
	setting := r.fastestSetting()
	us, them := r.alternate(index, setting)
	for round := range us {
		r.requireAgreement(us[round].Answer, them[round].Answer)
	}
	r.print(us, them, r.peer+" ("+setting+")", "")
}

// raceToOptimum lets each side fit in its own way, to the same accuracy.
func raceToOptimum(r race, index int) {
	var chosen struct {
		Setting, Name string
		Optimum       []float64
	}
	output(r.script("", 0), &chosen)
	digits := func(r result) float64 {
		miss := floats.Distance(r.Answer, chosen.Optimum, math.Inf(1))
		return -math.Log10(miss / floats.Norm(chosen.Optimum, math.Inf(1)))
	}
	us, them := r.alternate(index, chosen.Setting)
	ours, theirs := each(us, digits), each(them, digits)
	if !(slices.Min(slices.Concat(ours, theirs)) >= -math.Log10(r.agreement)) {
		check(fmt.Errorf("%s: gdnb has %.1f digits of the optimum, and the peer %.1f", r.title, ours, theirs))
	}
	r.print(us, them, chosen.Name, fmt.Sprintf(" %.1f / %.1f |", median(ours), median(theirs)))
}

func raceNetworks(r race, index int) {
	accuracy := func(results []result) float64 {
		return stat.Mean(each(results, func(r result) float64 { return 100 * r.Answer[0] }), nil)
	}
	setting := r.fastestSetting()
	us, them := r.alternate(index, setting)
	r.print(us, them, r.peer+" ("+setting+")", fmt.Sprintf(" %.1f%% / %.1f%% |", accuracy(us), accuracy(them)))
}

// stream has no peer.
func stream(r race, _ int) {
	var us []result
	for round := range min(*rounds, 3) {
		us = append(us, r.table.fitByCommand())
		r.requireAgreement(us[round].Answer, r.table.truth())
	}
	size := gdnb.Must(os.Stat(r.table.path())).Size() / 1e6
	fmt.Printf("| %s | %d | %.2f | %.0f |\n", r.title, size, median(each(us, seconds)), median(each(us, megabytes)))
}

func (r race) requireAgreement(ours, theirs []float64) {
	if !floats.EqualApprox(ours, theirs, r.agreement) {
		check(fmt.Errorf("%s: the answers differ by more than %g:\n%v\n%v", r.title, r.agreement, ours, theirs))
	}
}

// fastestSetting tries the peer in each layout and thread count that it can make use of.
func (r race) fastestSetting() (fastest string) {
	layouts, least := []string{"C"}, math.Inf(1)
	if work := strings.Fields(r.theirs)[1]; work == "batch" || work == "gram" || work == "long" {
		layouts = append(layouts, "F")
	}
	for _, layout := range layouts {
		for _, threads := range slices.Compact([]int{1, runtime.NumCPU()}) {
			setting := fmt.Sprint(layout, ", ", threads)
			if took := min(measure(r.script(setting, 0)).Seconds, measure(r.script(setting, 0)).Seconds); took < least {
				fastest, least = setting, took
			}
		}
	}
	return fastest
}

// alternate runs the two sides in turn, so that a change in the machine's pace falls on both.
// Before each, a process fills memory and ends. A virtual machine may hand memory back to
// its host after seconds of disuse, and whichever side then takes it waits ten times as long.
func (r race) alternate(index int, setting string) (us, them []result) {
	for seed := range *rounds {
		measure(child())
		if r.ours == nil {
			us = append(us, r.table.fitByCommand())
		} else {
			us = append(us, measure(child(fmt.Sprint(index), fmt.Sprint(seed), folder)))
		}
		measure(child())
		them = append(them, measure(r.script(setting, seed)))
	}
	return us, them
}

func (r race) script(setting string, seed int) *exec.Cmd {
	args := append(strings.Fields(r.theirs), r.table.path(), fmt.Sprint(r.table.features), setting, fmt.Sprint(seed))
	args[0] = filepath.Join(folder, args[0])
	return exec.Command(*python, args...)
}

func child(args ...string) *exec.Cmd {
	return exec.Command(gdnb.Must(os.Executable()), append([]string{"-child"}, args...)...)
}

func measure(command *exec.Cmd) (r result) {
	megabytes := output(command, &r)
	r.megabytes = megabytes
	return r
}

// fitByCommand times the whole gdnb command, start-up included.
func (t table) fitByCommand() result {
	var printed struct {
		Intercept    float64
		Coefficients map[string]float64
	}
	command := exec.Command(filepath.Join(folder, "gdnb"), "fit", t.path(), "--target", "y", "--json")
	if t.classes > 0 {
		command.Args = append(command.Args, "--logistic")
	}
	start := time.Now()
	r := result{megabytes: output(command, &printed)}
	r.Seconds, r.Answer = time.Since(start).Seconds(), []float64{printed.Intercept}
	for j := range t.features {
		r.Answer = append(r.Answer, printed.Coefficients[fmt.Sprint("x", j+1)])
	}
	return r
}

// heading is for the rows of print. They may have a column that compares the answers.
func heading(peer, answers string) string {
	names, rule := "| Work | gdnb, ms (of which `NewData`) | "+peer+" | Peer, ms | Ratio |", "|---|--:|---|--:|--:|"
	if answers != "" {
		names, rule = names+" "+answers+", gdnb / peer |", rule+"--:|"
	}
	return names + " Peak MB, gdnb / peer |\n" + rule + "--:|"
}

func (r race) print(us, them []result, peer, answers string) {
	ours, theirs := 1000*median(each(us, seconds)), 1000*median(each(them, seconds))
	fmt.Printf("| %s | %.0f", r.title, ours)
	if copied := 1000 * median(each(us, copying)); copied >= 1 {
		fmt.Printf(" (%.0f)", copied)
	}
	fmt.Printf(" | %s | %.0f | %.1f× |%s", peer, theirs, theirs/ours, answers)
	fmt.Printf(" %.0f / %.0f |\n", median(each(us, megabytes)), median(each(them, megabytes)))
}
