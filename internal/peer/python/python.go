// Package python owns what runs learners' programs. The browser runs them in Pyodide, with the optional
// pack of libraries that is kept here. Command-line tools run them in the machine's own Python. Both use
// runner.py, and the server runs neither.
package python

import "regexp"

// File is a data file in a program's working folder.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Job is one run of a program.
type Job struct {
	Code string `json:"code"`
	// Preload runs first, in the same namespace. What it prints is not output.
	Preload string `json:"preload"`
	Files   []File `json:"files"`
	// Inputs are what input() returns, in order.
	Inputs []string `json:"inputs"`
}

// Result is what came of a Job.
type Result struct {
	// Output is standard output only.
	Output string `json:"output"`
	// Error is a short traceback of the program's own lines.
	Error string `json:"error"`
	End   string `json:"end"`
}

// The ways in which a run ends.
const (
	Finished      = "finished"
	Failed        = "error"
	Timeout       = "timeout"
	TooMuchOutput = "too_much_output"
)

// web/src/python/needsPack.ts has the same pattern.
var packImport = regexp.MustCompile(
	`(?m)^(?:[^#"'\n]*[;:])?[ \t]*(?:from[ \t]+|import[ \t]+(?:[\w. \t]+,[ \t]*)*)(?:numpy|pandas|matplotlib|mpl_toolkits|pylab|seaborn|plotly)\b`)

// NeedsPack reports whether code imports numpy, pandas, matplotlib, seaborn or plotly.
func NeedsPack(code string) bool { return packImport.MatchString(code) }
