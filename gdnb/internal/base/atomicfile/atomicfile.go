// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/google/renameio/v2"
)

// Write puts content at path. A failure leaves any earlier file as it was.
func Write(path string, content []byte) error {
	if err := renameio.WriteFile(path, content, 0o644); err != nil {
		return CannotWrite(path, err)
	}
	return nil
}

// CannotWrite names path in place of the temporary file that the cause may name, which would only puzzle the reader.
func CannotWrite(path string, cause error) error {
	if onPath, is := errors.AsType[*fs.PathError](cause); is {
		cause = onPath.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, cause)
}
