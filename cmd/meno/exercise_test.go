package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"meno/internal/peer/author/authortest"
	"meno/internal/platform/llm/llmtest"
)

func needPython(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("put python3 on the PATH to run exercises")
	}
}

// watchPython leaves on the PATH only a python3 that notes that it was started.
func watchPython(t *testing.T) (started func() bool) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for Python is a shell script")
	}
	folder := t.TempDir()
	mark := filepath.Join(folder, "started")
	if err := os.WriteFile(filepath.Join(folder, "python3"), []byte("#!/bin/sh\n: >'"+mark+"'\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	return func() bool {
		_, err := os.Stat(mark)
		return err == nil
	}
}

func exerciseText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestExerciseCheckReportsEachFileAndRunsNothing(t *testing.T) {
	started := watchPython(t)
	t.Chdir(t.TempDir())
	runMeno(t, "exercise check .", "").want(t, 1, "no .md file")
	runMeno(t, "exercise check absent.md", "").want(t, 1, "absent.md")
	writeFile(t, "README.md", "Not an exercise.")
	writeFile(t, "bad.md", strings.Replace(doublingExercise, "test_cases", "cases", 1))
	writeFile(t, "good.md", doublingExercise)
	runMeno(t, "exercise check .", "").want(t, 1, "bad.md:7: This code must define", "good.md: ok; it needs a model", "no stored outputs", "1 of 2 files")
	if runMeno(t, "exercise check good.md", "").want(t, 0); started() {
		t.Error("Python was started")
	}
	runMeno(t, "exercise check --run good.md", "").want(t, 1, "could not run Python")
	if !started() || exerciseText(t, "good.md") != doublingExercise {
		t.Error("with --run, Python should have been tried and the file left alone")
	}
}

func TestExerciseCheckRunFreezesAndProves(t *testing.T) {
	needPython(t)
	t.Chdir(t.TempDir())
	writeFile(t, "a.md", doublingExercise)
	runMeno(t, "exercise check --run a.md", "").want(t, 0, "stored the outputs of 2 tests")
	frozen := exerciseText(t, "a.md")
	if again := runMeno(t, "exercise check --run a.md", ""); again.status != 0 || strings.Contains(again.out, "stored") || exerciseText(t, "a.md") != frozen {
		t.Errorf("a second run changed something: %+v", again)
	}
	for fault, change := range map[string][2]string{
		"a.md:11: The suggested answer does not print these outputs": {"    20\n", "    21\n"},
		"a.md:7: The test cases cannot be made":                      {`["10"]`, "ten"},
		"ZeroDivisionError":                                          {"print(int(input()) * 2)", "print(1 / 0)"},
		"The peer's starter passes every test":                       {"print(input() * 2)", "print(2 * int(input()))"},
	} {
		spoilt := strings.Replace(frozen, change[0], change[1], 1)
		writeFile(t, "a.md", spoilt)
		if runMeno(t, "exercise check --run a.md", "").want(t, 1, fault); exerciseText(t, "a.md") != spoilt {
			t.Errorf("a faulty file was changed: %s", fault)
		}
	}
	writeFile(t, "a.md", strings.Replace(frozen, ")) * 2", ")) * 3", 1))
	runMeno(t, "exercise check a.md", "").want(t, 0, "out of date")
	runMeno(t, "exercise check --run a.md", "").want(t, 0, "stored the outputs")
	if text := exerciseText(t, "a.md"); !strings.Contains(text, "    30\n") || strings.Contains(text, "    20\n") {
		t.Error(text)
	}
}

// authoring moves to a folder with some notes, and gives a way to generate from them.
func authoring(t *testing.T, script llmtest.Script) (generate func(flags string) outcome, model *llmtest.Server) {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "notes.txt", "Powers and division.")
	model = llmtest.Start(t, script)
	return func(flags string) outcome {
		return runMeno(t, "exercise generate --input notes.txt --author Ada "+flags, "", "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", "MENO_DATA=data")
	}, model
}

func TestExerciseGenerateStartsNoPythonUnlessAsked(t *testing.T) {
	started := watchPython(t)
	generate, model := authoring(t, authortest.Script(nil))
	generate("--out new/folder --module Numbers").want(t, 0, "about 5 model calls", "new/folder/square-tiles.md", "once in the browser")
	if text := exerciseText(t, "new/folder/square-tiles.md"); started() || model.Calls() != 5 || !strings.Contains(text, "author: Ada\nmodule: Numbers\n") {
		t.Errorf("Python started: %v; %d calls wrote:\n%s", started(), model.Calls(), text)
	}
	runMeno(t, "exercise check new", "").want(t, 0, "ok; it has no stored outputs")
	if generate("--run").want(t, 1, "could not run Python"); !started() || model.Calls() != 5 {
		t.Error("with --run, Python should have been tried before any call")
	}
}

func TestExerciseGenerateWithRunStoresOutputsAndOverwritesNothing(t *testing.T) {
	needPython(t)
	generate, _ := authoring(t, authortest.Script(nil))
	writeFile(t, "square-tiles.md", "mine")
	if got := generate("--run"); got.status != 0 || got.out != "square-tiles-2.md\n" || strings.Contains(got.err, "No code was run") || exerciseText(t, "square-tiles.md") != "mine" {
		t.Errorf("%+v", got)
	}
	runMeno(t, "exercise check square-tiles-2.md", "").want(t, 0, "ok\n")
	runMeno(t, "exercise check --run square-tiles-2.md", "").want(t, 0, "ok\n")
}

func TestExerciseGenerateKeepsWhatIsFinished(t *testing.T) {
	sound := authortest.Script(map[string][]string{"plan": {authortest.Plan("First", "Second", "Third", "Fourth", "Fifth")}})
	generate, model := authoring(t, func(r llmtest.Request) llmtest.Reply {
		switch {
		case strings.Contains(r.Text(), "Title: Second") && authortest.Stage(r) == "solution":
			return llmtest.Say(strings.ReplaceAll(authortest.Replies["solution"], "print", "show"))
		case strings.Contains(r.Text(), "Title: Fourth"):
			return llmtest.Fail(http.StatusUnauthorized)
		}
		return sound(r)
	})
	generate("--count 5").want(t, 1, "about 21 model calls", "solution, again: The solution must print", "“Second” was not written", "2 of 5 exercises were written", "HTTP 401")
	if files, _ := filepath.Glob("*"); !slices.Equal(files, []string{"1-first.md", "3-third.md", "notes.txt"}) {
		t.Errorf("the folder holds %q", files)
	}
	if last := model.Requests()[model.Calls()-1].Text(); !strings.Contains(last, "Title: Fourth") || !strings.Contains(last, "- Third: powers") {
		t.Errorf("the last call was: %s", last)
	}
}

func TestExerciseGenerateRefusesBeforeAnyCall(t *testing.T) {
	generate, model := authoring(t, authortest.Script(nil))
	runMeno(t, "exercise generate --input notes.txt --author Ada", "").want(t, 1, "needs a model: set MENO_PROVIDER")
	generate("--count 0").want(t, 2, "from 1 to 20")
	generate("--input absent.txt").want(t, 1, "absent.txt cannot be used")
	generate("--out notes.txt").want(t, 1, "notes.txt")
	writeFile(t, "notes.txt", strings.Repeat("Loops repeat. ", 100_000))
	if generate("--limit-document-mb 1").want(t, 1, "limit of 1 MB"); model.Calls() > 0 {
		t.Errorf("%d calls were made", model.Calls())
	}
	generate("").want(t, 0, "too long for the model to read at once")
}
