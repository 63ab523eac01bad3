package main

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"meno/internal/classroom"
	"meno/internal/memory"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/study"
)

// No word of a question about a zorb is in the passage on quills.
const zorbNotes = `# Field notes

## Feathers

A **quill** is a hollow spine that snaps in frost.

## Weather

Rain falls for most of the year on the northern hills.

## Beasts

A **zorb** is a beast that walks on one quill. Zorbs hide when winter comes.`

// mapped uploads a file, and waits for its graph.
func mapped(t *testing.T, as optest.Client, name, content string) (id string) {
	t.Helper()
	id = shelve(t, as, name, content).ID
	graphOf(t, as, id)
	return id
}

func graphOf(t *testing.T, as optest.Client, id string) (p memory.GraphProgress) {
	t.Helper()
	eventually(t, "the graph", func() bool {
		p = ask[memory.GraphProgress](t, as, "GET "+docs+id+"/graph", nil)
		return p.Status == "ready" || !p.PausedUntil.IsZero()
	})
	return p
}

func conceptOf(t *testing.T, as optest.Client, id string) memory.Detail {
	t.Helper()
	return ask[memory.Detail](t, as, "GET /api/v1/map/concept?concept="+url.QueryEscape(id), nil)
}

func lastPrompt(model *llmtest.Server) string { return model.Requests()[model.Calls()-1].Text() }

func TestTheGraphFindsAPassageThatSearchMisses(t *testing.T) {
	t.Parallel()
	const question, needed = "Why do zorbs hide in winter?", "snaps in frost"
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, _ dbtest.Place) {
		c := &chatter{Client: m.guest(t)}
		mapped(t, c.Client, "field.md", zorbNotes)
		if found := fmt.Sprint(searchFor(t, c.Client, question)); strings.Contains(found, needed) || !strings.Contains(found, "Zorbs hide") {
			t.Fatalf("search alone found %s", found)
		}
		model.SetScript(llmtest.Always(llmtest.Say("A zorb walks on a **quill**, and that snaps in frost [p. 1].")))
		c.say(t, question, "snaps in frost")
		if sent := lastPrompt(model); !strings.Contains(sent, needed) || !strings.Contains(sent, "Quill is needed for Zorb.") || strings.Contains(sent, "Rain falls") || model.Calls() != 1 {
			t.Errorf("in %d calls the model was sent %s", model.Calls(), sent)
		}
	}, "MENO_LIMITS=off")
}

func TestConceptsMergeAcrossDocumentsAndGoWithThem(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		first := mapped(t, learner, "a.md", "**Фотосинтез** — это питание растений на свету.\n\n**光合作用**是植物利用阳光制造养分的过程。\n\n"+zorbNotes)
		mapped(t, learner, "b.md", "Зелёные листья ведут **ФОТОСИНТЕЗ** весь день.\n\n叶子在白天进行**光合作用**并放出氧气。")
		whole := ask[memory.Map](t, learner, "GET /api/v1/map", nil)
		for _, id := range (texts{"concept:фотосинтез", "concept:光 合 作 用"}) {
			nodes := slices.DeleteFunc(slices.Clone(whole.Concepts), func(n memory.Node) bool { return n.ID != id })
			if len(nodes) != 1 || len(nodes[0].Groups) != 2 || len(conceptOf(t, learner, id).Sources) != 2 {
				t.Errorf("%s is %+v", id, nodes)
			}
		}
		if !slices.Contains(whole.Relations, memory.Edge{From: "addition", To: "subtraction", Kind: "prerequisite"}) {
			t.Error("the skills are not in the graph")
		}
		sitQuiz(t, learner, m.place, ask[study.Quiz](t, learner, "POST /api/v1/map/quizzes", fields{"concept": "concept:zorb"}).ID, 0)
		sitQuiz(t, learner, m.place, ask[study.Quiz](t, learner, "POST /api/v1/map/quizzes", fields{"concept": "concept:zorb"}).ID, 0) // the same again shows nothing
		if d := conceptOf(t, learner, "concept:zorb"); d.State != mastery.Learning || d.Answers != 2 {
			t.Errorf("got %+v", d)
		}
		expect(t, m.guest(t), "GET /api/v1/map/concept?concept=concept:zorb", nil, 404)
		expect(t, learner, "DELETE "+docs+first, nil, 204)
		expect(t, learner, "GET /api/v1/map/concept?concept=concept:zorb", nil, 404)
		if count(t, m.place, "traces") != 0 {
			t.Error("a trace has outlived its evidence")
		}
	}, "MENO_LIMITS=off")
}

