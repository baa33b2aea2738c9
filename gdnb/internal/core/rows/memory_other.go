//go:build !linux

package rows

// NewValues is make for a table's values.
func NewValues(length int) []float64 { return make([]float64, length, length+spare) }
