package model

import (
	"errors"
	"fmt"
	"io/fs"
)

// Code is the stable, machine-readable class of an error.
type Code string

// The error codes. Every code but CodeUsage and CodeFault is a refusal.
const (
	CodeUsage      Code = "usage"              // the call itself is malformed
	CodeFault      Code = "fault"              // the store, the disk or Baton failed
	CodeNotFound   Code = "not_found"          // no such handoff, task, entry or file
	CodeInvalid    Code = "invalid_input"      // a file or value cannot be read
	CodeTransition Code = "illegal_transition" // not possible in the present state
	CodeForbidden  Code = "forbidden"          // not this actor's to do
	CodeConflict   Code = "conflict"           // someone else got there first
	CodeLint       Code = "lint_errors"        // the packet is not ready
	CodeReadBack   Code = "readback_refused"   // the read-back does not match
	CodeGates      Code = "gates_closed"       // a gate has not passed
	CodeResult     Code = "result_refused"     // the result is not what was asked for
)

// Error is a failure whose message names the cause and the way out.
type Error struct {
	Code Code
	err  error
}

func (e *Error) Error() string { return e.err.Error() }
func (e *Error) Unwrap() error { return errors.Unwrap(e.err) }

// Errorf formats like fmt.Errorf and attaches a code.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, err: fmt.Errorf(format, args...)}
}

// CodeOf gives an error's code. An error that has none is a fault, and nil has no code.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return CodeFault
}

// WithoutPath drops the file's name from an error, for a message that names the file itself.
func WithoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
