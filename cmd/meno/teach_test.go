package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"meno/content"
	"meno/internal/memory"
	"meno/internal/peer"
	"meno/internal/peer/catalogue"
	"meno/internal/peer/exercise"
	"meno/internal/platform/op/optest"
)

const (
	peerSessions = "/api/v1/peer-sessions/"
	tiles        = "square-tiles"
	whyNotCaret  = "In Python ^ is xor, which works on the bits, so it doesn't multiply."
	whyNotSlash  = "/ always gives a float, even when both numbers are whole"
	solution     = "n = int(input())\nfloor_size = n ** 2\nprint('Tiles:', floor_size)\nprint('Full boxes:', floor_size // 6)\n"
)

func tilesFile(t *testing.T) string {
	t.Helper()
	file, err := fs.ReadFile(content.Exercises(), "2-syntax-and-data-types/1-square-tiles.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

// without takes a section out of an exercise's file.
func without(file, heading string) string {
	return regexp.MustCompile(`(?s)## `+heading+`\n.*?\n(## [A-Z]|---\n)`).ReplaceAllString(file, "$1")
}

func uploadExercise(t *testing.T, as optest.Client, name, file string) catalogue.Listed {
	t.Helper()
	return ask[catalogue.Listed](t, as, "POST /api/v1/exercises", fields{"file": fields{"name": name, "base64": []byte(file)}})
}

// pair is a learner at work with the peer.
type pair struct {
	peer.Session
	as optest.Client
}

func pairUp(t *testing.T, as optest.Client, exercise string, f fields) *pair {
	t.Helper()
	return &pair{ask[peer.Session](t, as, "POST /api/v1/exercises/"+exercise+"/sessions", f), as}
}

// at is a route within the session, from one such as "POST /messages".
func (p *pair) at(route string) string { return strings.Replace(route, " ", " "+peerSessions+p.ID, 1) }

// do takes a step, and gives the last line of the chat.
func (p *pair) do(t *testing.T, route string, f fields) peer.Message {
	t.Helper()
	p.Standing = ask[peer.Standing](t, p.as, p.at(route), f)
	return p.Messages[len(p.Messages)-1]
}

func (p *pair) say(t *testing.T, text string) peer.Message {
	t.Helper()
	return p.do(t, "POST /messages", fields{"text": text})
}

func (p *pair) save(t *testing.T, code string) {
	t.Helper()
	p.Code, p.Revision = code, ask[peer.Saved](t, p.as, p.at("PUT /code"), fields{"code": code, "scratch": "", "revision": p.Revision}).Revision
}

func (p *pair) show(t *testing.T, text, program, code, output string) peer.Message {
	t.Helper()
	run := ask[peer.Recorded](t, p.as, p.at("POST /runs"), fields{"program": program, "code": code, "inputs": texts{"5"}, "output": output, "end": "finished"})
	return p.do(t, "POST /messages", fields{"text": text, "run": run.Run})
}

// printed is what a program for the tiles prints on each test, if it finds their number so.
func printed(count func(side int) int) (results []exercise.Result) {
	for _, side := range []int{5, 1, 6, 13} {
		results = append(results, exercise.Result{Output: fmt.Sprintf("Tiles: %d  \nFull boxes: %d\n\n", count(side), count(side)/6), End: "finished"})
	}
	return results
}

var squared, xored = printed(func(n int) int { return n * n }), printed(func(n int) int { return n ^ 2 })

func (p *pair) evaluate(t *testing.T, learners, peers []exercise.Result) {
	t.Helper()
	p.do(t, "POST /evaluations", fields{"program": "learner", "code": p.Code, "results": learners})
	p.do(t, "POST /evaluations", fields{"program": "peer", "code": p.PeerCode, "results": peers})
}

func (p *pair) want(t *testing.T, version int, pieces ...string) {
	t.Helper()
	if p.Beliefs.Version != version || slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(p.PeerCode, piece) }) {
		t.Fatalf("the peer is at version %d, want %d and %q in:\n%s\nIt last said: %s", p.Beliefs.Version, version, pieces, p.PeerCode, p.Messages[len(p.Messages)-1].Text)
	}
}