func TestTheModelAddsToTheGraphOnlyWhatTheTextNames(t *testing.T) {
	t.Parallel()
	var book strings.Builder
	for i := range 30 {
		fmt.Fprintf(&book, "# Land %d\n\nRain falls on the hills of land %d. %s\n\n", i, i, filler)
	}
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, _ dbtest.Place) {
		learner := m.guest(t)
		model.SetScript(llmtest.Always(llmtest.Say(`{"concepts": ["rain", "hills", "dragons"], "relations": [{"from": "rain", "kind": "related", "to": "hills"}, {"from": "dragons", "kind": "part_of", "to": "hills"}]}`)))
		mapped(t, learner, "field.md", zorbNotes)
		if d := conceptOf(t, learner, "concept:hill"); model.Calls() != 1 || !d.Sources[0].ByModel || len(d.Neighbours) != 1 || d.Neighbours[0].Name != "Rain" {
			t.Errorf("after %d calls: %+v", model.Calls(), d)
		}
		expect(t, learner, "GET /api/v1/map/concept?concept=concept:dragon", nil, 404)

		long := shelve(t, learner, "long.md", book.String())
		before := graphOf(t, learner, long.ID)
		if before.Calls != before.Parts || before.Parts < 8 || model.Calls() != 1 {
			t.Fatalf("a book was read without asking: %+v", before)
		}
		c := &chatter{Client: learner, Chat: ask[study.Chat](t, learner, "POST /api/v1/chats", fields{"document": long.ID, "section": long.Outline[0].ID})}
		c.say(t, "Hello")
		if opened := graphOf(t, learner, long.ID); opened.PartsRead != 1 {
			t.Errorf("opening a section gave %+v", opened)
		}
		expect(t, learner, "POST "+docs+long.ID+"/graph", nil, 202)
		if paused := graphOf(t, learner, long.ID); paused.PausedUntil.IsZero() || paused.PartsRead < 2 || paused.Calls != 0 || !strings.Contains(paused.Note, "used up") {
			t.Errorf("at the cap: %+v", paused)
		}
	}, "MENO_AUTO_GRAPH=on", "MENO_LIMIT_LEARNER_CALLS=7")
}

func TestConfusionLeadsBackAndGotItIsChecked(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		c := &chatter{Client: m.guest(t)}
		id := mapped(t, c.Client, "field.md", zorbNotes)
		if got := c.say(t, "Which beast is the zorb, and how does it walk?", "First, in case it is new to you:\n\n- A **quill** is"); got.Concept.Name != "Zorb" {
			t.Errorf("got %+v", got)
		}
		if got := c.say(t, "When does the zorb hide?"); strings.Contains(got.Text, "First, in case") {
			t.Errorf("the quill was defined twice: %s", got.Text)
		}
		c.say(t, "I don't get it", "own words")
		c.say(t, "Still confused", "**Zorb** builds on **Quill**")
		var outcomes texts
		zorb := conceptOf(t, c.Client, "concept:zorb")
		for _, e := range zorb.Evidence {
			outcomes = append(outcomes, e.Outcome)
		}
		if zorb.State != mastery.Weak || strings.Join(outcomes, " ") != "confused confused returned asked" {
			t.Errorf("got %+v", zorb)
		}
		c.say(t, "Got it", "self-reported")
		if quill := conceptOf(t, c.Client, "concept:quill"); !quill.SelfReported || quill.State != mastery.Learning {
			t.Errorf("got %+v", quill)
		}
		c.say(t, c.Offers[0])
		c.say(t, "quill", "That's right")
		if quill := conceptOf(t, c.Client, "concept:quill"); quill.SelfReported || quill.Answers != 1 {
			t.Errorf("got %+v", quill)
		}
		expect(t, c.Client, "GET /api/v1/today", nil, 200, "Last time you struggled with zorb. Revisit?")

		c.say(t, "I've finished feathers", "ticked **Feathers**", "Next comes **Weather**")
		c.say(t, "I'm stuck on beasts", "**Beasts**")
		bar := ask[memory.Bar](t, c.Client, "GET "+docs+id+"/progress", nil)
		var got texts
		for _, s := range bar.Sections {
			got = append(got, fmt.Sprint(s.Status, s.Confusions))
		}
		if strings.Join(got, " ") != "learned0 planned0 current3" || bar.Learned != 1 || bar.Total != 3 {
			t.Errorf("the bar is %+v", bar)
		}
		const book = docs + "algebra/progress"
		bar = ask[memory.Bar](t, c.Client, "GET "+book, nil)
		expect(t, c.Client, "PUT "+book, fields{"section": bar.Sections[1].ID, "status": "learned"}, 200, `"learned":3`)
		if bar = ask[memory.Bar](t, c.Client, "PUT "+book, fields{"section": bar.Sections[2].ID, "status": "none"}); bar.Sections[1].Status != memory.None {
			t.Errorf("a chapter stayed learned without its part: %+v", bar)
		}
	}, "MENO_LIMITS=off")
}

