package family

// Confusion counts samples by [actual class][guess].
type Confusion [][]int

// ConfusionOf compares a classifier's guesses with the targets.
func ConfusionOf(c Classifier, classes int, outputs, y []float64) Confusion {
	table := make(Confusion, classes)
	for class := range table {
		table[class] = make([]int, classes)
	}
	each := len(outputs) / len(y)
	for i, actual := range y {
		table[int(actual)][c.Guess(outputs[i*each:][:each])]++
	}
	return table
}

// Counts returns how many samples are of the class, and how many are guessed to be.
func (c Confusion) Counts(class int) (actual, guessed int) {
	for other := range c {
		actual += c[class][other]
		guessed += c[other][class]
	}
	return actual, guessed
}

// Accuracy returns the share of right guesses, and that of always guessing the largest class.
func (c Confusion) Accuracy() (accuracy, baseline float64) {
	all, right, largest := 0, 0, 0
	for class := range c {
		actual, _ := c.Counts(class)
		all += actual
		right += c[class][class]
		largest = max(largest, actual)
	}
	return float64(right) / float64(all), float64(largest) / float64(all)
}

// NeverGuessed returns a class that has samples, and that is guessed for no sample.
func (c Confusion) NeverGuessed() (class int, found bool) {
	for class := range c {
		if actual, guessed := c.Counts(class); actual > 0 && guessed == 0 {
			return class, true
		}
	}
	return 0, false
}
