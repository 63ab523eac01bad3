// Package outage marks the failures that are nobody's fault and pass by themselves: a database or a file store that is
// away, a full disk, or two writes in each other's way. A request that meets one is told so, and a job waits for it
// without using up a try.
package outage

import (
	"errors"
	"runtime"
	"syscall"
)

// Kind is what has failed.
type Kind string

// The kinds. Each is a sentence for whoever meets it.
const (
	Database Kind = "Meno cannot reach its database just now. Nothing that you saved is lost. Please try again in a moment."
	Files    Kind = "Meno cannot reach the place where it keeps files just now. Nothing that you saved is lost. Please try again in a moment."
	Disk     Kind = "Meno's disk is full, so that could not be saved. Please tell whoever runs Meno, and try again once there is room."
	Clash    Kind = "Something else was changing this at the same moment, so that was not saved. Please try again."
)

type marked struct {
	error
	kind Kind
}

func (m marked) Unwrap() error { return m.error }

// Mark says that an error is an outage. Its text stays as it is, for the log.
func Mark(kind Kind, err error) error { return marked{err, kind} }

// Of gives the kind of outage behind an error, or "" if there is none.
func Of(err error) Kind {
	const windowsDiskFull = syscall.Errno(112)
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) ||
		runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull) {
		return Disk
	}
	m, _ := errors.AsType[marked](err)
	return m.kind
}
