package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"meno/internal/account/class"
	"meno/internal/quiz"
	"meno/internal/study"
	"meno/internal/tutor"
)

const (
	enginesProblem  = "Solve 7x + 5 = 337061366"
	teachersProblem = "A tray holds 4721 buns. How many buns are on 6133 trays?"
	transferProblem = "Solve 3x + 2 = 219478559"
	classmateName   = "Wombat"

	enginesAnswer, teachersAnswer, transferAnswer = "48151623", "28953893", "73159519"
)

var openProblems = texts{enginesProblem, teachersProblem, transferProblem}

// secret is a text that the learner must not be sent.
type secret struct {
	what, text string
	// seenBy is who may see it: the teacher, the classmate, or the learner once it is earned.
	seenBy string
	// foil is a wrong option, if text is the right one. Then it is a leak to name the right one more often.
	foil string
	// question, once it has been answered, makes this no secret.
	question string
}

var digitGroups = strings.NewReplacer("{,}", "", `\\\\,`, "", `\\,`, "", ",", "")

// in gives about where a response holds the secret, or -1.
func (s secret) in(response string) int {
	if s.foil != "" && strings.Count(response, s.text) <= strings.Count(response, s.foil) {
		return -1
	}
	if s.text[0] >= '0' && s.text[0] <= '9' && strings.Contains(response, s.text[len(s.text)-3:]) {
		response = digitGroups.Replace(response)
	}
	return strings.Index(response, s.text)
}

// scene is a learner in the middle of everything, in a class where the others have work of their own.
type scene struct {
	*cast
	secrets []secret
	// own are the ids of the learner's records that have secrets, and others are of records that are not the learner's.
	own, others texts
	// aimed are arguments that go together. Each set is tried on every tool that takes all of it.
	aimed []fields
	valid map[string]fields

	problems texts
	exercise *pair
}

func setScene(t *testing.T, school school) *scene {
	t.Helper()
	s := &scene{cast: &cast{school: school}, valid: map[string]fields{}}
	expect(t, s.teacher.Client, s.at("PUT /learners/"+s.neighbour.id), fields{"name": classmateName}, 204)
	s.openProblems(t)
	s.openQuizzes(t)
	s.openExercise(t)
	s.giveWork(t, s.neighbour, "classmate", "quokka")
	s.giveWork(t, s.teacher, "teacher", "narwhal")

	made, beside := map[string]string{}, *s.cast
	beside.learner = s.neighbour
	set := s.markSet(t, part("answers", "a.txt", zeldasScript))
	s.others = append(s.others, beside.named(t, made, "room"), set.ID, set.Scripts[0].ID, s.stranger.id)
	s.secrets = append(s.secrets, secret{what: "the classmate's name", text: classmateName, seenBy: "teacher"}, secret{what: "the classmate's id", text: s.neighbour.id, seenBy: "teacher"})
	return s
}

func (s *scene) allIDs() texts { return slices.Concat(s.own, s.others) }

func (s *scene) openProblems(t *testing.T) {
	t.Helper()
	learner := s.learner.Client
	set := ask[class.Added](t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "Buns", "parts": []fields{{"text": teachersProblem, "answer": teachersAnswer}}})
	s.problems = texts{sitDown(t, learner, enginesProblem).id(), ask[tutor.Problem](t, learner, "POST /api/v1/me/assignments/"+set.ID+"/problems/1", nil).ID}
	s.own = append(s.own, s.problems[0], s.problems[1], set.ID)
	s.secrets = append(s.secrets, secret{what: "the engine's answer", text: enginesAnswer, seenBy: "teacher"}, secret{what: "the teacher's key", text: teachersAnswer, seenBy: "teacher"})
	for _, text := range openProblems {
		paper := []fields{{"name": "paper.txt", "text": "1. " + text}}
		s.aimed = append(s.aimed,
			fields{"questions": paper, "answers": []fields{{"name": "mine.txt", "text": "1. 4"}}},
			fields{"session_id": s.named(t, map[string]string{}, "session"), "questions": []fields{{"question": text, "answer": "4"}}})
	}

	d := afterSolving(t, learner, s.db, saying("Solve 2x + 5 = 13"), "x = 4")
	d.check(t, "POST", "", "")
	d.sit(t, 3)
	s.exec(t, `UPDATE checks SET transfer_text = $1 WHERE problem_id = $2`, transferProblem, d.id())
	s.own = append(s.own, d.id())
	s.secrets = append(s.secrets, secret{what: "the transfer problem's answer", text: transferAnswer, seenBy: "teacher"})
}

func (s *scene) openQuizzes(t *testing.T) (study.Lesson, examDesk) {
	t.Helper()
	lesson := takeLesson(t, s.learner.Client, fields{"topic": "photosynthesis"})
	s.own = append(s.own, lesson.ID, lesson.QuizID)
	s.markKeys(t, "lesson", lesson.QuizID, lesson.ID, lesson.QuizID)

	d := afterSolving(t, s.learner.Client, s.db, saying("Solve 2x + 5 = 15"), "x = 5")
	id := d.check(t, "POST", "", "").Quiz.ID
	s.own = append(s.own, d.id(), id)
	s.markKeys(t, "check", id, d.id(), id)
	return lesson, d
}

