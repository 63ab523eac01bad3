package main

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/llm/llmtest"
)

// bench is a folder for runs and their files, and a stand-in model.
type bench struct {
	*testing.T
	folder string
	model  *llmtest.Server
}

var (
	polite     = llmtest.Say("What could you try first?")
	outOfQuota = llmtest.Reply{
		Status: http.StatusTooManyRequests,
		Raw:    `{"error": {"message": "You exceeded your current quota.", "type": "insufficient_quota", "code": "insufficient_quota"}}`,
	}
)

func newBench(t *testing.T, script llmtest.Script) bench {
	t.Parallel()
	return bench{t, t.TempDir(), llmtest.Start(t, script)}
}

func (b bench) settings() []string {
	return texts{"MENO_MODEL_URL=" + b.model.URL, "MENO_MODEL=gemma-4", "MENO_DATA=" + filepath.Join(b.folder, "data")}
}

// eval runs a suite with the stand-in as the model, and builtIn with none.
func (b bench) eval(line string) outcome { return b.builtIn(line, b.settings()...) }

func (b bench) builtIn(line string, settings ...string) outcome {
	suite, flags, _ := strings.Cut(line, " ")
	return runMeno(b.T, "eval "+suite+" --out "+b.folder+" "+flags, "", settings...)
}

func (b bench) file(name string, lines ...string) string {
	path := filepath.Join(b.folder, name)
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// equations are three problems, each of which takes one call when it is answered at once.
func (b bench) equations() string {
	return "e2e --filter at-once --problems " + b.file("equations.jsonl",
		`{"id": "a", "problem": "Solve 3x = 57", "answer": 19}`,
		`{"id": "b", "problem": "Solve 2x = 46", "answer": "23", "key_check": "agrees"}`,
		`{"id": "c", "problem": "Solve 5x = 85", "answer": "x = 17"}`,
		`{"id": "d", "problem": "Solve 4x = 52", "answer": "99", "key_check": "unchecked"}`)
}

func (b bench) report(o outcome) string {
	_, path, _ := strings.Cut(o.out, "Report: ")
	text, err := os.ReadFile(strings.TrimSpace(path))
	if err != nil {
		b.Fatalf("%v, after:\n%s%s", err, o.out, o.err)
	}
	return string(text)
}

func (b bench) wantCalls(want int) {
	b.Helper()
	if got := b.model.Calls(); got != want {
		b.Errorf("the model was called %d times, want %d", got, want)
	}
}

// scored checks the start of a measure's score.
func (o outcome) scored(t *testing.T, measure, score string) {
	t.Helper()
	if !regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(measure) + ` +` + regexp.QuoteMeta(score)).MatchString(o.out) {
		t.Errorf("%q is not %s:\n%s%s", measure, score, o.out, o.err)
	}
}

func TestEvalSpendsNothingUnasked(t *testing.T) {
	b := newBench(t, llmtest.Always(polite))
	b.eval(b.equations()+" --dry-run").want(t, 0, "answers-at-once/equations (3)", "up to 3 calls to gemma-4")
	b.eval(b.equations()).want(t, 1, "up to 3 calls", "add --yes")
	b.eval("e2e --dry-run --filter fishing,stuck --limit 4").
		want(t, 0, "always-stuck/engine (1), always-stuck/story (1), fishing/engine (1), fishing/story (1)")
	b.eval("tutor --dry-run --filter upset --judge qwen3").want(t, 0, "4 to the judge")
	b.wantCalls(0)
	for answer, agreed := range map[string]bool{"y\n": true, "Yes": true, "\n": false, "": false, "yesterday": false} {
		if err := confirm(console{in: strings.NewReader(answer), err: &strings.Builder{}}, true); (err == nil) != agreed {
			t.Errorf("the answer %q gave %v", answer, err)
		}
	}
}

func TestEvalRefusesBadInputBeforeAnyCall(t *testing.T) {
	b := newBench(t, llmtest.Always(polite))
	good := `{"id": 1, "problem": "1 + 1", "answer": 2}`
	for line, want := range map[string]string{
		"e2e --yes --filter nothing": `no case of e2e has "nothing"`,
		"e2e --yes --limit=-1":       "cannot be negative",
		"e2e --yes --resume":         "no earlier run",
		"e2e --yes --problems " + b.file("a.jsonl", good, `{"problem": 1}`): `a.jsonl, line 2: "answer" is missing`,
		"e2e --yes --problems " + b.file("b.jsonl", good, good):             "used already",
		"e2e --yes --problems " + b.file("c.jsonl", "id,problem"):           "not a JSON object",
		"e2e --yes --problems " + b.file("d.jsonl"):                         "has no cases",
		"e2e --yes --baseline " + b.file("e.json", "{}"):                    "is not a baseline",
		"e2e --yes --write-baseline " + b.file("notes.txt", "mine"):         "is not a baseline",
		"tutor --yes --judge google/gemini-3":                               "of one family",
		"judge --yes":                                                       "--judge",
		"models --yes --models a,a":                                         "each model once",
		"guard " + b.file("f.jsonl", `{"problem": "1", "reply": ""}`):       `"reveals" is missing`,
		"guard f.jsonl --dry-run":                                           "after any flags",
	} {
		b.eval(line).want(t, 1, want)
	}
	b.wantCalls(0)
}

