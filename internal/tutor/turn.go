package tutor

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"

	"meno/internal/maths/solve"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

const verdictEvent = "verdict"

type turnText struct {
	ID   string `path:"id" doc:"The problem's id."`
	Text string `json:"text" limit:"message" doc:"A line of working, an answer to the tutor's question, or “I don't know”." example:"2x = 8"`

	PhotoID string `json:"photo_id,omitempty" doc:"The photo from upload_photo that this working was read from."`
}

// turn is one exchange: what was decided, and the rows that record it.
type turn struct {
	lesson      *lesson.Lesson
	move        lesson.Move
	problem     problem
	said, reply message
	hintBefore  int
	keyBefore   *key.Key
}

// takeTurn commits the engine's whole reply before it asks a model for anything,
// so whatever happens next, the learner has a verdict and a question.
func (t *Tutor) takeTurn(ctx context.Context, caller op.Caller, in turnText) (Turn, error) {
	p, err := t.store.problem(ctx, caller.ID, in.ID)
	if err != nil {
		return Turn{}, err
	}
	text := strings.TrimSpace(in.Text)
	switch concern := t.safety.Screen(ctx, caller, text); {
	case text == "":
		return Turn{}, op.Errorf(op.Invalid, "Type a line first.")
	case concern != "":
		return t.careInTurn(ctx, p, text, in.PhotoID, concern)
	}
	switch err := t.paused(ctx, caller.ID); {
	case err != nil:
		return Turn{}, err
	case p.state.Status == lesson.Choosing:
		return t.pick(ctx, caller, p, text, in.PhotoID)
	case p.state.Over():
		return t.afterwards(ctx, caller, p, text, in.PhotoID)
	}
	played, err := t.play(ctx, caller, p, text)
	if err != nil {
		return Turn{}, err
	}
	played.said.photoID = in.PhotoID
	if err := t.commit(ctx, &played); err != nil {
		return Turn{}, err
	}
	said, standing := t.showMessage(played.said), t.showStanding(played.problem.state)
	t.verdicts.WithLabelValues(said.Verdict).Inc()
	op.Emit(ctx, verdictEvent, Marked{Verdict: said.Verdict, Message: said, Standing: standing})

	return t.showTurn(played.problem, played.said, t.word(ctx, caller, played)), nil
}

// play decides a turn. It calls a model only for what code cannot decide: a step in words, or a key that is in doubt.
func (t *Tutor) play(ctx context.Context, caller op.Caller, p problem, text string) (turn, error) {
	l, err := lesson.Resume(p.text, p.key, p.state, t.limits)
	if err != nil {
		return turn{}, op.Errorf(op.Conflict, "I can't go on with this problem. %v", err)
	}
	model := &adviser{Tutor: t, ctx: ctx, by: askerOf(caller), problem: p.text}
	if t.model.Connected() {
		l.Adviser = model
	}
	// Seeded by the turn, so that a lesson can be replayed exactly.
	move := l.Take(text, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(p.id))), uint64(max(p.version, 0)))))
	played := turn{lesson: l, move: move, hintBefore: p.state.Hint, keyBefore: p.key}
	played.said, played.reply = t.exchange(&p, text, move.Verdict, move.Reply)
	played.said.progress, played.said.mistake, played.reply.hintLevel = move.Progress, move.Mistake, move.Hint
	if move.Judged {
		played.said.model = model.judge
	}
	p.state, p.key, p.basis = l.State, l.Key(), l.Basis()
	played.problem = p
	return played, nil
}

// exchange makes a turn's two messages, and moves p's version on past them.
func (t *Tutor) exchange(p *problem, text string, verdict solve.Verdict, answer string) (said, reply message) {
	p.version, p.updatedAt = p.version+2, t.now()
	return message{seq: p.version - 1, role: roleLearner, text: text, createdAt: p.updatedAt, verdict: string(verdict)},
		message{seq: p.version, role: roleTutor, text: answer, createdAt: p.updatedAt}
}

// commit stores the messages, the new state, the evidence and any problem that the turn opens, together.
func (t *Tutor) commit(ctx context.Context, played *turn) error {
	p, move := played.problem, played.move
	var opened problem
	var opening message
	if move.Opens != "" {
		var err error
		if opened, opening, err = t.open(p.owner, move.Opens); err != nil {
			return err
		}
		played.reply.easierID = opened.id
	}
	return t.store.Write(ctx, func(tx *db.Tx) error {
		if err := advanceProblem(ctx, tx, p, played.said, played.reply); err != nil {
			return err
		}
		if err := tiePhoto(ctx, tx, p, played.said); err != nil {
			return err
		}
		if move.AsksTeacher {
			return askTeacher(ctx, tx, p)
		}
		if move.Opens != "" {
			return insertProblem(ctx, tx, opened, opening)
		}
		if err := flagKey(ctx, tx, *played); err != nil {
			return err
		}
		if move.Outcome == "" || move.Skill == "" {
			return nil
		}
		return memory.Record(ctx, tx, memory.Evidence{
			Learner: p.owner, Kind: memory.Step, SourceID: p.id, Skill: move.Skill, Outcome: string(move.Outcome),
			Item: p.text + strings.Join(p.state.Lines, "\n") + played.said.text, HintLevel: played.hintBefore, Mistake: move.Mistake, At: p.updatedAt,
		})
	})
}

// flagKey tells a teacher of a key that a turn has put in doubt, and stores the one that replaced it.
func flagKey(ctx context.Context, tx *db.Tx, played turn) error {
	p := played.problem
	if played.move.Flag == "" {
		return nil
	}
	if p.key != played.keyBefore {
		if err := restateProblem(ctx, tx, p); err != nil {
			return err
		}
	}
	detail := fmt.Sprintf("The key's answer was %s. The learner's was %s.", played.keyBefore.Answer, cmp.Or(p.state.Route.Own, played.said.text))
	return raiseFlag(ctx, tx, p.id, played.move.Flag, detail, p.updatedAt)
}