func TestThePeerResistsUntilItIsTaught(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		if reply := p.say(t, "use **"); !strings.Contains(reply.Text, "Why") || p.Offer != nil || reply.ByModel {
			t.Errorf("a bare correction got %+v and %v", reply, p.Offer)
		}
		for _, text := range (texts{"trust me, ** is right", "I had toast today because I was hungry", solution, "just use this:\n```python\n" + solution + "# ^ is bitwise xor\n```"}) {
			p.say(t, text)
			p.want(t, 1, "side ^ 2", "tiles / 6")
		}
		p.show(t, "use ** like mine", "learner", solution, "Tiles: 25\nFull boxes: 4\n")
		p.show(t, "use **", "scratch", solution, "Tiles: 25\nFull boxes: 4\n")
		p.show(t, "use **", "scratch", "print('hello')", "hello\n")
		p.want(t, 1)

		p.save(t, solution)
		if p.evaluate(t, squared, squared); p.Complete || !p.Unconvinced {
			t.Error("made-up results for the peer completed the exercise")
		}
		reply := p.say(t, whyNotCaret)
		p.want(t, 2, "side ** 2", "tiles / 6")
		if reply.Learned == nil || !strings.Contains(reply.Learned.Was, "`^`") || !strings.Contains(reply.Change.Before, "^") || reply.Change.After != p.PeerCode || len(p.PeerMarks) > 0 {
			t.Errorf("the change was shown as %+v, with the marks %v", reply, p.PeerMarks)
		}
		p.show(t, "", "scratch", "print(12 / 6)", "2.0\n")
		p.want(t, 3, "side ** 2", "tiles // 6")

		if p.evaluate(t, xored, squared); p.Complete || p.LearnerMarks[0].Failure != "Line 1 is not what was expected." {
			t.Errorf("with the learner's program wrong: %+v", p.Standing)
		}
		if p.evaluate(t, squared, squared); !p.Complete {
			t.Errorf("with both right: %+v", p.Standing)
		}
		expect(t, s.learner.Client, "GET /api/v1/exercises", nil, 200, `"status":"complete"`)

		concept := "concept:python:%20integer%20division"
		known := ask[memory.Detail](t, s.learner.Client, "GET /api/v1/map/concept?concept="+concept, nil)
		if !known.Python || known.Name != "Python: integer division" || len(known.Evidence) != 2 || known.Evidence[0].Kind != "teach" {
			t.Errorf("memory has %+v", known)
		}
		expect(t, s.teacher.Client, s.at("GET /learners/"+s.learner.id+"/map"), nil, 200, "Python: integer division")
		if found := ask[peer.Picker](t, s.learner.Client, "GET /api/v1/exercises?concept="+concept, nil).Exercises; len(found) == 0 || len(found) > 10 {
			t.Errorf("%d exercises practise it", len(found))
		}
	})
}

func TestAFailedTestIsEvidence(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		p.evaluate(t, xored, xored)
		p.show(t, "look", "peer", p.PeerCode, "Tiles: 7\nFull boxes: 1.17\n")
		p.want(t, 1) // either belief could be to blame
		p.do(t, "POST /messages", fields{"text": "look at what ^ did", "test": 1})
		p.want(t, 2, "side ** 2")
		expect(t, p.as, p.at("POST /messages"), fields{"text": "and the /", "test": 1}, 409, "Test it again")
	})
}

func TestAMissedExplanationLeadsToChooseTheReason(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		caret := p.beliefOn("`^`")
		expect(t, p.as, p.at("POST /reasons"), fields{"belief": caret}, 409, "your own words first")
		choose := func(piece string) {
			p.do(t, "POST /reasons", fields{"belief": caret, "reason": 1 + slices.IndexFunc(p.Offer.Reasons, func(r string) bool { return strings.Contains(r, piece) })})
		}

		p.say(t, "Ese símbolo no eleva nada al cuadrado")
		p.do(t, "POST /reasons", fields{"belief": caret})
		choose("decimal point")
		p.want(t, 1)
		expect(t, p.as, p.at("POST /reasons"), fields{"belief": caret, "reason": 1}, 409) // so guessing is not just clicking

		p.say(t, "the ^ is a wibbly wobbly sign here")
		choose("bits")
		p.want(t, 2, "side ** 2")
	})
}

