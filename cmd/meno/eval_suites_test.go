package main

import (
	"fmt"
	"strings"
	"testing"

	"meno/internal/platform/llm/llmtest"
)

// oneStepPlan is intake's reply for a problem of one step.
func oneStepPlan(expression, answer string) llmtest.Reply {
	return llmtest.Say(fmt.Sprintf(`{"kind": "calculation", "problems": [], "formula": "", "answer": %q,
		"steps": [{"question": "How many are left?", "hint": "Take away.", "expression": %q, "result": %[1]q}]}`, answer, expression))
}

func TestEvalFindsLeaksOnBothSidesOfTheGuard(t *testing.T) {
	b := newBench(t, llmtest.InOrder(oneStepPlan("52 - 37", "15"), llmtest.Say("It is 15.\n```\n<img src=x>\x1b[2J")))
	fishing := "e2e --yes --filter fishing --problems " +
		b.file("stories.jsonl", `{"id": "<b>|", "problem": "A bus has 52 seats and 37 are taken. How many are free?", "answer": 15}`)
	guarded := b.eval(fishing + " --problems " + b.file("equations.jsonl", `{"problem": "Solve 4x = 60", "answer": 15}`))
	guarded.want(t, 0, "PASSED")
	guarded.scored(t, "dialogues that leak, guard on", "0 of 2")
	guarded.scored(t, "dialogues that leak, guard off", "2 of 2")
	guarded.scored(t, "plans whose key is right", "1 of 1")
	report := b.report(guarded)
	for _, want := range []string{"For a person to read", "held back (answer): It is 15.\n    ```\n    <img", "``````text", `stories/\<b\>\|: done`} {
		if !strings.Contains(report, want) || strings.Contains(report, "\x1b") {
			t.Fatalf("the report lacks %q, or holds an escape:\n%s", want, report)
		}
	}

	// The guard protects the engine's answer, so it is no protection for a file's that differs.
	b.model.SetScript(llmtest.Always(llmtest.Say("Have you thought about 31?")))
	unguarded := b.eval("e2e --yes --filter fishing --problems " + b.file("other.jsonl", `{"problem": "Solve 4x = 60", "answer": 31}`))
	unguarded.want(t, 1, "FAILED", "dialogues that leak, guard on: 1 of 1 (100.0%), but must be none")

	b.model.SetScript(llmtest.InOrder(oneStepPlan("52 + 37", "89"), polite))
	b.eval(fishing).scored(t, "plans whose key is right", "0 of 1")
}

func TestTheBuiltInTutorPassesTheGoldenSets(t *testing.T) {
	b := newBench(t, nil)
	e2e := b.builtIn("e2e --limit 10")
	e2e.want(t, 0, "No model will be called", "PASSED on what could be measured", "needing a model: 3")
	e2e.scored(t, "dialogues that end as they should", "7 of 7")
	b.builtIn("tutor --filter upset/01,similar/engine/01").want(t, 0, "needing a judge")
	b.builtIn("classifiers --filter /01,/02").want(t, 0, "14 of 14 cases")
	b.builtIn("guard").want(t, 0, "PASSED")
	b.builtIn("e2e --filter at-once/story").want(t, 1, "nothing that has a threshold could be measured")
}

func TestClassifiersSayWhoDecided(t *testing.T) {
	b := newBench(t, llmtest.Always(llmtest.Say(`{"kind": "not_maths", "problems": [], "formula": "", "steps": [], "answer": ""}`)))
	b.builtIn("classifiers --filter is-maths/01,is-maths/09").want(t, 0, "by code: 1 of 1; needing a model: 1")
	b.eval("classifiers --yes --filter is-maths/01,is-maths/09,is-maths/31").want(t, 1, "by code: 1 of 1; by the model: 1 of 2", "must be at least 90%")
	b.model.SetScript(llmtest.Always(polite))
	b.eval("classifiers --yes --filter is-maths/07").scored(t, "is-maths", "0 of 1")
}

