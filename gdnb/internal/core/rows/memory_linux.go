package rows

import (
	"os"
	"syscall"
	"unsafe"
)

// NewValues is make for a table's values. It asks for huge pages, as NumPy does: with
// small ones, filling a large table is mostly page faults, and shuffled rows miss the TLB.
func NewValues(length int) []float64 {
	values := make([]float64, length, length+spare)
	if size := 8 * length; size >= 4<<20 {
		start := unsafe.Pointer(&values[0])
		toPage := int(-uintptr(start) % uintptr(os.Getpagesize()))
		_ = syscall.Madvise(unsafe.Slice((*byte)(start), size)[toPage:], syscall.MADV_HUGEPAGE) // only advice
	}
	return values
}
