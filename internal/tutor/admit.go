package tutor

import (
	"context"
	"errors"
	"strings"

	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

// admission is a text once it is known what it is, with the lesson that it starts.
type admission struct {
	text    string
	kind    intake.Kind
	model   string // the one that read it, or empty for code
	lesson  *lesson.Lesson
	opening string
}

// asker is who a model call is for.
type asker struct {
	llm.Spender
	// background is set when nobody is waiting for it.
	background bool
}

// admit decides what a text is: by the engine, by a teacher's key, or failing those by one model call.
func (t *Tutor) admit(ctx context.Context, by asker, text string, given *key.Key) (admission, error) {
	if problems := intake.Split(text, t.limits); problems != nil && given == nil {
		return admitSeveral(text, problems), nil
	}
	text = intake.Unnumbered(text, t.limits)
	builtIn, err := t.admitByEngine(text)
	if err == nil && builtIn.lesson.Worked() != nil {
		return builtIn, nil // a key is not held against the engine's answer, or sending keys would find it
	}
	if given != nil {
		return t.admitKeyed(text, given), nil
	}
	refusal := intake.Refusal(text, t.limits)
	if !intake.NeedsReading(text, &refusal, t.limits) {
		return builtIn, err
	}
	read, model, readErr := t.read(ctx, by, text, false)
	t.intakes.WithLabelValues(intakeOutcome(read, readErr)).Inc()
	if readErr != nil {
		t.log.DebugContext(ctx, "a problem goes on without a plan", "error", readErr)
		builtIn.opening = withoutModel(builtIn, refusal, readErr)
		return builtIn, err
	}
	a := admission{text: text, kind: read.Kind}
	switch {
	case read.Key != nil:
		a = t.admitKeyed(text, read.Key)
	case read.Kind == intake.Several:
		a = admitSeveral(text, read.Problems)
	case refusal.Reason == solve.Story && read.Kind != intake.NotMaths:
		// The model may be mistaken, so the learner is warned and may still try.
		_, warning := lesson.Decline(read.Kind)
		a.lesson, a.opening = builtIn.lesson, warning+"\nIf you are sure of it, we can go on. "+builtIn.opening
	default:
		a.lesson, a.opening = lesson.Decline(read.Kind)
	}
	a.model = model
	return a, nil
}

func (t *Tutor) admitByEngine(text string) (admission, error) {
	l, opening, err := lesson.Start(text, t.limits)
	if err != nil {
		return admission{}, op.Errorf(op.Invalid, "%v", err)
	}
	a := admission{text: text, kind: intake.Calculation, lesson: l, opening: opening}
	if l.Status == lesson.Unsupported {
		a.kind = map[solve.Reason]intake.Kind{solve.NoMaths: intake.NotMaths, solve.Settled: intake.Incomplete}[intake.Refusal(text, t.limits).Reason]
	}
	return a, nil
}

func (t *Tutor) admitKeyed(text string, k *key.Key) admission {
	a := admission{text: text, kind: intake.Calculation}
	if k.Argument {
		a.kind = intake.Argument
	}
	a.lesson, a.opening = lesson.StartKeyed(text, k, t.limits)
	return a
}

func admitSeveral(text string, problems []string) admission {
	a := admission{text: text, kind: intake.Several}
	a.lesson, a.opening = lesson.StartChoosing(problems)
	return a
}

// admitChoice admits one of several problems, and keeps the list for later.
func (t *Tutor) admitChoice(ctx context.Context, by asker, choices []string, index int) (admission, error) {
	a, err := t.admit(ctx, by, choices[index], nil)
	if err == nil && a.kind != intake.Several {
		a.lesson.Choices, a.lesson.Picked = choices, index+1
	}
	return a, err
}

// withoutModel is the built-in opening, with why a model did not help.
func withoutModel(builtIn admission, refusal solve.RefusalError, err error) string {
	switch {
	case errors.Is(err, llm.ErrNotConnected) && refusal.Reason == solve.Story:
		return builtIn.opening
	case errors.Is(err, llm.ErrNotConnected):
		return builtIn.opening + " Other maths, such as a proof, needs an AI model, and none is connected."
	}
	why := "The AI model isn't answering just now, so I am on my own."
	if errors.Is(err, llm.ErrBadReply) {
		why = "The AI model's plan for this didn't add up, so I won't use it."
	} else if errors.Is(err, llm.ErrCapped) || errors.Is(err, llm.ErrQuota) {
		why = "The AI model has been used up for now, so I am on my own."
	}
	return why + " " + builtIn.opening
}

func intakeOutcome(read intake.Result, err error) string {
	switch {
	case errors.Is(err, llm.ErrNotConnected):
		return "no_model"
	case errors.Is(err, llm.ErrBadReply):
		return "did_not_add_up"
	case err != nil:
		return "failed"
	default:
		return string(read.Kind)
	}
}

// newProblem makes the rows of an admitted problem, and stores nothing.
func (t *Tutor) newProblem(owner string, a admission) (problem, message) {
	now := t.now()
	p := problem{id: db.NewID(), owner: owner, version: 1, createdAt: now, updatedAt: now}
	t.become(&p, a)
	return p, message{seq: p.version, role: roleTutor, text: a.opening, createdAt: now}
}

// become gives a problem an admission's text, tags, key and state.
func (t *Tutor) become(p *problem, a admission) {
	l := a.lesson
	p.text, p.task, p.tags, p.state, p.key, p.basis = a.text, l.Task(), l.Tags(), l.State, l.Key(), l.Basis()
	p.intake, p.intakeModel = a.kind, a.model
	if rater := t.rater.Load(); rater != nil && p.tags.Category != "" {
		p.tags.Difficulty = rater.Rate(l.Features())
	}
}

// open makes a problem that the engine wrote itself, and stores nothing.
func (t *Tutor) open(owner, text string) (problem, message, error) {
	a, err := t.admitByEngine(strings.TrimSpace(text))
	if err != nil {
		return problem{}, message{}, err
	}
	p, opening := t.newProblem(owner, a)
	return p, opening, nil
}
