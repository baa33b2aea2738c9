// Package misuse reports a wrong call. A cell cannot check an error after every
// line, so the library panics with one sentence that says what to change.
package misuse

import "fmt"

// Error is the value of such a panic.
type Error string

func (e Error) Error() string { return string(e) }

// Errorf returns the value to panic with.
func Errorf(format string, args ...any) Error { return Error(fmt.Sprintf(format, args...)) }

// Recover, when deferred, turns a misuse panic into *err. Other panics go on.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case Error:
		*err = cause
	default:
		panic(cause)
	}
}

// Refuse turns an error into such a panic.
func Refuse(err error) {
	if err != nil {
		panic(Error(err.Error()))
	}
}

// Must returns the value, unless it has an error to refuse.
func Must[T any](value T, err error) T {
	Refuse(err)
	return value
}
