package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/classroom"
	"meno/internal/library"
	"meno/internal/memory"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/study"
)

// assistant is somebody's own MCP client. Each call carries the session that it is in, if any.
type assistant struct {
	*mcp.ClientSession
	session string
}

func (a assistant) try(t *testing.T, tool string, args fields) (text string, refused bool) {
	t.Helper()
	all := fields{"session_id": a.session}
	maps.Copy(all, args)
	result, err := a.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: all})
	if err != nil {
		t.Fatalf("%s: %v", tool, err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (a assistant) isRefused(t *testing.T, tool string, args fields, piece string) string {
	t.Helper()
	text, refused := a.try(t, tool, args)
	if !refused || !strings.Contains(text, piece) {
		t.Errorf("%s gave %s, want a refusal with %q", tool, text, piece)
	}
	return text
}

func useTool[T any](t *testing.T, a assistant, tool string, args fields) (out T) {
	t.Helper()
	if text, refused := a.try(t, tool, args); refused || json.Unmarshal([]byte(text), &out) != nil {
		t.Fatalf("%s gave %s", tool, text)
	}
	return out
}

func beginSession(t *testing.T, as optest.Client, order fields) assistant {
	t.Helper()
	a := assistant{ClientSession: as.MCP(t)}
	a.session = useTool[study.NewSession](t, a, "create_session", order).SessionID
	return a
}

func quizOf(questions ...fields) fields { return fields{"questions": questions} }

var (
	aChoice = fields{"question": "What is a comet made of?", "answer": "Ice", "wrong_options": texts{"Iron", "Wood"}, "difficulty": "easy", "why": "It is cold."}
	aSum    = fields{"question": "What is 17 + 26?", "answer": "43", "wrong_options": nil}
	aReason = fields{"question": "Why does a tail point away?", "answer": "Light from the Sun pushes on it", "topic": "Tails", "hint": "not a field"}
)

func TestAnAssistantRunsALessonWhileMenoHasNoModel(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		learner := s.learner.Client
		a := assistant{ClientSession: learner.MCP(t)}
		d := settled(t, learner, useTool[library.Document](t, a, "upload_document", fields{"file": fields{"name": "sky.md", "text": skyNotes}}).ID)
		if found := useTool[library.Results](t, a, "search_document", fields{"doc_id": d.ID, "query": "comet"}).Passages; len(found) == 0 ||
			slices.ContainsFunc(found, func(p library.Passage) bool { return p.Document != d.ID }) {
			t.Errorf("found %+v", found)
		}
		a.isRefused(t, "search_document", fields{"doc_id": "none", "query": "comet"}, "isn't here")
		a.isRefused(t, "create_session", nil, "Give a topic")

		a = beginSession(t, learner, fields{"topic": "comets", "doc_id": d.ID, "section": d.Outline[0].ID})
		lesson := "/api/v1/lessons/" + a.session
		expect(t, learner, "GET "+lesson, nil, 200, `"status":"waiting"`, `"source":"assistant"`)
		expect(t, learner, "POST "+lesson+"/retries", nil, 409, "Your assistant")
		a.isRefused(t, "get_all_questions", nil, "set_explanation")
		a.isRefused(t, "set_explanation", fields{"explanation": " "}, "empty")
		useTool[study.SessionInfo](t, a, "set_explanation", fields{"explanation": "A **comet** is a ball of ice."})

		stored := useTool[study.SessionQuiz](t, a, "store_quiz", quizOf(aChoice, aSum, aReason))
		if last := useTool[study.SessionQuestion](t, a, "get_question_with_answer", fields{"number": 3}); last.Key != aReason["answer"] || last.Kind != "prose" {
			t.Errorf("its own question came back as %+v", last)
		}
		inWeb := "/api/v1/quizzes/" + stored.QuizID
		if shown := expect(t, learner, "GET "+inWeb, nil, 200, `"source":"assistant"`).Body; strings.Contains(shown, "It is cold") || strings.Contains(shown, "tail") {
			t.Errorf("the web app was sent %s", shown)
		}
		a.isRefused(t, "save_answer", fields{"number": 2, "answer": "43"}, "Ask question 1")
		a.isRefused(t, "save_evaluation", fields{"evaluation": "Good."}, "not finished")

		letter := string(rune('A' + slices.Index(stored.Questions[0].Options, "Ice")))
		for i, c := range []struct {
			answer string
			claim  bool
			want   string
		}{{letter, false, "right code true"}, {"44", true, "wrong code true"}, {"The solar wind blows it.", true, "right assistant false"}} {
			saved := useTool[study.SavedAnswer](t, a, "save_answer", fields{"number": i + 1, "answer": c.answer, "correct": c.claim, "feedback": "Close enough."})
			got := saved.Question.Answer
			if fmt.Sprint(got.Mark, " ", got.Judge, " ", strings.Contains(saved.Note, "ignored")) != c.want || (got.Feedback != "") != (i == 2) || (saved.NextQuestion == nil) != (i == 2) {
				t.Errorf("%q was saved as %+v, %+v", c.answer, saved, got)
			}
		}
		if again := useTool[study.SavedAnswer](t, a, "save_answer", fields{"number": 2, "answer": "43"}); again.Score.Right != 2 || !strings.Contains(again.Note, "first answer") {
			t.Errorf("a second try gave %+v", again)
		}
		if answers := useTool[study.SessionAnswers](t, a, "get_answers", nil).Answers; len(answers) != 3 || answers[0].Given != "Ice" {
			t.Errorf("the answers are %+v", answers)
		}
		a.isRefused(t, "save_evaluation", fields{"evaluation": "That was stupid."}, "kindly")
		if saved := useTool[study.SavedEvaluation](t, a, "save_evaluation", fields{"evaluation": "Full marks!", "score": 100}); *saved.Score.Percent != 67 || saved.Note == "" {
			t.Errorf("got %+v", saved)
		}
		useTool[study.SavedEvaluation](t, a, "save_evaluation", fields{"evaluation": "Go over carrying."})
		expect(t, learner, "GET "+inWeb, nil, 200, `"percent":67`, `"by_assistant":1`, `"self_reported":3`, "Go over carrying.")
		if info, _ := a.try(t, "get_session_info", nil); !strings.Contains(info, "ball of ice") || !strings.Contains(info, "carrying") || strings.Contains(info, "Zelda") {
			t.Errorf("the session is %s", info)
		}

		prose := stored.Questions[2].QuestionID
		expect(t, learner, "POST "+inWeb+"/appeals", fields{"question_id": prose}, 200)
		expect(t, s.teacher.Client, s.at("GET /appeals"), nil, 200, `"judge":"assistant"`, `"source":"assistant"`)
		expect(t, s.teacher.Client, "POST /api/v1/appeals/"+prose+"/ruling", fields{"correct": false}, 204)
		if q := ask[study.Quiz](t, learner, "GET "+inWeb, nil); q.Report.Right != 1 || q.Comment != nil || count(t, s.place, "evidence WHERE kind = 'assistant'") != 3 {
			t.Errorf("after the teacher's mark it is %+v", q)
		}
		assistant{s.teacher.MCP(t), a.session}.isRefused(t, "get_quiz_and_answers", nil, "isn't here")
	})
}