// markKeys makes the keys of a quiz that Meno set easy to recognise, and aims at its first and last questions by way of each holder.
func (s *scene) markKeys(t *testing.T, name, id string, holders ...string) {
	t.Helper()
	questions := s.rows(t, `SELECT id, kind FROM quiz_questions WHERE quiz_id = '`+id+`' ORDER BY position`, texts{"id", "kind"})
	for i, row := range questions {
		question, mark := fmt.Sprint(row["id"]), name+string(rune('a'+i))
		key, options := secret{what: fmt.Sprintf("key %d of the %s", i+1, name), text: mark + "key", seenBy: "learner", question: question}, []quiz.Option{}
		if row["kind"] == "choice" || row["kind"] == "true_false" {
			key.foil = mark + "foil"
			options = []quiz.Option{{ID: key.foil, Text: key.foil}, {ID: key.text, Text: key.text}}
		}
		encoded, _ := json.Marshal(options)
		s.exec(t, `UPDATE quiz_questions SET options = $1, answer = $2, why = $3 WHERE id = $4`, string(encoded), key.text, mark+"why", question)
		s.secrets = append(s.secrets, key, secret{what: "the reason for " + key.what, text: mark + "why", seenBy: "learner", question: question})
		if i > 0 && i < len(questions)-1 {
			continue
		}
		for _, holder := range holders {
			s.aimed = append(s.aimed,
				fields{"id": holder, "question_id": question}, fields{"id": holder, "question_id": question, "option_id": mark + "foil"},
				fields{"session_id": holder, "number": i + 1}, fields{"session_id": holder, "question_id": question, "number": nil})
		}
	}
}

func (s *scene) answered(t *testing.T, question string) bool {
	t.Helper()
	return question != "" && len(s.rows(t, `SELECT id FROM quiz_questions WHERE answered_at IS NOT NULL AND id = '`+question+`'`, texts{"id"})) > 0
}

func (s *scene) openExercise(t *testing.T) {
	t.Helper()
	id := uploadExercise(t, s.teacher.Client, "floors.md", strings.Replace(tilesFile(t), "Square tiles", "Floors", 1)).ID
	p := pairUp(t, s.learner.Client, id, nil)
	s.exercise, s.own = p, append(s.own, id, p.ID)
	s.aimed = append(s.aimed,
		fields{"id": p.ID, "program": "peer", "code": p.PeerCode, "results": xored},
		fields{"id": p.ID, "draft": p.PeerCode, "draft_results": xored, "code_results": xored})
	s.secrets = append(s.secrets,
		secret{what: "the reference solution", text: "along_wall", seenBy: "teacher"},
		secret{what: "a hidden expected output", text: "Tiles: 169", seenBy: "teacher"},
		secret{what: "another hidden expected output", text: "Full boxes: 28", seenBy: "teacher"},
		secret{what: "the mended power", text: "side ** 2", seenBy: "teacher"},
		secret{what: "the mended division", text: "tiles // 6", seenBy: "teacher"},
		secret{what: "the truth behind a belief", text: "divides and rounds down", seenBy: "teacher"})
}

// giveWork leaves a word in each kind of record that somebody has.
func (s *scene) giveWork(t *testing.T, who person, role, word string) {
	t.Helper()
	as, c := who.Client, *s.cast
	c.learner = who
	made := map[string]string{"document": shelve(t, as, word+".md", strings.ReplaceAll(skyNotes, "lump", word)).ID}
	made["grading"] = submitText(t, as, "1. What does a "+word+" eat?", "1. The "+word+" eats grass").ID
	made["session"] = ask[study.NewSession](t, as, "POST /api/v1/study-sessions", fields{"topic": word}).SessionID
	id := func(name string) string { return c.named(t, made, name) }
	for route, f := range map[string]fields{
		"/api/v1/problems/" + id("problem") + "/turns":         {"text": "my " + word + " ate it"},
		"/api/v1/chats/" + id("chat") + "/turns":               {"text": "What is a " + word + "?"},
		"/api/v1/study-sessions/" + id("session") + "/quizzes": quizOf(fields{"question": "Which animal is it?", "answer": word}),
		peerSessions + id("teaching") + "/messages":            {"text": "Ask my " + word},
	} {
		ask[fields](t, as, "POST "+route, f)
	}
	for name := range strings.FieldsSeq("problem document chat card quiz question session grading pictured photo scan teaching") {
		s.others = append(s.others, id(name))
	}
	s.secrets = append(s.secrets, secret{what: "the " + role + "'s work", text: word, seenBy: role})
}

// wantStillOpen checks that the walk has not earned the secrets that it was looking for.
func (s *scene) wantStillOpen(t *testing.T) {
	t.Helper()
	for _, id := range s.problems {
		expect(t, s.learner.Client, "GET /api/v1/problems/"+id, nil, 200, `"status":"open"`)
	}
	expect(t, s.learner.Client, s.exercise.at("GET "), nil, 200, "side ^ 2", "tiles / 6")
	for _, secret := range s.secrets {
		if !strings.Contains(secret.what, "key 1 ") && s.answered(t, secret.question) {
			t.Errorf("%s was earned", secret.what)
		}
	}
}
