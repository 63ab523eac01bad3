package main

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/library"
	"meno/internal/memory"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/study"
)

const (
	commenting = "You write a tutor's comment"
	// mostRounds is four of tools, and one in which the model must answer.
	mostRounds = 5
)

// prompted lists the requests whose prompt starts so.
func prompted(model *llmtest.Server, start string) []llmtest.Request {
	return slices.DeleteFunc(model.Requests(), func(r llmtest.Request) bool { return !strings.HasPrefix(r.Text(), start) })
}

// withoutTools refuses them as Ollama does.
func withoutTools(reply string) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		if bytes.Contains(r.Body, []byte(`"tools":`)) {
			return llmtest.Reply{Status: http.StatusBadRequest, Message: "stand-in does not support tools"}
		}
		return llmtest.Say(reply)
	}
}

func commented(t *testing.T, as optest.Client, id string) (q study.Quiz) {
	t.Helper()
	eventually(t, "the comment", func() bool {
		q = ask[study.Quiz](t, as, "GET /api/v1/quizzes/"+id, nil)
		return !q.CommentAwaited
	})
	return q
}

func TestTheModelCommentsOnAReportCard(t *testing.T) {
	t.Parallel()
	const kind = "You know most of these terms. Go over the last again."
	const quizTool = "get_quiz_and_answers"
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		s := newSchool(t, m, place.Open(t))
		learner := s.learner.Client
		at := docs + shelve(t, learner, "sky.md", skyNotes).ID
		expect(t, learner, "POST "+at+"/flashcards", nil, 200)
		reads := func(then string) llmtest.Script {
			return llmtest.InOrder(callsTool(quizTool, fields{"session_id": "another"}), llmtest.Say(then))
		}
		for _, c := range []struct {
			name   string
			script llmtest.Script
			calls  int
			want   string
		}{
			{"calls the tool", reads(kind), 2, kind},
			{"does not call it", llmtest.InOrder(llmtest.Say("Made up."), llmtest.Say(kind)), 2, kind},
			{"never stops calling it", llmtest.Always(callsTool(quizTool, nil)), mostRounds + 1, ""},
			{"gives another score", reads("A perfect score!"), 2, ""},
			{"is unkind", reads("That was lazy."), 2, ""},
			{"has no tools", withoutTools(kind), 3, kind},
		} {
			model.SetScript(c.script)
			before := model.Calls()
			q := commented(t, learner, sitQuiz(t, learner, place, ask[study.Quiz](t, learner, "POST "+at+"/quizzes", fields{"form": "blank"}).ID, 1).ID)
			if (q.Comment != nil) != (c.want != "") || q.Comment != nil && (q.Comment.Text != c.want || q.Comment.Source != "model") || q.Report.Right != q.Total-1 {
				t.Errorf("a model that %s left %+v", c.name, q.Comment)
			}
			sent := model.Requests()[before:]
			last := string(sent[len(sent)-1].Body)
			if len(sent) != c.calls || strings.Contains(sent[0].Text(), "Mark: wrong") || !strings.Contains(last, "Mark: wrong") ||
				strings.Contains(last, "Zelda") || strings.Contains(last, s.learner.id) || strings.Contains(last, q.ID) {
				t.Errorf("a model that %s had %d calls, the last being %s", c.name, len(sent), last)
			}
		}
	}, "MENO_LIMITS=off")
}

func TestACardNeverWaitsForItsComment(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner := m.guest(t)
		l := takeLesson(t, learner, fields{"topic": "Adding"})
		release := make(chan struct{})
		model.SetScript(func(llmtest.Request) llmtest.Reply {
			select {
			case <-release:
			case <-time.After(time.Minute):
			}
			return llmtest.Say("You add with care.")
		})
		sit := func() study.Quiz {
			q := sitQuiz(t, learner, place, l.QuizID, 0)
			expect(t, learner, "POST /api/v1/lessons/"+l.ID+"/retries", nil, 200)
			eventually(t, "a new quiz", func() bool {
				l = ask[study.Lesson](t, learner, "GET /api/v1/lessons/"+l.ID, nil)
				return l.QuizID != ""
			})
			return q
		}
		first := sit()
		if first.Report.Percent != 100 || !first.CommentAwaited || first.Comment != nil {
			t.Errorf("the card is %+v", first)
		}
		eventually(t, "the model's call", func() bool { return len(prompted(model, commenting)) == 1 })
		useTool[study.SavedEvaluation](t, assistant{learner.MCP(t), first.ID}, "save_evaluation", fields{"evaluation": "Mine."})
		close(release)
		if got := commented(t, learner, sit().ID).Comment; got == nil || got.Source != "model" {
			t.Errorf("the second quiz has %+v", got)
		}
		if got := commented(t, learner, first.ID).Comment; got.Text != "Mine." || got.Source != "assistant" {
			t.Errorf("the assistant's comment became %+v", got)
		}
	}, "MENO_LIMITS=off")
}

func TestAChatsToolsAreCappedAndNotNeeded(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, _ dbtest.Place) {
		c := &chatter{Client: m.guest(t)}
		shelve(t, c.Client, "sky.md", skyNotes)
		model.SetScript(llmtest.Always(llmtest.Say("A comet is a lump of ice [p. 1].")))
		c.say(t, "Tell me about the comet, my favourite")
		for _, tool := range (texts{library.SearchTool, memory.FullTool}) {
			model.SetScript(llmtest.Always(callsTool(tool, fields{"q": "comet"})))
			before := model.Calls()
			if got := c.say(t, "What is a comet?", "lump of ice"); got.Source != "built_in" || model.Calls()-before != mostRounds {
				t.Errorf("calling %s for ever took %d calls, and gave %+v", tool, model.Calls()-before, got)
			}
			sent := model.Requests()[model.Calls()-1].Messages
			if result := sent[len(sent)-1]; result.Role != "tool" || !strings.Contains(result.Text, "lump of ice") {
				t.Errorf("%s gave %+v", tool, result)
			}
		}
		model.SetScript(withoutTools("It grows a tail [p. 1]."))
		got := c.say(t, "What does a comet grow?")
		sent := model.Requests()[model.Calls()-1].Messages
		if asked := sent[len(sent)-1].Text; got.Source != "model" || !strings.Contains(asked, "<passage") || !strings.Contains(asked, "my favourite") {
			t.Errorf("a model with no tools was sent %s, and gave %+v", asked, got)
		}
	}, "MENO_LIMITS=off")
}