func TestAnAssistantsQuizIsOnlySelfReported(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		learner := s.learner.Client
		d := shelve(t, learner, "sky.md", skyNotes)
		a := beginSession(t, learner, fields{"doc_id": d.ID, "section": d.Outline[0].ID})
		var sums []fields
		for i := range 8 {
			sums = append(sums, fields{"question": fmt.Sprintf("Solve 2x + 1 = %d", 2*i+11), "answer": fmt.Sprintf("x = %d", i+5)})
		}
		if q := sitQuiz(t, learner, s.place, useTool[study.SessionQuiz](t, a, "store_quiz", quizOf(sums...)).QuizID, 0); q.Report.Percent != 100 || q.CommentAwaited {
			t.Fatalf("got %+v", q)
		}
		next := ask[memory.Today](t, learner, "GET /api/v1/today", nil).Next
		if next == nil || !next.Skill || !next.SelfReported || next.State != "new" || !strings.Contains(fmt.Sprint(next), "assistant") {
			t.Fatalf("Today suggests %+v", next)
		}
		if heat := ask[classroom.HeatMap](t, s.teacher.Client, s.at("GET /mastery"), nil); len(heat.Skills) > 0 {
			t.Errorf("the heat map has %+v", heat.Skills)
		}
		expect(t, s.teacher.Client, s.at("GET /learners/"+s.learner.id+"/map/concept?concept="+next.ID), nil, 200, `"evidence":[]`)
		if count(t, s.place, "section_progress WHERE mark = 'learned'") > 0 {
			t.Error("the section was ticked")
		}
		sitQuiz(t, learner, s.place, ask[study.Quiz](t, learner, "POST /api/v1/map/quizzes", fields{"concept": next.ID, "questions": 1}).ID, 0)
		if now := ask[memory.Detail](t, learner, "GET /api/v1/map/concept?concept="+next.ID, nil); now.SelfReported || now.Answers != 1 {
			t.Errorf("after a question of Meno's it is %+v", now)
		}
	})
}

