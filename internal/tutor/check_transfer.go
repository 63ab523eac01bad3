package tutor

import (
	"context"
	"errors"
	"strings"

	"meno/internal/maths/solve"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/recap"
)

// transferStatus is stored. It is empty where there is no transfer problem.
type transferStatus string

const (
	transferWriting transferStatus = "writing"
	transferOpen    transferStatus = "open"
	transferRight   transferStatus = "right"
	transferWrong   transferStatus = "wrong"
	transferSkipped transferStatus = "skipped"
)

var errNoTransfer = op.Errorf(op.Conflict, "There is no problem to try on your own just now. It comes after the questions.")

// transferReplies tell nothing of the answer, and do not say whether unfinished working is true.
var transferReplies = map[solve.Verdict]string{
	solve.Correct:    "That's right, and you did it on your own.",
	solve.Wrong:      "That isn't the answer. We can work through it together if you like.",
	solve.Valid:      "That isn't a finished answer yet, so it doesn't count as your try. Keep going, then send just the final answer.",
	solve.Unreadable: "I couldn't read an answer in that, so it doesn't count as your try. Send just the final answer.",
	solve.Unknown:    "I can't tell whether that is right, so it doesn't count as your try. Write the final answer another way.",
}

type transferAnswer struct {
	ID   string `path:"id" doc:"The solved problem's id."`
	Text string `json:"text" limit:"message" doc:"The learner's final answer." example:"n = 5"`
}

func (own transfer) isPending() bool {
	return own.status == transferWriting || own.status == transferOpen
}

func (own transfer) answer() string {
	if own.key == nil {
		return ""
	}
	return own.key.Answer
}

// hasTransfer reports whether the learner has reached a transfer problem.
func (c check) hasTransfer() bool { return c.quiz.Score().Finished() && c.transfer.status != "" }

func (t *Tutor) answerTransfer(ctx context.Context, caller op.Caller, in transferAnswer) (TransferMark, error) {
	p, c, err := t.problemAndCheck(ctx, caller.ID, in.ID)
	if err != nil {
		return TransferMark{}, err
	}
	text := strings.TrimSpace(in.Text)
	switch concern := t.safety.Screen(ctx, caller, text); {
	case text == "":
		return TransferMark{}, op.Errorf(op.Invalid, "Type an answer first.")
	case concern != "":
		turn, err := t.careInTurn(ctx, p, text, "", concern)
		return TransferMark{Verdict: turn.Verdict, Reply: turn.Reply, Check: t.showCheck(p, c)}, err
	case !c.hasTransfer() || c.transfer.status == transferWriting:
		return TransferMark{}, errNoTransfer
	case c.transfer.status != transferOpen:
		return markedTransfer(t.showCheck(p, c))
	}
	verdict := recap.Mark(c.transfer.text, c.transfer.answer(), text, t.limits)
	status, counts := map[solve.Verdict]transferStatus{solve.Correct: transferRight, solve.Wrong: transferWrong}[verdict]
	if !counts {
		return TransferMark{Verdict: string(verdict), Reply: transferReplies[verdict], Check: t.showCheck(p, c)}, nil
	}
	shown, err := t.changeCheck(ctx, p, func(tx *db.Tx, current check) error {
		if current.id != c.id || current.transfer.status != transferOpen {
			return nil
		}
		current.transfer.status, current.transfer.given = status, text
		return t.storeTry(ctx, tx, p, current)
	})
	if err != nil {
		return TransferMark{}, err
	}
	return markedTransfer(shown)
}

// markedTransfer gives the mark on the try that counted, which may not be this request's.
func markedTransfer(shown Check) (TransferMark, error) {
	if shown.Transfer == nil {
		return TransferMark{}, errChanged
	}
	verdict, marked := map[transferStatus]solve.Verdict{transferRight: solve.Correct, transferWrong: solve.Wrong}[transferStatus(shown.Transfer.Status)]
	if !marked {
		return TransferMark{}, op.Errorf(op.Conflict, "That problem was skipped. You can still open it in Solve.")
	}
	return TransferMark{Verdict: string(verdict), Reply: transferReplies[verdict], Check: shown}, nil
}

func (t *Tutor) storeTry(ctx context.Context, tx *db.Tx, p problem, c check) error {
	now := t.now()
	if err := errors.Join(storeTransfer(ctx, tx, c), storeScore(ctx, tx, c, now)); err != nil || p.tags.Skill == "" {
		return err
	}
	return memory.Record(ctx, tx, memory.Evidence{
		Learner: p.owner, Kind: memory.Transfer, SourceID: p.id, Skill: p.tags.Skill, Outcome: string(c.transfer.status), At: now,
	})
}

func (t *Tutor) skipTransfer(ctx context.Context, caller op.Caller, in problemID) (Check, error) {
	p, err := t.store.problem(ctx, caller.ID, in.ID)
	if err != nil {
		return Check{}, err
	}
	return t.changeCheck(ctx, p, func(tx *db.Tx, c check) error {
		switch {
		case !c.quiz.Score().Finished():
			return errNoTransfer
		case !c.transfer.isPending():
			return nil
		}
		c.transfer.status = transferSkipped
		return errors.Join(storeTransfer(ctx, tx, c), storeScore(ctx, tx, c, t.now()))
	})
}

// openTransfer starts the transfer problem in Solve, once its one try is over. Asked again, it gives the same problem.
func (t *Tutor) openTransfer(ctx context.Context, caller op.Caller, in problemID) (Problem, error) {
	p, c, err := t.problemAndCheck(ctx, caller.ID, in.ID)
	switch {
	case err != nil:
		return Problem{}, err
	case !c.hasTransfer() || c.transfer.text == "":
		return Problem{}, errNoTransfer
	case c.transfer.isPending():
		return Problem{}, op.Errorf(op.Conflict, "Answer that problem or skip it first. Then we can work through it together.")
	}
	if shown, err := t.getProblem(ctx, caller, problemID{c.transfer.opened}); !errors.Is(err, errNoProblem) {
		return shown, err
	}
	opened, opening, err := t.transferAsProblem(p, c.transfer)
	if err != nil {
		return Problem{}, err
	}
	id := opened.id
	_, err = t.changeCheck(ctx, p, func(tx *db.Tx, current check) error {
		if current.transfer.opened != c.transfer.opened {
			id = current.transfer.opened
			return nil
		}
		current.transfer.opened = id
		return errors.Join(insertProblem(ctx, tx, opened, opening), storeTransfer(ctx, tx, current))
	})
	if err != nil {
		return Problem{}, err
	}
	return t.getProblem(ctx, caller, problemID{id})
}

func (t *Tutor) transferAsProblem(solved problem, own transfer) (problem, message, error) {
	if own.key == nil {
		return t.open(solved.owner, own.text)
	}
	opened, opening := t.newProblem(solved.owner, t.admitKeyed(own.text, own.key))
	return opened, opening, nil
}
