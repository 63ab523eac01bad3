package main

import (
	"fmt"
	"strings"
	"testing"

	"meno/internal/library"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/study"
	"meno/internal/tutor/photo"
)

// doom has each new job of a kind start as one during which Meno has died ten times.
func doom(t *testing.T, place dbtest.Place, kind string) (lift func()) {
	t.Helper()
	create := `CREATE TRIGGER doom AFTER INSERT ON river_job WHEN NEW.args ->> 'name' = '%s'
		BEGIN UPDATE river_job SET attempt = 10 WHERE id = NEW.id; END`
	drop := `DROP TRIGGER doom`
	if place.URL != "" {
		create = `CREATE FUNCTION doom() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.attempt = 10; RETURN NEW; END';
			CREATE TRIGGER doom BEFORE INSERT ON river_job FOR EACH ROW WHEN (NEW.args ->> 'name' = '%s') EXECUTE FUNCTION doom()`
		drop = `DROP FUNCTION doom CASCADE`
	}
	s := school{db: place.Open(t)}
	s.exec(t, fmt.Sprintf(create, kind))
	return func() { s.exec(t, drop) }
}

func wantOwnFault(t *testing.T, note string) {
	t.Helper()
	if !strings.Contains(note, jobs.OwnFault) {
		t.Errorf("the note is %q", note)
	}
}

// waiters each start a kind of job, and wait as a learner would.
var waiters = map[string]func(t *testing.T, learner optest.Client, place dbtest.Place, model *llmtest.Server){
	"read_document": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		if d := shelve(t, learner, "doomed.md", "Otters hold hands."); d.Status != library.Failed || !strings.Contains(d.Error, "Send the file again") {
			t.Errorf("got %+v", d)
		}
	},
	"read_scan": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		d := shelve(t, learner, "page.png", snapshot())
		if wantOwnFault(t, d.ScanNote); d.Status != library.Ready || len(d.Unread) != 1 {
			t.Errorf("got %+v", d)
		}
	},
	"refine_graph": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		id := mapped(t, learner, "field.md", zorbNotes)
		expect(t, learner, "POST "+docs+id+"/graph", nil, 202)
		wantOwnFault(t, graphOf(t, learner, id).Note)
	},
	"digest_part": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		at := docs + shelve(t, learner, "field.md", zorbNotes).ID + "/summary"
		made := ask[study.Summary](t, learner, "POST "+at, fields{"use_model": true})
		eventually(t, "the summary", func() bool {
			made = ask[study.Summary](t, learner, "GET "+at, nil)
			return made.Status == "ready"
		})
		wantOwnFault(t, made.Note)
	},
	"write_lesson": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		wantOwnFault(t, takeLesson(t, learner, fields{"topic": "Volcanoes"}).Note)
	},
	"comment_on_quiz": func(t *testing.T, learner optest.Client, place dbtest.Place, _ *llmtest.Server) {
		id := takeLesson(t, learner, fields{"topic": "Linear equations"}).QuizID
		sitQuiz(t, learner, place, id, 0)
		var q study.Quiz
		eventually(t, "the report card", func() bool {
			q = ask[study.Quiz](t, learner, "GET /api/v1/quizzes/"+id, nil)
			return !q.CommentAwaited
		})
		if q.Comment != nil || q.Report == nil {
			t.Errorf("got %+v", q)
		}
	},
	"write_check": func(t *testing.T, learner optest.Client, place dbtest.Place, model *llmtest.Server) {
		const said = "Both are twice something so the total is twice something"
		model.SetScript(byPrompt(map[string]string{"You prepare": proofPlan, "You judge": `{"quote":"` + said + `","finding":"sound","steps":1}`}))
		d := afterSolving(t, learner, place.Open(t), saying("Prove that the sum of two even numbers is always even."), said)
		d.check(t, "POST", "", "")
		wantOwnFault(t, d.written(t).Note)

		model.SetScript(byPrompt(map[string]string{"You prepare": pensPlan}))
		d = afterSolving(t, learner, d.db, saying("Pens cost 3 pounds each. Sam buys 4 pens. How much does Sam spend?"), "3 * 4 = 12")
		d.check(t, "POST", "", "")
		if c := d.sit(t, 3); c.Transfer == nil || c.Transfer.Source != "engine" {
			t.Errorf("the transfer problem is %+v", c.Transfer)
		}
	},
	"reread_photo": func(t *testing.T, learner optest.Client, _ dbtest.Place, model *llmtest.Server) {
		willSee(t, model, sees("1+1", 0.6), sees("1+12", 0.9))()
		if got := afterRereading[photo.Photo](t, learner, "/api/v1/photos/"+sendPhoto(t, learner).ID); got.Text != "1+1" {
			t.Errorf("got %+v", got)
		}
	},
	"open_paper_file": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		wantOwnFault(t, fmt.Sprint(submitText(t, learner, homework, zeldasScript).Faults))
	},
	"split_paper": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		wantOwnFault(t, submitText(t, learner, homework, zeldasScript).Error)
	},
	"pair_answers": func(t *testing.T, learner optest.Client, _ dbtest.Place, _ *llmtest.Server) {
		wantOwnFault(t, submitText(t, learner, homework, zeldasScript).Questions[0].Reason)
	},
}

