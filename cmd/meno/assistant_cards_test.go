package main

import (
	"slices"
	"testing"

	"meno/internal/platform/db"
	"meno/internal/study"
)

func TestAnAssistantsCardsAndGradesEarnNoMastery(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		learner, token := s.learner.Client, grant(t, s.learner.Client, "study").Client
		a, id := assistant{ClientSession: learner.MCP(t)}, shelve(t, learner, "sky.md", skyNotes).ID
		wantEvidence := func(want ...string) {
			t.Helper()
			got, err := db.All(t.Context(), s.db, db.Column[string], `SELECT outcome FROM evidence WHERE account_id = $1 ORDER BY id`, s.learner.id)
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("the evidence is %v, want %v: %v", got, want, err)
			}
			s.exec(t, `DELETE FROM evidence`)
		}

		useTool[study.Deck](t, a, "save_flashcard", fields{"id": id, "front": "Which is it?", "back": "Linear equations"})
		a.session = useTool[study.Quiz](t, a, "quiz_flashcards", fields{"id": id}).ID
		useTool[study.SavedAnswer](t, a, "save_answer", fields{"number": 1, "answer": "Linear equations"})
		wantEvidence("reported_right")

		ask[study.Deck](t, token, "PATCH "+docs+id+"/flashcards", fields{"front": "And this?", "back": "Adding"})
		ask[study.Deck](t, learner, "PATCH "+docs+id+"/flashcards", fields{"front": "What has a tail?", "back": "Comet"})
		cards := ask[study.Deck](t, learner, "PATCH "+docs+id+"/flashcards", fields{"front": "What is rocky?", "back": "Asteroid"}).Cards
		for i, want := range (texts{"assistant", "assistant", "learner", "learner"}) {
			if cards[i].Source != want {
				t.Errorf("card %d is the %s's, want the %s's", i, cards[i].Source, want)
			}
		}
		expect(t, learner, "POST /api/v1/flashcards/"+cards[1].ID+"/reviews", fields{"grade": "good"}, 200)
		expect(t, token, "POST /api/v1/flashcards/"+cards[2].ID+"/reviews", fields{"grade": "again"}, 200)
		expect(t, learner, "POST /api/v1/flashcards/"+cards[3].ID+"/reviews", fields{"grade": "good"}, 200)
		wantEvidence("reported_right", "reported_wrong", "right")

		// A mixed deck's quiz is not the assistant's, even when one of its cards comes first.
		a.session = useTool[study.Quiz](t, a, "quiz_flashcards", fields{"id": id}).ID
		s.exec(t, `UPDATE quiz_questions SET model = 'assistant' WHERE id = $1`, ask[study.Quiz](t, learner, "GET /api/v1/quizzes/"+a.session, nil).Questions[0].ID)
		if got := useTool[study.SessionQuiz](t, a, "get_all_questions", nil).Questions; len(got) != 1 || got[0].Key != "" {
			t.Errorf("a mixed quiz gave %+v", got)
		}
	})
}

func TestWhatAnAssistantSaysAProgramPrintedEarnsNoMastery(t *testing.T) {
	t.Parallel()
	s := schoolOnSQLite(t)
	p := pairUp(t, grant(t, s.learner.Client, "teach").Client, tiles, fields{})
	p.save(t, solution)
	for _, want := range (texts{"reported_right", "right"}) {
		p.do(t, "POST /evaluations", fields{"program": "learner", "code": p.Code, "results": squared})
		got, err := db.All(t.Context(), s.db, db.Column[string], `SELECT DISTINCT outcome FROM evidence`)
		if err != nil || !slices.Equal(got, texts{want}) {
			t.Errorf("the evidence is %v, want %s: %v", got, want, err)
		}
		s.exec(t, `DELETE FROM evidence`)
		p.as = s.learner.Client // and then in the browser
	}
}