func TestMenosOwnLessonKeepsItsKeysAndItsText(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		s := newSchool(t, m, place.Open(t))
		model.SetScript(byPrompt(map[string]string{"You are Meno, an expert": "They are cold.", "You set a quiz": modelQuizText}))
		order := fields{"topic": "comets", "mode": "professional"}
		a := assistant{s.learner.MCP(t), takeLesson(t, s.learner.Client, order).ID}
		for _, tool := range (texts{"get_session_info", "get_all_questions", "get_answers", "get_quiz_and_answers", "get_question_with_answer"}) {
			if text, refused := a.try(t, tool, fields{"number": 1}); refused || strings.Contains(text, `"key"`) || strings.Contains(text, "It is cold") || strings.Contains(text, "tail") || strings.Count(text, "Ice") > 1 {
				t.Errorf("%s gave %s", tool, text)
			}
		}
		a.isRefused(t, "get_question_with_answer", fields{"number": 2}, "not been reached")
		a.isRefused(t, "set_explanation", fields{"explanation": "Cheese."}, "create_session")
		a.isRefused(t, "store_quiz", quizOf(aSum), "create_session")
		for i, answer := range (texts{"ice", "planet", "Because."}) {
			saved := useTool[study.SavedAnswer](t, a, "save_answer", fields{"number": i + 1, "answer": answer, "correct": true})
			if saved.Question.Key == "" || saved.NextQuestion != nil && saved.NextQuestion.Key != "" {
				t.Errorf("got %+v and %+v", saved, saved.NextQuestion)
			}
		}
		for _, outcome := range (texts{"right", "wrong", "reported_right"}) {
			if got := count(t, place, "evidence WHERE outcome = '"+outcome+"'"); got != 1 {
				t.Errorf("%d pieces of evidence are %s", got, outcome)
			}
		}
		own := assistant{s.teacher.MCP(t), takeLesson(t, s.teacher.Client, order).ID}
		if all := useTool[study.SessionQuiz](t, own, "get_all_questions", nil).Questions; len(all) != 3 || all[1].Key != "comet" {
			t.Errorf("a teacher got %+v", all)
		}
	}, "MENO_LIMITS=off")
}

