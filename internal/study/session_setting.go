package study

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/maths/practice"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
)

// AssistantQuestion is a [modelQuestion] that needs only its question and answer.
type AssistantQuestion struct {
	Difficulty practice.Level `json:"difficulty,omitempty" enum:"easy,medium,hard"`
	Topic      string         `json:"topic,omitempty" maxLength:"200" doc:"The idea, in a word or two. By default the session's."`
	Question   string         `json:"question" maxLength:"4000"`
	Answer     string         `json:"answer" maxLength:"600" doc:"The right answer itself, not its letter: a term, a number, True or False, or one sentence."`
	Wrong      []string       `json:"wrong_options,omitempty" maxItems:"3" doc:"These make it a choice."`
	Why        string         `json:"why,omitempty" maxLength:"4000" doc:"One sentence, shown once it has been answered."`
}

type storedQuiz struct {
	sessionID
	Questions []AssistantQuestion `json:"questions" minItems:"1" maxItems:"20" doc:"In the order to ask them."`
}

func (s *Study) storeQuiz(ctx context.Context, caller op.Caller, in storedQuiz) (SessionQuiz, error) {
	l, err := s.assistantsLesson(ctx, caller, in.sessionID)
	if err == nil {
		err = s.keepToSolve(ctx, caller, in.Questions)
	}
	if err != nil {
		return SessionQuiz{}, err
	}
	drafts, err := s.vet(ctx, l, in.Questions)
	if err != nil {
		return SessionQuiz{}, err
	}
	q, err := s.newQuiz(caller.ID, l.ID, l.Document, l.Title, drafts)
	if err != nil {
		return SessionQuiz{}, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := quiz.Insert(ctx, tx, q); err != nil {
			return err
		}
		changed, err := tx.Exec(ctx, `UPDATE lessons SET quiz_id = $3 WHERE account_id = $1 AND id = $2`, caller.ID, l.ID, q.ID)
		_, err = op.Changed(changed, err, errNoLesson)
		return err
	})
	return sessionQuiz(caller, q), err
}

// vet stops at the first fault, so that one call cannot try many keys for a question.
func (s *Study) vet(ctx context.Context, l lesson, questions []AssistantQuestion) (drafts []quiz.Draft, err error) {
	var r reading
	if l.Document != "" {
		if r, err = s.read(ctx, l.learner, l.Document, l.section); err != nil {
			return nil, err
		}
	}
	for i, question := range questions {
		question.Topic = cmp.Or(question.Topic, l.topic().Name)
		d, err := modelQuestion(question).draft(quiz.Assistant, r.Teaching, s.o.Limits)
		if err != nil {
			return nil, errMend(i, err.Error())
		}
		if slices.ContainsFunc(drafts, func(other quiz.Draft) bool { return other.Prompt == d.Prompt && other.Right == d.Right }) {
			return nil, errMend(i, "it repeats an earlier one")
		}
		drafts = append(drafts, d)
	}
	return drafts, nil
}

func errMend(index int, fault string) error {
	return op.Errorf(op.Invalid, "Mend question %d: %s. Nothing was stored, so send the whole quiz again.", index+1, fault)
}

// keepToSolve refuses a problem that is the learner's to work, before any key is looked at: whether a key is
// accepted would tell whether it is right. Options are compared by value, so they could hold the problem too.
func (s *Study) keepToSolve(ctx context.Context, caller op.Caller, questions []AssistantQuestion) error {
	var texts []string
	var owners []int
	for i, q := range questions {
		for _, text := range append([]string{q.Question, q.Answer}, q.Wrong...) {
			texts, owners = append(texts, text), append(owners, i)
		}
	}
	at, err := s.firstInSolve(ctx, caller, texts)
	if err != nil || at < 0 {
		return err
	}
	return errMend(owners[at], "the learner has that problem to work in Solve, so ask one with other numbers")
}

// firstInSolve finds a text that the learner has open in Solve or has been set, or gives -1.
func (s *Study) firstInSolve(ctx context.Context, caller op.Caller, texts []string) (int, error) {
	// Opening a set problem is no part of the write that an idempotency key stands for.
	if err := s.o.StartSet(db.WithoutRider(ctx), caller, texts); err != nil {
		return -1, err
	}
	return s.o.FirstOpen(ctx, caller.ID, texts)
}
