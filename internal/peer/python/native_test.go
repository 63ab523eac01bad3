package python

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

func native() Native { return Native{Program: os.Getenv("MENO_TEST_PYTHON")} }

func run(t *testing.T, n Native, jobs ...Job) []Result {
	t.Helper()
	results, err := n.Run(t.Context(), jobs)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// The rows share an interpreter, in order, so each also shows that those before it left nothing behind.
func TestRun(t *testing.T) {
	t.Setenv("MENO_MODEL_KEY", "secret")
	rows := []struct {
		name               string
		job                Job
		output, end, error string
	}{
		{name: "prompts are not printed", job: Job{Code: "print(input('Name? '), __name__)", Inputs: []string{"Zoë"}}, output: "Zoë __main__\n"},
		{name: "inputs run out", job: Job{Code: "print(1)\ninput()"}, output: "1\n", end: Failed, error: "EOFError"},
		{name: "stdin", job: Job{Code: "import sys\nprint(sys.stdin.read().split())", Inputs: []string{"a", "b"}}, output: "['a', 'b']\n"},
		{name: "preload", job: Job{Preload: "n = 2\nprint('no')", Code: "print(n, end='')"}, output: "2"},
		{name: "fresh namespace", job: Job{Code: "n"}, end: Failed, error: "NameError"},
		{name: "broken preload", job: Job{Preload: "\n1/0"}, end: Failed, error: `"preload.py", line 2`},
		{
			name: "files", output: "x,y 1\n",
			job: Job{Code: "import m\nprint(open('a.csv').read(), m.v)\nopen('b', 'w')", Files: []File{{"a.csv", "x,y"}, {"m.py", "v = 1"}}},
		},
		{name: "fresh folder", job: Job{Code: "import os\nprint(os.listdir())\nimport m"}, output: "[]\n", end: Failed, error: "ModuleNotFoundError"},
		{name: "a file outside", job: Job{Files: []File{{"../a", ""}}}, end: Failed, error: "cannot be named"},
		{name: "only stdout", job: Job{Code: "import sys\nprint(1, file=sys.stderr)\ndisplay(2)\n3"}},
		{name: "exit", job: Job{Code: "print(1)\nexit(3)\nprint(2)"}, output: "1\n"},
		{name: "syntax", job: Job{Code: "print(1)\nif x\n"}, end: Failed, error: `"main.py", line 2`},
		{name: "recursion", job: Job{Code: "def f(): f()\nf()"}, end: Failed, error: "RecursionError"},
		{name: "meddling", job: Job{Code: "import builtins, decimal, math, os, statistics, sys\nmath.pi = statistics.mean = builtins.extra = 3\n" +
			"decimal.getcontext().prec = 2\nos.environ['A'] = 'b'\nbuiltins.len = builtins.isinstance = sys.stdout = None"}},
		{name: "meddling is undone", output: "3.14 2 28 False 1\n", end: Failed, error: "NameError", job: Job{Code: "import decimal, math, os, statistics\n" +
			"print(round(math.pi, 2), statistics.mean([1, 3]), decimal.getcontext().prec, 'A' in os.environ, len('a'))\nextra"}},
		{name: "seeded", job: Job{Code: "import random\nprint(random.random())"}, output: "0.8444218515250481\n"},
		{name: "seeded again", job: Job{Code: "import random\nprint(random.random())"}, output: "0.8444218515250481\n"},
		{name: "no secrets", job: Job{Code: "import os\nprint(os.getenv('MENO_MODEL_KEY'))"}, output: "None\n"},
		{name: "flood", job: Job{Code: "while True:\n try: print('a')\n except: pass"}, output: strings.Repeat("a\n", 50_000), end: TooMuchOutput},
		{
			name: "stubborn flood", output: strings.Repeat("a\n", 50_000), end: TooMuchOutput,
			job: Job{Code: "import contextlib\nwhile True:\n with contextlib.suppress(BaseException): print('a')"},
		},
		{name: "Python stops", job: Job{Code: "import os\nos._exit(0)"}, end: Failed, error: "Python itself"},
		{name: "and starts again", job: Job{Code: "from dataclasses import dataclass\n@dataclass\nclass P:\n x: 'int'\nprint(P(1))"}, output: "P(x=1)\n"},
	}
	var jobs []Job
	for _, row := range rows {
		jobs = append(jobs, row.job)
	}
	for i, got := range run(t, native(), jobs...) {
		row := rows[i]
		if row.end == "" {
			row.end = Finished
		}
		if got.Output != row.output || got.End != row.end || !strings.Contains(got.Error, row.error) || (row.error == "") != (got.Error == "") {
			t.Errorf("%s: printed %.80q and ended %q with %q", row.name, got.Output, got.End, got.Error)
		}
	}
}

func TestATracebackHasOnlyTheProgramsLines(t *testing.T) {
	got := run(t, native(), Job{Code: "import json\ndef read():\n    return json.loads('{')\nread()"})[0].Error
	if strings.Count(got, "File ") != 2 || !strings.Contains(got, `"main.py", line 3, in read`) || !strings.Contains(got, "return json.loads") {
		t.Error(got)
	}
}

func TestAnEndlessLoopDoesNotStopTheRest(t *testing.T) {
	hasty := native()
	hasty.Patience = time.Second
	got := run(t, hasty, Job{Code: "print(1)\nwhile True: pass"}, Job{Code: "print(2)"})
	if want := []Result{{Output: "1\n", End: Timeout}, {Output: "2\n", End: Finished}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWithoutPython(t *testing.T) {
	for _, program := range []string{"no-such-python", "false"} {
		if _, err := (Native{Program: program}).Run(t.Context(), []Job{{}}); !errors.Is(err, ErrNoPython) {
			t.Errorf("%s: %v", program, err)
		}
	}
}

func TestCases(t *testing.T) {
	for code, want := range map[string][][]string{
		"test_cases = [[1, 'a'], (2.5,), []]":                                         {{"1", "a"}, {"2.5"}, {}},
		"import random\ndef get_test_cases():\n    return [[random.randint(1, 100)]]": {{"50"}},
	} {
		if got, err := native().Cases(t.Context(), Job{Code: code}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %q, %v", code, got, err)
		}
	}
	for code, want := range map[string]string{
		"cases = []":                            "define test_cases or get_test_cases()",
		"\ntest_cases = [[1], 'ab']":            "line 2: case 2 must be a list",
		"test_cases = 3":                        "line 1: test_cases must give a list",
		"def get_test_cases():\n    return 1/0": "line 2",
	} {
		if _, err := native().Cases(t.Context(), Job{Code: code}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", code, err)
		}
	}
}

func TestNeedsPack(t *testing.T) {
	for code, want := range map[string]bool{
		"import numpy as np":               true,
		"x = 1\n  from pandas.io import a": true,
		"import os, math as m, seaborn":    true,
		"import os; import plotly.express": true,
		"try: import matplotlib.pyplot":    true,
		"# import numpy":                   false,
		"print('then: import pandas')":     false,
		"import numpy_like\npandas = 3":    false,
		"from zoo import pandas":           false,
	} {
		if NeedsPack(code) != want {
			t.Errorf("%q: want %v", code, want)
		}
	}
}
