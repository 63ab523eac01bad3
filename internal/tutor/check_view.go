package tutor

import (
	"time"

	"meno/internal/quiz"
)

// Check is how far a learner has got with the questions that follow a solved problem.
type Check struct {
	ProblemID  string      `json:"problem_id"`
	Status     string      `json:"status" enum:"none,not_started,writing,unavailable,quiz,transfer,done" doc:"A problem has none until it is solved. While a model is writing, get it again shortly. One that is unavailable can be started again."`
	Note       string      `json:"note,omitempty" doc:"Why the questions or the transfer problem are missing, or are not a model's."`
	Quiz       *quiz.Sheet `json:"quiz,omitempty"`
	Transfer   *Transfer   `json:"transfer,omitempty" doc:"It appears once the quiz is finished, if there is one."`
	Confidence *float64    `json:"confidence,omitempty" doc:"From 0 to 1: the quiz's score, or 0.6 of that and 0.4 for a right transfer answer once one has been marked."`
	Flagged    bool        `json:"flagged" doc:"The quiz was not passed, so the problem is marked for a teacher."`
}

// Transfer is a problem like the solved one, to try once with no help. Its answer is never sent.
type Transfer struct {
	Status  string        `json:"status" enum:"writing,open,right,wrong,skipped"`
	Source  string        `json:"source,omitempty" enum:"engine,model" doc:"Who wrote it. The engine has recomputed a model's answer."`
	Problem *quiz.Wording `json:"problem,omitempty"`
	Given   *quiz.Wording `json:"given,omitempty" doc:"The answer that was marked."`
}

// TransferMark is what became of an answer to the transfer problem.
type TransferMark struct {
	Verdict string `json:"verdict" enum:"correct,valid,wrong,unreadable,unknown,talk" doc:"Only correct and wrong use up the one try."`
	Reply   string `json:"reply"`
	Check
}

// stage is a Check's status.
type stage string

const (
	stageNone        stage = "none"
	stageNotStarted  stage = "not_started"
	stageWriting     stage = "writing"
	stageUnavailable stage = "unavailable"
	stageQuiz        stage = "quiz"
	stageTransfer    stage = "transfer"
	stageDone        stage = "done"
)

// longestWriting keeps a learner from waiting for ever on a job that is held up or lost.
const longestWriting = 5 * time.Minute

func (c check) stage(now time.Time) stage {
	switch {
	case c.id == "":
		return stageNotStarted
	case c.quiz.ID == "" && c.note == "" && now.Sub(c.createdAt) < longestWriting:
		return stageWriting
	case c.quiz.ID == "":
		return stageUnavailable
	case !c.quiz.Score().Finished():
		return stageQuiz
	case c.transfer.isPending():
		return stageTransfer
	default:
		return stageDone
	}
}

func (t *Tutor) showCheck(p problem, c check) Check {
	if !p.hasCheck() {
		return Check{ProblemID: p.id, Status: string(stageNone)}
	}
	at := c.stage(t.now())
	shown := Check{ProblemID: p.id, Status: string(at), Note: c.note}
	if at == stageUnavailable && c.note == "" {
		shown.Note = noQuestionsFromModel
	}
	if c.quiz.ID == "" {
		return shown
	}
	if shown.Quiz = new(c.quiz.Sheet(t.limits)); shown.Quiz.Finished {
		shown.Confidence, shown.Flagged, shown.Transfer = new(c.confidence()), !shown.Quiz.Passed, t.showTransfer(c.transfer)
	}
	return shown
}

func (t *Tutor) showTransfer(own transfer) *Transfer {
	if own.status == "" {
		return nil
	}
	shown := &Transfer{Status: string(own.status)}
	if own.status != transferWriting && own.text != "" {
		shown.Source, shown.Problem = quiz.Source(own.model), new(quiz.Word(own.text, t.limits))
	}
	if own.given != "" {
		shown.Given = new(quiz.Word(own.given, t.limits))
	}
	return shown
}
