package author

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"meno/internal/peer/program"
)

type solution struct {
	Files   []dataFile `json:"data_files,omitempty" maxItems:"3"`
	Code    code       `json:"solution" jsonschema:"one line of Python in each string, with its indent"`
	Tests   []testCase `json:"tests" maxItems:"12"`
	Example code       `json:"example_output" jsonschema:"the lines that the first test prints"`
	Starter code       `json:"starter" jsonschema:"the lines that the learner starts from"`
}

type dataFile struct {
	Name  string `json:"name"`
	Lines code   `json:"lines"`
}

type testCase struct {
	Inputs []string `json:"inputs" jsonschema:"what each call of input() returns, in order"`
}

// python writes the case as a list. Go's quoting is Python's too.
func (t testCase) python() string {
	quoted := make([]string, len(t.Inputs))
	for i, input := range t.Inputs {
		quoted[i] = strconv.Quote(input)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func distinct(tests []testCase) (kept []testCase) {
	for _, t := range tests {
		if !slices.ContainsFunc(kept, func(k testCase) bool { return slices.Equal(k.Inputs, t.Inputs) }) {
			kept = append(kept, t)
		}
	}
	return kept
}

func (s solution) check() flaws {
	const leastTests = 3
	text := s.Code.String()
	found := slices.Concat(checkImports("The solution", text), checkImports("The starter", s.Starter.String()), checkInputs(s.Tests))
	found.unless(program.Has(text, "print("), "The solution must print its results.")
	found.unless(program.Has(text, "input("), "The solution must read with input(), or a program that only prints the example would pass.")
	found.unless(len(distinct(s.Tests)) >= leastTests, "Give at least %d different tests.", leastTests)
	found.unless(s.Example.String() != "", "The example output is empty.")
	found.unless(!program.Resembles(s.Starter.String(), text), "The starter gives away most of the solution. Keep only its first line or two, and a comment.")
	return found
}

func checkInputs(tests []testCase) (found flaws) {
	for _, t := range tests {
		found.unless(len(t.Inputs) > 0 && !strings.ContainsAny(strings.Join(t.Inputs, ""), "\r\n"), "The test %s needs one line of text for each call of input().", t.python())
	}
	return found
}

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))`)
	// steady modules work in the browser, and print the same on every run. The list keeps tests repeatable: it is no sandbox.
	steady = strings.Fields(`bisect calendar collections copy csv dataclasses datetime decimal enum fractions functools heapq io itertools json
		math operator random re statistics string textwrap typing numpy pandas matplotlib seaborn plotly`)
)

func checkImports(name, text string) (found flaws) {
	for _, match := range importLine.FindAllStringSubmatch(text, -1) {
		for imported := range strings.SplitSeq(match[1]+match[2], ",") {
			module, _, _ := strings.Cut(strings.ReplaceAll(line(imported), ".", " "), " ")
			found.unless(module == "" || slices.Contains(steady, module), "%s imports %s. It may import only %s.", name, module, strings.Join(steady, ", "))
			found.unless(module != "random" || program.Has(text, "seed("), "%s must seed its random numbers, to print the same each time.", name)
		}
	}
	found.unless(!program.Has(text, ".now(") && !program.Has(text, ".today("), "%s must not read the clock, to print the same each time.", name)
	return found
}

func (s solution) dataFiles() string {
	var files strings.Builder
	for _, f := range s.Files {
		files.WriteString("### " + line(f.Name) + "\n\n" + fenced("", f.Lines) + "\n")
	}
	return section("Data Files", files.String())
}
