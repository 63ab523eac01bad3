package tutor

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"meno/internal/account"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// failedQuiz flags a problem that was solved but may not have been understood.
const failedQuiz lesson.Flag = "failed_quiz"

var errNoQuiz = op.Errorf(op.Conflict, "This problem has no questions to answer yet. Start its check first.")

// check is a row of checks, with its quiz. The zero value is one that has not been started.
type check struct {
	id        string
	quiz      quiz.Quiz
	note      string
	transfer  transfer
	createdAt time.Time
}

// transfer is the problem that a learner tries alone.
type transfer struct {
	status      transferStatus
	text, model string
	// key is nil for a problem that the engine works.
	key           *key.Key
	given, opened string
}

type checkAnswer struct {
	ID         string `path:"id" doc:"The problem's id."`
	QuestionID string `json:"question_id" maxLength:"64"`
	OptionID   string `json:"option_id" maxLength:"64" doc:"The option that the learner picked."`
}

// hasCheck reports whether a problem has ended in a method that Meno can stand by, and that the learner reached.
func (p problem) hasCheck() bool { return p.state.Earned() }

// problemAndCheck reads one of a learner's problems, and its check.
func (t *Tutor) problemAndCheck(ctx context.Context, owner, id string) (problem, check, error) {
	p, err := t.store.problem(ctx, owner, id)
	if err != nil {
		return p, check{}, err
	}
	c, err := readCheck(ctx, t.store, p)
	return p, c, err
}

func (t *Tutor) getCheck(ctx context.Context, caller op.Caller, in problemID) (Check, error) {
	p, c, err := t.problemAndCheck(ctx, caller.ID, in.ID)
	if err != nil {
		return Check{}, err
	}
	return t.showCheck(p, c), nil
}

// startCheck writes what the engine can at once, and leaves the rest to a model in the
// background. Nothing is written until it is asked for, so solving a problem costs no more.
func (t *Tutor) startCheck(ctx context.Context, caller op.Caller, in problemID) (Check, error) {
	p, old, err := t.problemAndCheck(ctx, caller.ID, in.ID)
	switch {
	case err != nil:
		return Check{}, err
	case !p.hasCheck():
		return Check{}, op.Errorf(op.Conflict, "The questions come once a problem is solved, and this one isn't.")
	case old.id != "" && old.stage(t.now()) != stageUnavailable:
		return t.showCheck(p, old), nil
	}
	c, err := t.draftCheck(p)
	if err != nil {
		return Check{}, err
	}
	return t.changeCheck(ctx, p, func(tx *db.Tx, current check) error {
		if current.id != old.id { // another request has started it
			return nil
		}
		if err := insertCheck(ctx, tx, p, c); err != nil {
			return err
		}
		return t.queueWriting(ctx, tx, p, c, account.Spender(caller))
	})
}

// draftCheck gives a check as far as the engine can write it.
func (t *Tutor) draftCheck(p problem) (check, error) {
	c, random := check{id: db.NewID(), createdAt: t.now()}, seeded(rand.Uint32())
	var written recap.Recap
	if p.key != nil {
		written = recap.OfKey(p.text, p.key, t.limits, random)
	} else if worked, err := solve.Read(p.text, t.limits); err == nil {
		written = recap.Of(worked, p.tags, t.limits, random)
	}
	c.transfer = transfer{text: written.Transfer, key: written.TransferKey}
	switch {
	case p.key != nil && !p.key.Argument && t.model.Connected():
		c.transfer.status = transferWriting
	case written.Transfer != "":
		c.transfer.status = transferOpen
	}
	if len(written.Questions) < recap.FewestQuestions {
		if !t.model.Connected() {
			c.note = noModelForQuestions
		}
		return c, nil
	}
	var err error
	if c.quiz, err = quiz.New(p.owner, p.id, written.Questions, t.limits, c.createdAt); err != nil {
		return check{}, fmt.Errorf("set a check's quiz: %w", err)
	}
	return c, nil
}

// changeCheck runs a change with the problem locked, so that changes happen one at a
// time and never to a problem that has been restated. It gives the check as it then stands.
func (t *Tutor) changeCheck(ctx context.Context, p problem, change func(tx *db.Tx, current check) error) (Check, error) {
	var c check
	err := t.store.Write(ctx, func(tx *db.Tx) (err error) {
		if err := lockProblem(ctx, tx, p); err != nil {
			return err
		}
		if c, err = readCheck(ctx, tx, p); err != nil {
			return err
		}
		if err := change(tx, c); err != nil {
			return err
		}
		c, err = readCheck(ctx, tx, p)
		return err
	})
	if err != nil {
		return Check{}, err
	}
	return t.showCheck(p, c), nil
}

func (t *Tutor) answerCheckQuestion(ctx context.Context, caller op.Caller, in checkAnswer) (Check, error) {
	p, err := t.store.problem(ctx, caller.ID, in.ID)
	if err != nil {
		return Check{}, err
	}
	return t.changeCheck(ctx, p, func(tx *db.Tx, c check) error {
		if c.quiz.ID == "" {
			return errNoQuiz
		}
		now := t.now()
		marked, counted, err := quiz.Mark(ctx, tx, quiz.Answer{Learner: p.owner, QuizID: c.quiz.ID, QuestionID: in.QuestionID, Response: quiz.Response{OptionID: in.OptionID}, At: now})
		score := marked.Score()
		if err != nil || !counted || !score.Finished() {
			return err
		}
		c.quiz = marked
		if !score.Passed() {
			err = raiseFlag(ctx, tx, p.id, failedQuiz, fmt.Sprintf("%d of %d questions on the method were right.", score.Right, score.Total), now)
		}
		return errors.Join(err, storeScore(ctx, tx, c, now))
	})
}

func (c check) confidence() float64 {
	verdicts := map[transferStatus]solve.Verdict{transferRight: solve.Correct, transferWrong: solve.Wrong}
	return recap.Confidence(c.quiz.Score().Share(), verdicts[c.transfer.status])
}