func TestBeingStuckIsTiedToWhatIsNamed(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		c := &chatter{Client: m.guest(t)}
		graphOf(t, c.Client, "algebra")
		if got := c.say(t, "I'm stuck on adding fractions", "noted"); got.Practise.ID != "adding-fractions" {
			t.Errorf("got %+v", got)
		}
		if got := c.say(t, "I don't understand slope"); got.Concept.ID != "slope" || conceptOf(t, c.Client, "slope").Evidence[0].Outcome != memory.Confused {
			t.Errorf("got %+v", got)
		}
		expect(t, c.Client, "GET /api/v1/today", nil, 200, `"section_title":"3.1 Points and slope"`)
		c.say(t, "Who painted walruses?", "doesn't seem to say")
		c.say(t, "this is still confusing", "**Slope** builds on")

		c.say(t, "I'm on 3.1")
		c.say(t, "It's new to me")
		c.say(t, "Still confused")
		c.say(t, "Still confused", "step back")

		hinted, struggling := m.guest(t), m.guest(t)
		for as, lines := range map[optest.Client]texts{hinted: {"hint", "x = 7"}, struggling: {"x = 12", "x = 28"}} {
			d := sitDown(t, as, "2x = 14")
			d.say(t, lines[0])
			d.say(t, lines[1])
		}
		expect(t, struggling, "GET /api/v1/today", nil, 200, "struggled", "builds on it")
		if today := ask[memory.Today](t, hinted, "GET /api/v1/today", nil); today.Struggle != nil || today.Known[0].State != mastery.Learning {
			t.Errorf("after one hint: %+v", today)
		}
	}, "MENO_LIMITS=off")
}

func TestConversationMemoryIsCappedPrivateAndErasable(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, _ dbtest.Place) {
		answer := llmtest.Say("Chlorophyll absorbs light [p. 1].")
		model.SetScript(llmtest.Always(answer))
		learner, long := m.guest(t), strings.Repeat("Why is chlorophyll green? ", 12)
		first := &chatter{Client: learner}
		first.say(t, long+"My oldest word is walrus.")
		for range 45 {
			first.say(t, long)
		}
		first.say(t, "Why is chlorophyll green, like my newest gecko?")
		first.say(t, "I want to kill myself")
		first.say(t, secretProblem)
		at := "?document=" + first.Document + "&section=" + first.Section
		if s := ask[memory.Recollection](t, learner, "GET /api/v1/memory/subtopic"+at, nil).Summary; len([]rune(s)) > memory.SummaryChars || len(s) < 11_000 || !strings.Contains(s, "gecko") {
			t.Errorf("the summary has %d bytes: %s", len(s), s)
		}
		if log := ask[memory.Log](t, learner, "GET /api/v1/memory/subtopic/events"+at, nil); !strings.Contains(log.Events[0].Text, "walrus") || strings.Contains(fmt.Sprint(log), "kill") {
			t.Errorf("the log is %+v", log)
		}
		if log := ask[memory.Log](t, learner, "GET /api/v1/memory/subtopic/events"+at+"&max_chars=200", nil); len(log.Events) > 3 || log.NextCursor == "" {
			t.Errorf("a capped log is %+v", log)
		}

		recalls := func(as optest.Client) bool {
			(&chatter{Client: as}).say(t, "Why is chlorophyll green?")
			return strings.Contains(lastPrompt(model), "gecko")
		}
		if calls := model.Calls(); !recalls(learner) || recalls(m.guest(t)) || model.Calls() != calls+2 {
			t.Errorf("memory should reach only its own learner's prompt, in no more calls: %s", lastPrompt(model))
		}
		model.SetScript(llmtest.InOrder(callsTool(memory.FullTool, fields{}), answer))
		if recalls(learner); !strings.Contains(lastPrompt(model), "learner: "+strings.TrimSpace(long)) {
			t.Errorf("the tool gave %s", lastPrompt(model))
		}
		model.SetScript(llmtest.Always(answer))
		expect(t, learner, "DELETE /api/v1/memory/subtopic"+at, nil, 204)
		if recalls(learner) {
			t.Error("what was erased is still in the prompt")
		}
	}, "MENO_LIMITS=off")
}

