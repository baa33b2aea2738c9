package check

import (
	"fmt"
	"strings"
)

// symptom describes what went wrong for input i, from that one call alone.
func (t *trials) symptom(i int, got outcome) verdict {
	label, advice := describe(got, t.want[i])
	v := t.failure(label, advice, i, got)
	if got.results != nil {
		v.working = t.working(t.inputs[i])
	}
	return v
}

func describe(got, want outcome) (label, advice string) {
	switch {
	case got.runaway == endlessLoop:
		return endlessLoop, fmt.Sprintf("The function was still running after %v. "+
			"Look for a loop whose counter never reaches its end.", timeLimit)
	case got.runaway == tooMuchMemory:
		return tooMuchMemory, "The function keeps taking memory. " +
			"Look for a loop that appends for ever, or a function that calls itself."
	case got.panicked != "":
		return describePanic(got.panicked)
	case got.shape() != want.shape():
		return describeLength(got, want)
	case !got.finite() && strings.Contains(got.String(), "NaN"):
		return notFinite, "You may be taking the root or the logarithm of a negative number, or the mean of no rows. " +
			"Those give NaN, and so do 0/0 and 0 × ln 0. Print what goes into each root, logarithm and division."
	case !got.finite():
		return notFinite, "You may be dividing by 0 or taking ln 0, for instance because terms cancel. " +
			"Those give Inf, and so does a number that grows in every round. " +
			"Print each divisor, and what goes into math.Log."
	}
	return wrongResult, "The check could not find the cause. " +
		"Print the values inside your function for the input below, and find the first one that is wrong."
}

func describeLength(got, want outcome) (label, advice string) {
	lengths := fmt.Sprintf(" Your result has %s, and should have %s.", got.shape(), want.shape())
	numbers, n := leaves(got.results...), len(leaves(want.results...))
	if n > 0 && len(numbers) >= 2*n-1 && len(numbers) > n && (outcome{results: numbers[:n]}).blank() {
		return "appended after make", "You may be appending to a slice that make has filled with zeros. " +
			"Assign to its entries instead." + lengths
	}
	return "wrong length", "You may be using a wrong or a fixed length, calling append in the wrong loop, " +
		"or adding or leaving out a first entry." + lengths
}

const (
	notFinite  = "not a finite number"
	pastTheEnd = "panic past the end"
)

// describePanic reads the numbers in the runtime's message.
func describePanic(message string) (label, advice string) {
	var index, length int
	indexed, _ := fmt.Sscanf(message, "index out of range [%d] with length %d", &index, &length)
	sliced, _ := fmt.Sscanf(message, "slice bounds out of range [%d:%d]", new(int), new(int))
	switch {
	case indexed > 0 && index < 0:
		return "panic below index 0", "You may be subtracting 1 from an index that can be 0."
	case indexed == 2 && length == 0:
		return "panic on an empty slice", "You may have declared a slice, or a row of a table, " +
			"and never given it a length with make. Or a batch has no rows."
	case indexed == 2:
		return pastTheEnd, "You may have <= where < belongs, an index that is 1 too large, " +
			"the index of another loop, or a slice that is too short. Indexes run from 0 to len − 1."
	case sliced == 2:
		return "panic on reversed bounds", "You may have written a length as the second number in s[from:to]. " +
			"It is the position of the end, such as from + size."
	case strings.Contains(message, "out of range"):
		return pastTheEnd, "You may be taking a part of a slice that goes past its end. " +
			"In s[from:to], to can be at most len(s)."
	}
	return "panic", "The function stopped before it returned."
}