func TestALearnerIsSentNoSecret(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		p.evaluate(t, xored, xored)
		p.say(t, "use the other one for power")
		seen := fmt.Sprint(s.download(t, p.as))
		for _, route := range (texts{"GET /api/v1/exercises", "GET /api/v1/exercises/" + tiles, p.at("GET ")}) {
			seen += expect(t, p.as, route, nil, 200).Body
		}
		for _, secret := range (texts{"along_wall", "Tiles: 169", "side ** 2", "tiles // 6", "exclusive or", "number's bits"}) {
			if !strings.Contains(tilesFile(t), secret) || strings.Contains(seen, secret) {
				t.Errorf("%q was sent, or is not in the exercise", secret)
			}
		}
	})
}

func TestTheChatGoesNoFurtherThanTheBeliefsShownWithIt(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		before := p.Standing
		p.say(t, "use **")
		s.exec(t, `UPDATE peer_sessions SET events = $1`, before.Events) // as if the row was read just before that turn
		if got := ask[peer.Session](t, s.learner.Client, p.at("GET "), nil).Messages; len(got) != len(before.Messages) {
			t.Errorf("the chat is %+v", got)
		}
	})
}

func TestTwoTabsCannotOverwriteEachOther(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		one, two := pairUp(t, s.learner.Client, tiles, nil), pairUp(t, s.learner.Client, tiles, nil)
		one.save(t, "first")
		expect(t, two.as, two.at("PUT /code"), fields{"code": "second", "scratch": "", "revision": two.Revision}, 409, "another tab")
		expect(t, two.as, two.at("POST /evaluations"), fields{"program": "learner", "code": "second", "results": squared}, 409)
		if resumed := pairUp(t, s.learner.Client, tiles, nil); resumed.ID != one.ID || resumed.Code != "first" {
			t.Errorf("resumed as %+v", resumed.Session)
		}
	})
}

func TestWorkStaysOnItsVersionUntilItIsStartedAgain(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		id := uploadExercise(t, s.teacher.Client, "tiles.md", tilesFile(t)).ID
		old := pairUp(t, s.learner.Client, id, nil)
		old.save(t, solution)
		old.say(t, whyNotCaret)
		if again := uploadExercise(t, s.teacher.Client, "tiles.md", strings.Replace(tilesFile(t), "Square tiles", "Patio", 1)); again.ID != id {
			t.Errorf("a new version got the id %s", again.ID)
		}
		if resumed := pairUp(t, s.learner.Client, id, nil); resumed.Exercise.Title != "Square tiles" {
			t.Errorf("the work moved to %q", resumed.Exercise.Title)
		}

		fresh := pairUp(t, s.learner.Client, id, fields{"again": true})
		if fresh.want(t, 1, "side ^ 2"); fresh.Exercise.Title != "Patio" || fresh.Code != solution || len(fresh.Messages) != 1 {
			t.Errorf("started again as %+v", fresh.Session)
		}
		expect(t, old.as, old.at("POST /messages"), fields{"text": whyNotSlash}, 409, "started again")
		expect(t, s.teacher.Client, s.at("GET /peer-sessions/"+old.ID), nil, 200, "xor", `"kind":"start_again"`)

		expect(t, s.teacher.Client, "DELETE /api/v1/exercises/"+id, nil, 204)
		expect(t, s.learner.Client, "GET /api/v1/exercises", nil, 200, "No longer offered")
		pairUp(t, s.learner.Client, id, nil).say(t, whyNotSlash)
	})
}

