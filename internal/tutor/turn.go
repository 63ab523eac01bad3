package tutor

import (
	"context"
	"hash/crc32"
	"math/rand/v2"
	"strings"

	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/lesson"
)

const verdictEvent = "verdict"

type turnText struct {
	ID   string `path:"id" doc:"The problem's id."`
	Text string `json:"text" limit:"message" doc:"A line of working, an answer to the tutor's question, or “I don't know”." example:"2x = 8"`
}

// turn is one exchange: what was decided, and the rows that record it.
type turn struct {
	lesson      *lesson.Lesson
	move        lesson.Move
	problem     problem
	said, reply message
	hintBefore  int
}

// takeTurn commits the engine's whole reply before it asks a model for anything,
// so whatever happens next, the learner has a verdict and a question.
func (t *Tutor) takeTurn(ctx context.Context, caller op.Caller, in turnText) (Turn, error) {
	p, err := t.store.problem(ctx, caller.ID, in.ID)
	if err != nil {
		return Turn{}, err
	}
	played, err := t.play(p, strings.TrimSpace(in.Text))
	if err != nil {
		return Turn{}, err
	}
	if err := t.commit(ctx, &played); err != nil {
		return Turn{}, err
	}
	said, standing := t.showMessage(played.said), t.showStanding(played.problem.state)
	t.verdicts.WithLabelValues(said.Verdict).Inc()
	op.Emit(ctx, verdictEvent, Marked{Verdict: said.Verdict, Message: said, Standing: standing})

	reply := t.showMessage(t.word(ctx, caller, played))
	return Turn{Verdict: said.Verdict, Reply: reply.Text, Standing: standing, Messages: []Message{said, reply}}, nil
}

func (t *Tutor) play(p problem, text string) (turn, error) {
	switch {
	case text == "":
		return turn{}, op.Errorf(op.Invalid, "Type a line first.")
	case p.state.Over():
		return turn{}, op.Errorf(op.Conflict, "There is nothing more to do on this problem. Start a new one.")
	}
	l, err := lesson.Resume(p.text, p.state, t.limits)
	if err != nil {
		return turn{}, op.Errorf(op.Conflict, "I can't go on with this problem. %v", err)
	}
	// Seeded by the turn, so that a lesson can be replayed exactly.
	move := l.Take(text, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(p.id))), uint64(max(p.version, 0)))))
	now := t.now()
	played := turn{
		lesson: l, move: move, hintBefore: p.state.Hint,
		said: message{
			seq: p.version + 1, role: roleLearner, text: text, createdAt: now,
			verdict: string(move.Verdict), progress: move.Progress, mistake: move.Mistake,
		},
		reply: message{seq: p.version + 2, role: roleTutor, text: move.Reply, createdAt: now, hintLevel: move.Hint},
	}
	p.state, p.version, p.updatedAt = l.State, played.reply.seq, now
	played.problem = p
	return played, nil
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
		if move.Opens != "" {
			return insertProblem(ctx, tx, opened, opening)
		}
		if move.Outcome == "" || move.Skill == "" {
			return nil
		}
		return memory.Record(ctx, tx, memory.Evidence{
			Learner: p.owner, Kind: memory.Step, SourceID: p.id, Skill: move.Skill, Outcome: string(move.Outcome),
			HintLevel: played.hintBefore, Mistake: move.Mistake, At: p.updatedAt,
		})
	})
}