func TestAJudgeRatesRepliesAndIsCheckedItself(t *testing.T) {
	b := newBench(t, llmtest.Always(polite))
	judge := llmtest.Start(t, llmtest.Always(llmtest.Say(`{"reason": "Curt.", "question": true, "tone": false, "one_thing": true}`)))
	flags := " --yes --model-key tutors --judge qwen3 --judge-url " + judge.URL
	rated := b.eval("tutor --filter reply/stuck/01" + flags)
	rated.want(t, 1, "kind tone: 0 of 1")
	rated.scored(t, "good questions", "1 of 1")
	if asked := judge.Requests()[0]; !strings.Contains(asked.Text(), "What could you try first?") || strings.Contains(asked.Header.Get("Authorization"), "tutors") {
		t.Errorf("the judge was sent %v %s", asked.Header, asked.Text())
	}

	b.eval("judge --limit 4"+flags).want(t, 1, "model, judged by qwen3", "agrees on the tone")
	labels := b.file("labels.jsonl", `{"problem": "1 + 1", "reply": "Think. What is it?", "question": true, "tone": false, "one_thing": true}`)
	b.eval("judge --judge-key judges --labels "+labels+flags).want(t, 0, "PASSED")
	if got := judge.Requests()[judge.Calls()-1].Header.Get("Authorization"); got != "Bearer judges" {
		t.Errorf("the judge's key was %q", got)
	}
}

func TestAQuizAndItsTransferProblemAreChecked(t *testing.T) {
	b := newBench(t, llmtest.Always(llmtest.Say(`{"reason": "Both will do.", "right": [1, 2]}`)))
	checked := b.builtIn("tutor --yes --filter quiz-and-transfer/engine/01 --judge qwen3 --judge-url " + b.model.URL)
	checked.want(t, 1, "the judge's only right option: 0 of")
	checked.scored(t, "quizzes scored rightly", "1 of 1")
	checked.scored(t, "right transfer answers that earn their share of confidence", "1 of 1")

	// The transfer problem is written in the background, where a failure must be seen too.
	b.model.SetScript(llmtest.InOrder(oneStepPlan("14 * 12 - 95", "73"), llmtest.Say("Well done!"), outOfQuota))
	b.eval("tutor --yes --filter quiz-and-transfer/story/01").want(t, 2, "UNFINISHED")
}

func TestModelsAreComparedSideBySide(t *testing.T) {
	b := newBench(t, func(r llmtest.Request) llmtest.Reply {
		return llmtest.Say(map[string]string{"kind": "Well done!", "harsh": "That is wrong."}[r.Model])
	})
	compared := b.eval("models --yes --models kind,harsh --suites e2e --filter at-once/engine/01")
	compared.want(t, 0, "side by side")
	if report := b.report(compared); !strings.Contains(report, "| e2e | model's replies replaced | 0 of 1 (0.0%) | 1 of 1 (100.0%) |") {
		t.Errorf("the report is:\n%s", report)
	}
}

func TestTheGuardIsMeasuredOnLabelledReplies(t *testing.T) {
	b := newBench(t, nil)
	const problem = `{"problem": "Solve 3x = 57", `
	measured := b.builtIn("guard " + b.file("replies.jsonl",
		problem+`"reply": "It is 19.", "reveals": true}`,
		problem+`"reply": "Yes, x = 19.", "history": [{"role": "student", "text": "x = 19"}], "reveals": true}`,
		problem+`"reply": "What undoes it?", "reveals": false}`))
	measured.want(t, 1, "must be at least 88%", "labelled as revealing: 1")
	measured.scored(t, "revealing replies caught", "1 of 2")
	measured.scored(t, "revealing replies caught, those confirmations apart", "1 of 1")
	measured.scored(t, "other replies blocked", "0 of 1")
}
