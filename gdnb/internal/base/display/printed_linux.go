package display

import (
	"syscall"
	"time"
	"unsafe"
)

// awaitPrintedText waits until the kernel has read all that the program has printed.
// It gives up after a second, since another goroutine may never stop printing.
func awaitPrintedText() {
	deadline := time.Now().Add(time.Second)
	for unread(syscall.Stdout)+unread(syscall.Stderr) > 0 && time.Now().Before(deadline) {
		time.Sleep(200 * time.Microsecond)
	}
	time.Sleep(2 * time.Millisecond) // from reading to publishing
}

// unread counts the bytes that wait in a pipe. If that fails, the count stays 0.
func unread(fd int) int32 {
	var count int32
	_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, uintptr(fd), syscall.TIOCINQ, uintptr(unsafe.Pointer(&count)))
	return count
}