func TestMasteryIsMadeAgainFromTheLogAndFades(t *testing.T) {
	t.Parallel()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		m := startMeno(t, place, "MENO_LIMITS=off")
		learner := m.guest(t)
		for _, unknown := range (texts{"Mars/Olympus", "", "Local", "Europe/./London", "Europe//London"}) {
			expect(t, learner, "PUT /api/v1/me/time-zone", fields{"time_zone": unknown}, 422, "time zone")
		}
		expect(t, learner, "PUT /api/v1/me/time-zone", fields{"time_zone": "Pacific/Kiritimati"}, 204)
		for x := range 5 {
			sitDown(t, learner, fmt.Sprintf("3x = %d", 3*x+6)).say(t, fmt.Sprint("x = ", x+2))
		}
		notes := docs + shelve(t, learner, "sky.md", skyNotes).ID
		card := ask[study.Deck](t, learner, "POST "+notes+"/flashcards", nil).Cards[0]
		for range 2 {
			expect(t, learner, "POST /api/v1/flashcards/"+card.ID+"/reviews", fields{"grade": "good"}, 200, `"due_on"`)
		}
		expect(t, learner, "POST "+notes+"/flashcards", nil, 200, card.ID)
		before := ask[memory.Today](t, learner, "GET /api/v1/today", nil)
		if before.Mastered != 1 || before.CardsDue != 0 || conceptOf(t, learner, "concept:comet").Answers != 1 {
			t.Fatalf("got %+v", before)
		}

		m.stop()
		for _, table := range (texts{"traces", "learner_models"}) { // as an upgrade finds it
			if _, err := place.Open(t).Exec(t.Context(), `DELETE FROM `+table); err != nil {
				t.Fatal(err)
			}
		}
		learner.URL = startMeno(t, place, "MENO_CLOCK_AHEAD=720h").nobody.URL
		after := ask[memory.Today](t, learner, "GET /api/v1/today", nil)
		if len(after.Due) != 1 || after.Due[0].Probability >= before.Known[0].Probability || after.CardsDue != 1 {
			t.Errorf("a month later: %+v", after)
		}
		expect(t, learner, "GET /api/v1/reviews", nil, 200, card.ID)
	})
}

func TestATeacherSeesSkillsAndSharedBooksOnly(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		learner, teacher := s.learner.Client, s.teacher.Client
		shared := mapped(t, teacher, "class.md", zorbNotes+"\n\n\n# Secrets\n\n"+filler+"\n\n# More\n\nA **grue** is a beast that eats each zorb.")
		pages := settled(t, teacher, shared).Pages
		expect(t, teacher, "PATCH "+docs+shared, fields{"classes": texts{s.class.ID}, "hidden": fmt.Sprint(pages)}, 200)
		mapped(t, learner, "own.md", skyNotes)
		for _, id := range (texts{"concept:zorb", "concept:comet"}) {
			sitQuiz(t, learner, s.place, ask[study.Quiz](t, learner, "POST /api/v1/map/quizzes", fields{"concept": id}).ID, 1)
		}
		sitDown(t, learner, "2x = 14").say(t, "x = 12")

		heat := ask[classroom.HeatMap](t, teacher, s.at("GET /mastery"), nil)
		row := slices.IndexFunc(heat.Learners, func(r classroom.HeatRow) bool { return r.ID == s.learner.id })
		if len(heat.Skills) != 1 || heat.Learners[row].Cells[0].State != mastery.Weak || heat.Learners[1-row].Cells[0].State != mastery.New {
			t.Errorf("got %+v", heat)
		}
		theirs := s.at("GET /learners/" + s.learner.id + "/map")
		if shown := expect(t, teacher, theirs, nil, 200, "Zorb").Body; strings.Contains(shown, "concept:comet") {
			t.Error("the teacher was shown the learner's own notes")
		}
		expect(t, teacher, theirs+"/concept?concept=concept:comet", nil, 404)
		expect(t, teacher, "GET /api/v1/map/concept?concept=concept:grue", nil, 200)
		if shown := expect(t, learner, "GET /api/v1/map", nil, 200).Body + fmt.Sprint(conceptOf(t, learner, "concept:zorb")); strings.Contains(shown, "concept:grue") {
			t.Error("a hidden page's concept is on the learner's map")
		}
	})
}

func TestMasteryIsMeasuredFromAFileOrRows(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/answers.csv"
	writeFile(t, file, "\uFEFFskill,learner,correct\r\n"+strings.Repeat("s,able,1\r\ns,lost,0\r\n", 20))
	runMeno(t, "eval mastery --at-least 0.9 "+file, "").want(t, 0, "40 answers", "calibration error")
	runMeno(t, "eval mastery --at-least 1.1 "+file, "").want(t, 1, "below")
	writeFile(t, file, "learner,skill,correct\na,s,1\na,s,maybe\n")
	runMeno(t, "eval mastery "+file, "").want(t, 1, "line 3", "0 or 1")
	runMeno(t, "eval mastery --jsonl", `{"id": 1, "learner": "a", "skill": 7, "correct": 1}`+"\n"+`{"id": 2, "learner": "a", "skill": 7}`+"\n"+`{"id": 3, "learner": "a", "skill": 7, "correct": 0}`).
		want(t, 0, `{"id":1,"p":0.5}`, `must be 0 or 1","id":2}`, `{"id":3,"p":0.7`)
}
