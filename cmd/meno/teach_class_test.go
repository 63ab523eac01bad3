package main

import (
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"

	"meno/internal/peer"
	"meno/internal/platform/llm/llmtest"
)

func (s school) study(t *testing.T, consent, model string) {
	t.Helper()
	expect(t, s.teacher.Client, s.at("PUT /study"), fields{"consent_text": consent, "pinned_model": model}, 200)
}

func (s school) consent(t *testing.T, learner person, agree bool) {
	t.Helper()
	expect(t, learner.Client, "PUT /api/v1/me/studies/"+s.class.ID, fields{"agree": agree, "consent_text": "May we?"}, 204)
}

func TestATeacherSetsAnExerciseAndFollowsIt(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		expect(t, s.teacher.Client, s.at("PUT /exercises/"+tiles), fields{"due_at": "2031-01-02T10:00:00Z"}, 204)
		expect(t, s.learner.Client, "GET /api/v1/exercises", nil, 200, `"set_by":"Oak","due_at":"2031-01-02T10:00:00Z"`)
		p := pairUp(t, s.learner.Client, tiles, nil)
		expect(t, s.teacher.Client, s.at("GET /exercises"), nil, 200, `"Neighbour","status":"not_started"`, learnerName+`","status":"started","session_id":"`+p.ID)
		expect(t, s.teacher.Client, s.at("GET /peer-sessions?exercise="+tiles), nil, 200, learnerName)
		expect(t, s.teacher.Client, s.at("GET /peer-sessions/"+pairUp(t, s.guest(t), tiles, nil).ID), nil, 404)
	})
}

func TestAStudyAsksForConsentFirst(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		s.study(t, "May we?", "")
		expect(t, p.as, p.at("POST /messages"), fields{"text": "hello"}, 403, "research study")
		expect(t, s.neighbour.Client, "POST /api/v1/exercises/"+tiles+"/sessions", nil, 403, "research study")
		s.consent(t, s.learner, false)
		p.say(t, "hello")
		expect(t, s.teacher.Client, s.at("PUT /learners/"+s.learner.id+"/consent"), fields{"agree": true}, 409, "only they can")
		expect(t, s.teacher.Client, s.at("PUT /learners/"+s.neighbour.id+"/consent"), fields{"agree": true}, 204)
		expect(t, s.teacher.Client, s.at("GET /study"), nil, 200, `"answer":"agreed","by_teacher":true`, `"answer":"declined"`)

		s.study(t, "May we publish it?", "")
		expect(t, s.neighbour.Client, "POST /api/v1/exercises/"+tiles+"/sessions", nil, 403)
		expect(t, s.neighbour.Client, "PUT /api/v1/me/studies/"+s.class.ID, fields{"agree": true, "consent_text": "May we?"}, 409, "changed")
	})
}

func TestAPinnedModelPausesRatherThanFallsBack(t *testing.T) {
	t.Parallel()
	eachSchoolWithPeerModel(t, func(t *testing.T, s school, model *llmtest.Server) {
		expect(t, s.teacher.Client, s.at("PUT /study"), fields{"consent_text": "", "pinned_model": "dearest"}, 422)
		s.study(t, "May we?", "main")
		s.consent(t, s.learner, true)
		s.consent(t, s.neighbour, false)
		p := pairUp(t, s.learner.Client, tiles, nil)
		script := playing(map[string]string{judging: verdict(p.beliefOn("`^`"), "explanation"), writingChat: "Oh, neat!", writingCode: rewritten})
		model.SetScript(func(r llmtest.Request) llmtest.Reply {
			if r.Model == "main" && strings.HasPrefix(r.Text(), writingChat) {
				return llmtest.Fail(500)
			}
			return script(r)
		})
		expect(t, p.as, p.at("POST /messages"), fields{"text": whyNotCaret}, 503, "Pip has paused")
		for _, r := range model.Requests() {
			if r.Model != "main" {
				t.Errorf("%s was asked", r.Model)
			}
		}
		pairUp(t, s.learner.Client, tiles, nil).want(t, 1)
		expect(t, s.teacher.Client, s.at("GET /peer-sessions/"+p.ID), nil, 200, `"kind":"pause","mode":"pinned","model":"main"`, "xor")

		outside := pairUp(t, s.neighbour.Client, tiles, nil)
		outside.say(t, whyNotCaret)
		outside.want(t, 2)
	}, "MENO_MODEL_FALLBACK=spare", "MENO_MODEL_FAST=quick")
}

func TestSessionsAreExportedAsYAML(t *testing.T) {
	t.Parallel()
	eachSchoolWithPeerModel(t, func(t *testing.T, s school, model *llmtest.Server) {
		s.study(t, "May we?", "")
		s.consent(t, s.learner, true)
		s.consent(t, s.neighbour, false)
		p := pairUp(t, s.learner.Client, tiles, nil)
		model.SetScript(playing(map[string]string{judging: verdict(p.beliefOn("`^`"), "explanation"), writingChat: "Oh, neat!", writingCode: rewritten}))
		const awkward = "  x = '''\n---\n\t- no: [yes\n"
		p.save(t, awkward)
		p.say(t, whyNotCaret)
		pairUp(t, s.learner.Client, "team-banner", nil)
		pairUp(t, s.neighbour.Client, tiles, nil)
		pairUp(t, s.guest(t), tiles, nil)

		export := func(flags string, want int) (logs []peer.Log, text string) {
			t.Helper()
			done := runMeno(t, "export sessions "+flags, "", environ(s.place)...)
			done.want(t, 0)
			for reader := yaml.NewDecoder(strings.NewReader(done.out)); ; {
				var log peer.Log
				if reader.Decode(&log) != nil {
					break
				}
				logs = append(logs, log)
			}
			if len(logs) != want {
				t.Fatalf("%q gave %d sessions, want %d:\n%s", flags, len(logs), want, done.out)
			}
			return logs, done.out
		}
		day := func(offset int) string { return time.Now().UTC().AddDate(0, 0, offset).Format(time.DateOnly) }
		export("", 4)
		export("--class Oak", 3)
		export("--from "+day(-1)+" --to "+day(0), 4)
		export("--from "+day(1), 0)
		export("--to "+day(-2), 0)
		logs, text := export("--consent --exercise "+tiles, 1)
		if logs[0].Learner != learnerName || logs[0].Events[3].Code != awkward || !strings.Contains(text, "writer: code") || !strings.Contains(text, "version: 2") {
			t.Errorf("the log is:\n%s", text)
		}
		logs, text = export("--consent --pseudonyms --class "+s.class.ID, 2)
		again, _ := export("--pseudonyms --exercise team-banner", 1)
		if name := again[0].Learner; name != logs[0].Learner || name != logs[1].Learner || strings.Contains(text, "Zelda") || strings.Contains(text, s.learner.id) || strings.Contains(text, p.ID) {
			t.Errorf("with the pseudonym %s:\n%s", name, text)
		}
		runMeno(t, "export sessions --class Larch", "", environ(s.place)...).want(t, 1, "no class has")
	})
}
