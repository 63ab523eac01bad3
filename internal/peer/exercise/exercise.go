// Package exercise reads an exercise's file, and says whether a program's output passes its tests. It is pure.
// docs/exercises.md describes the format.
package exercise

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
)

const (
	// MostBytes bounds an exercise's file, data included.
	MostBytes = 2 << 20
	// MostCodeChars bounds any one program.
	MostCodeChars = 20_000
)

// Exercise is all of a file, secrets included. It is never sent to a learner.
type Exercise struct {
	// Source is the file's text, and Version its hash.
	Source, Version string

	Title, Summary, Difficulty, Author, Module string
	Tags                                       []string

	// Description, Task, Milestones and Example are Markdown. Task is what stands before the first milestone.
	Description, Task string
	Milestones        []string
	Example           string
	Goals, Mistakes   []string

	Evaluation, Reference, LearnerStarter, PeerStarter Code
	Preload                                            string
	Files                                              []File

	// Knowledge is the plain list of the peer's beliefs.
	Knowledge      []string
	Misconceptions []Misconception

	// Tests is empty until the outputs are frozen. Stale says that the file's were made from other code.
	Tests []Test
	Stale bool

	// Ignored are the headings of sections that are no part of the format. They may hold answers, so nobody is shown them.
	Ignored []string

	// outputs is where the stored outputs stand, or else where they would go.
	outputs span
}

// Code is a program, and the line of the file on which its fence opens.
type Code struct {
	Text string
	Line int
}

// File is a data file, which is placed beside a program.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// NeedsModel reports whether the peer cannot be played from the file alone.
func (e *Exercise) NeedsModel() bool { return len(e.Misconceptions) == 0 }

// Frozen reports whether the tests' inputs and outputs are known.
func (e *Exercise) Frozen() bool { return len(e.Tests) > 0 }

// Fault is something wrong with a file.
type Fault struct {
	Line    int    `json:"line" doc:"From 1."`
	Message string `json:"message"`
}

// Faults is the error of a file that cannot be used.
type Faults []Fault //nolint:errname // it is a list first, and an error second

func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fmt.Sprintf("Line %d: %s", fault.Line, fault.Message)
	}
	return strings.Join(lines, "\n")
}

func (f *Faults) add(line int, format string, args ...any) {
	*f = append(*f, Fault{line, fmt.Sprintf(format, args...)})
}

func hash(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// IsFile reports whether a path, with slashes, inside a folder of exercises is one of them. A README and hidden files are not.
func IsFile(name string) bool {
	name = strings.ToLower(name)
	return path.Ext(name) == ".md" && path.Base(name) != "readme.md" && !strings.Contains("/"+name, "/.")
}