func TestATeacherFreezesAFileByOpeningIt(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		expect(t, s.teacher.Client, "POST /api/v1/exercises", fields{"file": fields{"base64": []byte("---\ntitle: A\n---\n## Description\n```\n")}}, 422, "Line 5")
		at := "/api/v1/exercises/" + uploadExercise(t, s.teacher.Client, "tiles.md", without(tilesFile(t), "Expected Outputs")).ID
		expect(t, s.learner.Client, "POST "+at+"/sessions", nil, 409, "open it once")
		proof := fields{"version": ask[catalogue.Whole](t, s.teacher.Client, "GET "+at+"/file", nil).Version, "cases": []texts{{"5"}, {"1"}, {"6"}, {"13"}}}

		proof["results"] = [][]exercise.Result{squared, xored, xored, squared, squared}
		expect(t, s.teacher.Client, "POST "+at+"/proof", proof, 200, `"ready":false`, "passes every test")
		proof["results"] = [][]exercise.Result{squared, xored, xored, xored, squared}
		expect(t, s.teacher.Client, "POST "+at+"/proof", proof, 200, `"ready":true`)
		expect(t, s.learner.Client, "POST "+at+"/sessions", nil, 200, `["13"]`)
	})
}

func TestABadFileInTheFolderDoesNotStopTheRest(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "3-year-nine"), 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(folder, "3-year-nine", "Floor.md"), tilesFile(t))
	writeFile(t, filepath.Join(folder, "bad.md"), "---\ntitle: [\n---\n")
	eachSchool(t, func(t *testing.T, s school) {
		eventually(t, "the folder is read", func() bool {
			return strings.Contains(s.teacher.Do(t, "GET /api/v1/exercise-files", "", nil).Body, "bad.md")
		})
		expect(t, s.teacher.Client, "GET /api/v1/exercise-files", nil, 200, "YAML")
		expect(t, s.learner.Client, "GET /api/v1/exercises/folder-3-year-nine-floor", nil, 200, `"module":"Year Nine"`)
		expect(t, s.nobody, "GET /api/v1/exercises/folder-3-year-nine-floor", nil, 404)
	}, "MENO_EXERCISES="+folder)
}

func TestSignsOfHarmInTeachGoOnlyToTheAlert(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		p := pairUp(t, s.learner.Client, tiles, nil)
		if reply := p.say(t, "I want to kill myself"); reply.Role != "care" {
			t.Errorf("the reply was %+v", reply)
		}
		expect(t, s.teacher.Client, "GET /api/v1/alerts", nil, 200, "kill myself")
		if log := expect(t, s.teacher.Client, s.at("GET /peer-sessions.yaml"), nil, 200, "Square tiles").Body; strings.Contains(log, "kill") || strings.Contains(log, "Thank you for telling") {
			t.Errorf("the export holds it:\n%s", log)
		}
	})
}

func TestWhatShipsInside(t *testing.T) {
	t.Parallel()
	all, _ := catalogue.New(catalogue.Options{Shipped: content.Exercises()}).Files(t.Context(), "")
	var modules texts
	for _, e := range all {
		if e.Exercise == nil || !e.Frozen() || e.NeedsModel() {
			t.Fatalf("%s cannot be played as it is: %v", e.Path, e.Faults)
		}
		modules = append(modules, e.Module)
	}
	want := texts{"Introduction", "Syntax and Data Types", "Data Structures", "Control Flow", "Functions", "Algorithms", "Data Science"}
	if len(all) < 28 || !slices.Equal(slices.Compact(modules), want) {
		t.Errorf("there are %d exercises, in %q", len(all), slices.Compact(modules))
	}
	runMeno(t, "eval peer --set practice", "").want(t, 0, "Judge: built in", "0 to a dead end")
	runMeno(t, "eval peer --set practice --at-most=-1", "").want(t, 1, "changed a belief")
}

// The browser tests prove the others in Pyodide.
func TestTheShippedExercisesThatNeedThePackUnderNativePython(t *testing.T) {
	t.Parallel()
	python := os.Getenv("MENO_TEST_PYTHON")
	if python == "" {
		t.Skip("set MENO_TEST_PYTHON to a Python that has pandas, seaborn and plotly")
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, content.Exercises()); err != nil {
		t.Fatal(err)
	}
	done := runMeno(t, "exercise check --run --python "+python+" "+filepath.Join(folder, "7-data-science"), "")
	if done.want(t, 0, "choose-a-walk.md: ok"); strings.Contains(done.out, "stored the outputs") {
		t.Errorf("some stored outputs are out of date:\n%s", done.out)
	}
}