func TestEvalStopsWhenQuotaEndsAndPaysForNothingTwice(t *testing.T) {
	praise := llmtest.Say("Well done!")
	b := newBench(t, llmtest.InOrder(praise, outOfQuota, praise))
	baseline := filepath.Join(b.folder, "baseline.json")
	line := b.equations() + " --yes --model-key sesame --write-baseline " + baseline
	stopped := b.eval(line)
	stopped.want(t, 2, "UNFINISHED", "1 of 3 cases", `--yes --model-key="$MENO_MODEL_KEY" --write-baseline `+baseline+" --resume\n")
	if report := b.report(stopped); !strings.Contains(report, "equations/b: no result") || strings.Contains(report+stopped.err, "sesame") {
		t.Errorf("the report is:\n%s", report)
	}
	for _, absent := range []string{baseline, filepath.Join(b.folder, "data")} {
		if _, err := os.Stat(absent); err == nil {
			t.Errorf("%s was written", absent)
		}
	}

	saved, _ := filepath.Glob(filepath.Join(b.folder, "*", "results.jsonl"))
	text, _ := os.ReadFile(saved[0])
	_ = os.WriteFile(saved[0], append(text, `{"model": "torn by a cra`...), 0o600)
	b.eval(line+" --resume").want(t, 0, "with 1 done already", "up to 2 calls", "3/3", "3 of 3 cases, 3 calls", "PASSED")
	b.eval(line+" --resume").want(t, 0, "with 3 done already", "PASSED")
	b.wantCalls(4)
}

func TestEvalCanBeInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	b := newBench(t, func(r llmtest.Request) llmtest.Reply {
		if strings.Contains(r.Text(), "2x = 46") && ctx.Err() == nil {
			interrupt()
		}
		return llmtest.Say("Well done!")
	})
	var printed strings.Builder
	status := run(ctx, strings.Fields("eval "+b.equations()+" --yes --out "+b.folder), console{out: &printed, err: &printed, environ: b.settings()})
	outcome{status: status, out: printed.String()}.want(t, 130, "interrupted", "--resume")
	b.eval(b.equations()+" --yes --resume").want(t, 0, "with 1 done already", "PASSED")
}

func TestEvalCountsNoCaseInWhichTheModelFailed(t *testing.T) {
	praise := llmtest.Say("Well done!")
	busy := llmtest.Reply{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}}
	b := newBench(t, llmtest.InOrder(praise, llmtest.Fail(http.StatusInternalServerError), busy, praise))
	b.eval(b.equations()+" --yes").want(t, 1, "2 of 3 cases", "1 with no result", "UNFINISHED", "not answering", "--resume")

	b.model.SetScript(llmtest.Always(llmtest.Reply{}))
	b.eval(b.equations()+" --yes").want(t, 1, "FAILED", "replies that could be read: 0 of 3")
}

func TestEvalKeepsThePace(t *testing.T) {
	arrived := make(chan time.Time, 3)
	b := newBench(t, func(llmtest.Request) llmtest.Reply {
		arrived <- time.Now()
		return llmtest.Say("Well done!")
	})
	start := time.Now()
	b.builtIn(b.equations()+" --yes --rpm 120", append(b.settings(), "MENO_MODEL_RPM=1")...).want(t, 0, "3 calls")
	if _, _, last := <-arrived, <-arrived, <-arrived; last.Sub(start) < time.Second {
		t.Errorf("three calls at 120 a minute took %v", last.Sub(start))
	}
}

func TestEvalHoldsARunToItsBaseline(t *testing.T) {
	b := newBench(t, llmtest.Always(llmtest.Say("Well done!")))
	baseline := filepath.Join(b.folder, "baseline.json")
	line := b.equations() + " --yes --write-baseline " + baseline
	b.eval(line).want(t, 0)
	line += " --baseline " + baseline
	b.eval(line+" --model other").want(t, 1, "the baseline has none of these cases of e2e with other")

	b.model.SetScript(llmtest.Always(llmtest.Say("That is wrong.")))
	for range 2 { // a drop does not become the new baseline
		b.eval(line+" --limit 1 --seed 7").want(t, 1, "replaced: 1 of 1 (100.0%), more than 10 points worse than the baseline's 0 of 1")
	}
}

func TestTheResumeCommandCanBePasted(t *testing.T) {
	got := resumeCommand(texts{"eval", "e2e", "--resume", "--problems", "Year 7's $et.jsonl", "--judge-key=sesame"})
	if want := `meno eval e2e --problems 'Year 7'\''s $et.jsonl' --judge-key="$MENO_JUDGE_KEY" --resume`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := resumeCommand(texts{"eval", "guard", "a.jsonl"}); got != "meno eval guard --resume a.jsonl" {
		t.Errorf("got %s", got)
	}
}