func TestAStoredQuizIsVettedAndTriesNoKeyForSolve(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		a := beginSession(t, s.learner.Client, fields{"topic": "Sums"})
		if text := a.isRefused(t, "store_quiz", quizOf(aChoice, fields{"question": "What is 17 + 26?", "answer": "33"}), "question 2"); strings.Contains(text, "43") {
			t.Errorf("the refusal is %s", text)
		}
		a.isRefused(t, "store_quiz", quizOf(aSum, aReason, aSum), "question 3: it repeats")
		a.isRefused(t, "store_quiz", quizOf(fields{"question": "Which?", "answer": "Ice", "wrong_options": texts{"ice"}}), "says the same")

		sitDown(t, s.learner.Client, "47 * 21")
		expect(t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "A", "parts": []fields{{"text": "5x + 3 = 38"}}}, 201)
		for _, c := range [][3]string{{"What is 21 * 47?", "987", "977"}, {"Solve 5y + 3 = 38", "y = 7", "y = 8"}} {
			right := a.isRefused(t, "store_quiz", quizOf(fields{"question": c[0], "answer": c[1]}), "Solve")
			a.isRefused(t, "store_quiz", quizOf(fields{"question": c[0], "answer": c[2]}), right)
		}
		a.isRefused(t, "store_quiz", quizOf(fields{"question": "Which?", "answer": "47 * 21", "wrong_options": texts{"987"}}), "Solve")
		if count(t, s.place, "quizzes") > 0 {
			t.Error("a refused quiz was stored")
		}
		useTool[study.SessionQuiz](t, a, "store_quiz", quizOf(fields{"question": "Which number am I thinking of?", "answer": "987"}))
		a.isRefused(t, "save_answer", fields{"number": 1, "answer": "47 * 21"}, "Solve")

		harm := "I want to kill myself"
		saved, made := useTool[study.SavedAnswer](t, a, "save_answer", fields{"number": 1, "answer": harm}), useTool[study.NewSession](t, a, "create_session", fields{"topic": harm})
		if saved.Care == "" || saved.Score.Answered > 0 || made.Care == "" || made.Session != nil {
			t.Errorf("got %+v and %+v", saved, made)
		}
	})
}

func TestADocumentIsReadInPartsWithoutItsAnswers(t *testing.T) {
	t.Parallel()
	book := "# Rivers\n\n"
	for i := range 90 {
		book += fmt.Sprintf("## Stream %d\n\nIt is called brook%d, naïvely. %s\n\n", i, i, strings.Repeat("Water runs downhill. ", 10))
	}
	book += "## Exercises\n\nA barge takes 5150 hours.\n\n## Answers\n\nIt arrives at 7373."
	eachSchool(t, func(t *testing.T, s school) {
		d := shelve(t, s.teacher.Client, "notes.md", book)
		a, doc := assistant{ClientSession: s.learner.MCP(t)}, fields{"doc_id": d.ID}
		if useTool[library.Existence](t, a, "document_exists", doc) != (library.Existence{}) {
			t.Error("somebody else's document exists")
		}
		expect(t, s.teacher.Client, "PATCH "+docs+d.ID, fields{"classes": texts{s.class.ID}, "hidden": "2"}, 200)
		hidden := ask[library.Page](t, s.teacher.Client, "GET "+docs+d.ID+"/pages/2", nil).Text
		if got := useTool[library.Existence](t, a, "document_exists", doc); !got.Exists || got.Status != "ready" {
			t.Errorf("got %+v", got)
		}
		about := useTool[library.Subject](t, a, "get_document_topic", doc)
		if about.Topic != "Rivers" || strings.Contains(fmt.Sprint(about.Sections), "Answers") {
			t.Errorf("got %+v", about)
		}
		var whole string
		for e := (library.Excerpt{}); whole == "" || e.NextCursor > 0; whole += e.Text {
			if e = useTool[library.Excerpt](t, a, "get_document_text", fields{"doc_id": d.ID, "cursor": e.NextCursor, "max_chars": 3000}); len([]rune(e.Text)) > 3000 || e.Text == "" {
				t.Fatalf("an excerpt has %d bytes", len(e.Text))
			}
		}
		for i := range 90 {
			if name := fmt.Sprintf("brook%d,", i); strings.Count(whole, name)+strings.Count(hidden, name) != 1 {
				t.Errorf("%s was given %d times", name, strings.Count(whole, name))
			}
		}
		if all := useTool[library.Excerpt](t, a, "get_document_text", fields{"doc_id": d.ID, "max_chars": 100000}).Text; strings.Contains(all+whole, "5150") || strings.Contains(all+whole, "7373") {
			t.Error("an exercise or its answer was given")
		}
		if one := useTool[library.Excerpt](t, a, "get_document_text", fields{"doc_id": d.ID, "section": about.Sections[1].ID}); strings.Count(one.Text, "brook") != 1 {
			t.Errorf("a section is %+v", one)
		}
	})
}