func TestNobodyWaitsForEverOnAJobThatEndsTheProgram(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		for kind, wait := range waiters {
			t.Run(kind, func(t *testing.T) {
				defer doom(t, place, kind)()
				model.SetScript(llmtest.Always(llmtest.Say("Keep going.")))
				wait(t, m.guest(t), place, model)
			})
		}
	}, withEyes, "MENO_LIMITS=off")
}

func TestAGraphThatWasGivenUpCanBeDrawnAgain(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		learner, lift := m.guest(t), doom(t, m.place, "draw_graph")
		id := mapped(t, learner, "field.md", zorbNotes)
		expect(t, learner, "GET "+docs+id+"/graph", nil, 200, `"failed":true`, jobs.OwnFault)
		lift()
		expect(t, learner, "POST "+docs+id+"/graph", nil, 202)
		if p := graphOf(t, learner, id); p.Failed || p.Note != "" || p.Concepts == 0 {
			t.Errorf("got %+v", p)
		}
	})
}

func TestAScanEndsEvenIfItsLastStepIsWhatFails(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		model.SetScript(llmtest.Always(llmtest.Say(`{"text": "Otters hold hands."}`)))
		learner := m.guest(t)
		mapped(t, learner, "field.md", zorbNotes) // the first upload also stores the books that ship inside
		school{db: place.Open(t)}.exec(t, `ALTER TABLE graphs RENAME TO elsewhere`)
		wantOwnFault(t, shelve(t, learner, "page.png", snapshot()).ScanNote)
	}, withEyes)
}

func TestGivingUpLeavesFinishedWorkAlone(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		route := "GET " + gradings + submitText(t, s.learner.Client, homework, zeldasScript).ID
		before := expect(t, s.learner.Client, route, nil, 200).Body
		file := s.rows(t, `SELECT id, paper_id FROM paper_files WHERE grading_id IS NULL`, texts{"id", "paper_id"})[0]
		for kind, part := range (fields{"open_paper_file": file["id"], "split_paper": ""}) {
			s.exec(t, `INSERT INTO river_job (kind, args, attempt, max_attempts) VALUES ('meno', $1, 10, 11)`,
				body(fields{"name": kind, "args": fields{"paper": file["paper_id"], "part": part}}))
		}
		shelve(t, s.learner.Client, "wakes the queue.md", zorbNotes)
		eventually(t, "the jobs are done", func() bool { return count(t, s.place, "river_job") == 0 })
		if after := expect(t, s.learner.Client, route, nil, 200).Body; after != before {
			t.Errorf("%s became %s", before, after)
		}
	})
}
