package fitfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// TestCtrlCReturnsTheFitSoFar, in cmd/gdnb, has an interrupt during the descent.
func TestInterruptBeforeTheDescentDoesNotWait(t *testing.T) {
	request := Request{Source: Source{Path: filepath.Join(t.TempDir(), "pipe")}, Target: "y"}
	if err := syscall.Mkfifo(request.Path, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	writer := make(chan *os.File, 1)
	go func() {
		// This returns once the fit has opened the pipe, and the fit then waits for rows that never come.
		pipe, _ := os.OpenFile(request.Path, os.O_WRONLY, 0)
		writer <- pipe
		cancel()
	}()
	if result, err := File(ctx, request, io.Discard); result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", result, err)
	}
	(<-writer).Close()
}
