package tutor

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// What a learner is told when a model's part is missing.
const (
	noModelForQuestions  = "Questions on this problem need an AI model, and none is connected."
	noQuestionsFromModel = "The AI model couldn't write good questions on this problem just now."
	noTransferFromModel  = "The AI model couldn't write another problem like this just now."
)

// checkWriting is the job in which a model writes what the engine could not. It is stored.
type checkWriting struct {
	CheckID     string `json:"check_id"`
	ProblemID   string `json:"problem_id"`
	Owner       string `json:"owner"`
	RemoteGuest bool   `json:"remote_guest"`
}

func (c check) wantsQuestions() bool { return c.quiz.ID == "" && c.note == "" }

func (t *Tutor) queueWriting(ctx context.Context, tx *db.Tx, p problem, c check, by llm.Spender) error {
	if !c.wantsQuestions() && c.transfer.status != transferWriting {
		return nil
	}
	return t.checkWriting.Queue(ctx, tx, checkWriting{CheckID: c.id, ProblemID: p.id, Owner: p.owner, RemoteGuest: by.RemoteGuest})
}

// writeCheck stores each part as soon as it has it. The model's client has already tried
// again, so a failed call is final, and the learner is not kept waiting for more tries.
func (t *Tutor) writeCheck(ctx context.Context, job checkWriting) error {
	p, c, err := t.problemAndCheck(ctx, job.Owner, job.ProblemID)
	by := llm.Spender{Account: job.Owner, RemoteGuest: job.RemoteGuest}
	if err == nil && c.id == job.CheckID && c.wantsQuestions() {
		err = t.writeQuestions(ctx, by, p, &c)
	}
	if err == nil && c.id == job.CheckID && c.quiz.ID != "" && c.transfer.status == transferWriting {
		err = t.writeTransfer(ctx, by, p, c.id)
	}
	if errors.Is(err, errNoProblem) || errors.Is(err, errChanged) {
		return nil
	}
	return err
}

func (t *Tutor) writeQuestions(ctx context.Context, by llm.Spender, p problem, c *check) error {
	var drafts []quiz.Draft
	model, err := askAbout(ctx, t, by, p, "quiz", "method_quiz", func(written recap.ModelQuiz) (err error) {
		drafts, err = written.Drafts(t.limits)
		return err
	})
	if err == nil {
		for i := range drafts {
			drafts[i].Model, drafts[i].Skill = model, p.tags.Skill
		}
		c.quiz, err = quiz.New(p.owner, p.id, drafts, t.limits, t.now())
	}
	if err != nil {
		t.log.DebugContext(ctx, "a check goes without questions", "error", err)
		c.note = noQuestionsFromModel
	}
	_, err = t.changeCheck(ctx, p, func(tx *db.Tx, current check) error {
		if current.id != c.id || !current.wantsQuestions() {
			return nil
		}
		return storeQuiz(ctx, tx, *c)
	})
	return err
}

func (t *Tutor) writeTransfer(ctx context.Context, by llm.Spender, p problem, checkID string) error {
	written, failure := t.writeSimilar(ctx, by, p, p.key.Answer)
	if written.status = transferOpen; failure != nil {
		t.log.DebugContext(ctx, "a check goes without a model's transfer problem", "error", failure)
	}
	_, err := t.changeCheck(ctx, p, func(tx *db.Tx, c check) error {
		switch {
		case c.id != checkID || c.transfer.status != transferWriting:
			return nil
		case failure == nil:
			c.transfer = written
		default:
			c.doWithoutTransfer(noTransferFromModel)
		}
		return storeTransfer(ctx, tx, c)
	})
	return err
}

// doWithoutTransfer falls back on the engine's retelling of the story, if it had one.
func (c *check) doWithoutTransfer(why string) {
	if c.transfer.status = transferOpen; c.transfer.text == "" {
		c.transfer.status, c.note = "", why
	}
}

// giveUpCheck lets a check go on with what it has.
func (t *Tutor) giveUpCheck(ctx context.Context, job checkWriting) error {
	p, err := t.store.problem(ctx, job.Owner, job.ProblemID)
	if err != nil {
		return err
	}
	_, err = t.changeCheck(ctx, p, func(tx *db.Tx, c check) error {
		switch {
		case c.id != job.CheckID:
			return nil
		case c.wantsQuestions():
			c.note = jobs.OwnFault
			return storeQuiz(ctx, tx, c)
		case c.quiz.ID == "" || c.transfer.status != transferWriting:
			return nil
		}
		c.doWithoutTransfer(jobs.OwnFault)
		return storeTransfer(ctx, tx, c)
	})
	return err
}

// askAbout has a model write something about a solved problem.
func askAbout[T any](ctx context.Context, t *Tutor, by llm.Spender, p problem, purpose, name string, vet func(T) error) (model string, err error) {
	const maxTokens = 1500
	asked := t.prompts.Fill(name, prompt.Values{"problem": p.text, "solution": t.solution(p)})
	_, reply, err := llm.Structured(ctx, t.model, asked.In(llm.Request{For: by, Background: true, Purpose: purpose, MaxTokens: maxTokens}), vet)
	return cmp.Or(reply.Model, t.model.Model()), err
}

// solution lists a solved problem's steps, one to a line, for the model that writes its check. No learner is shown them.
func (t *Tutor) solution(p problem) string {
	var lines []string
	if p.key != nil {
		for _, s := range p.key.Steps {
			result := s.Result
			if s.Expression != "" && !p.key.Argument {
				result = "$" + s.Expression + "$ gives $" + s.Result + "$."
			}
			lines = append(lines, strings.TrimSpace(s.Question+" "+result))
		}
	} else if worked, err := solve.Read(p.text, t.limits); err == nil {
		for _, s := range worked.Steps() {
			lines = append(lines, s.Action()+": "+step.Dollars(s.Before)+" becomes "+step.Dollars(s.After)+".")
		}
	}
	if most := 12; len(lines) > most {
		lines = append(lines[:most-1], "And so on, to the end. "+lines[len(lines)-1])
	}
	return lesson.Printable(strings.Join(lines, "\n"))
}
