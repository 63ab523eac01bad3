package talk_test

import (
	"strings"
	"testing"

	"meno/internal/library/outline"
	"meno/internal/maths/expr"
	"meno/internal/study/talk"
)

func TestWhatAMessageIsFor(t *testing.T) {
	asked, open := talk.State{Asked: true}, talk.State{Plan: []talk.Task{talk.Overview}, Checkpoint: "quiz"}
	right, missed := talk.State{Plan: open.Plan}, talk.State{Plan: open.Plan, Missed: true}
	for _, c := range []struct {
		state talk.State
		want  talk.Intent
		texts []string
	}{
		{talk.State{}, talk.Define, []string{"What is a cell?", "define the cell membrane", "what does osmosis mean"}},
		{talk.State{}, talk.Question, []string{"What happened in 1066?", "Why is a^0 = 1?", "How do I solve a quadratic?", "What is it?", "How many chambers has the heart?",
			"How many soldiers died between 1914 and 1918?", "What was the cause of World War 1 in 1914?", "How long did the battle of 1 July 1916 last?"}},
		{talk.State{}, talk.Exercise, []string{
			"2x + 5 = 13", "What is 3/4 of 20?", "Tom has 3 pens and buys 4. How many has he?", "Prove that the square of an odd number is odd", "Why won't you solve 2x = 8?",
		}},
		{asked, talk.New, []string{"It's new to me", "never seen it", "yes", "I haven't seen it before"}},
		{right, talk.Next, []string{"yes", "Yes please"}},
		{right, talk.Again, []string{"no"}},
		{missed, talk.Again, []string{"yes"}},
		{open, talk.Hint, []string{"hint please", "Can I have a clue?"}},
		{asked, talk.Review, []string{"I'm reviewing it", "not new", "revision", "no"}},
		{open, talk.Answer, []string{"x = 4", "nucleus?", "b", "true", "yes"}},
		{open, talk.Next, []string{"Skip this question", "next"}},
		{open, talk.Again, []string{"Explain that again"}},
		{open, talk.Confused, []string{"I don't get it"}},
		{talk.State{Concept: "c"}, talk.Confused, []string{"Still confused", "I still don’t understand", "what do you mean?", "That makes no sense", "again please",
			"I still don't get it, sorry", "this is confusing", "can you explain it more simply", "I don't really get it", "I don't understand this at all, can you explain it differently?"}},
		{talk.State{Concept: "c"}, talk.Question, []string{"I don't get why ice floats", "How does friction help?", "Why is it so?"}},
		{talk.State{Concept: "c"}, talk.GotIt, []string{"Got it", "oh I get it now", "makes sense, thanks"}},
		{talk.State{Concept: "c", Claimed: true}, talk.Check, []string{"Check me with one question", "yes"}},
		{open, talk.Exercise, []string{"Solve 2x = 8"}},
	} {
		for _, text := range c.texts {
			if got, _ := c.state.Read(text, expr.DefaultLimits); got != c.want {
				t.Errorf("%q is %d, want %d", text, got, c.want)
			}
		}
	}
}

func TestNewsOfProgressFindsItsSection(t *testing.T) {
	entries := []outline.Entry{{ID: "5", Title: "Chapter 5 Proof"}, {ID: "5.3", Title: "5.3 Induction", Depth: 1}, {ID: "5.30", Title: "5.30 Two cases", Depth: 1},
		{ID: "5.31", Title: "5.31 Strong induction", Depth: 1}}
	for text, want := range map[string]struct {
		news    talk.News
		section string
	}{
		"finished 5.3": {talk.Finished, "5.3"}, "OK, I've just finished chapter 5!": {talk.Finished, "5"}, "I'm done with this section": {talk.Finished, "5.31"},
		"I’m stuck on induction": {talk.Stuck, "5.3"}, "I don't understand strong induction": {talk.Stuck, "5.31"}, "We are on section 5.31 now": {talk.Begun, "5.31"},
		"I'll do 5.3 tomorrow": {talk.Intended, "5.3"}, "finished 5.4": {talk.Finished, ""}, "I haven't finished 5.3": {}, "Who finished the proof?": {},
		"I finished 5.3 and 5.31": {talk.Finished, "5.3 5.31"}, "finished sections 5.3 to 5.31": {talk.Finished, "5.3 5.30 5.31"}, "finished 5.3 and 5.4": {talk.Finished, ""},
		"finished chapter five": {talk.Finished, "5"}, "finished chapter two": {talk.Finished, ""}, "finished 5.3 today, it was hard": {talk.Finished, "5.3"},
		"I finished section 5.3, what's next?": {talk.Finished, "5.3"}, "finished induction, at last": {talk.Finished, "5.3"}, "I'm stuck on 5 + 3": {talk.Stuck, ""},
	} {
		news, name := talk.ReadNews(text)
		var ids []string
		for _, e := range talk.FindSections(entries, name, "5.31") {
			ids = append(ids, e.ID)
		}
		if news != want.news || news != talk.NoNews && strings.Join(ids, " ") != want.section {
			t.Errorf("%q is %d about %q, in %q", text, news, name, ids)
		}
	}
}

func TestATopicBringsNoFiguresToWork(t *testing.T) {
	for text, want := range map[string]bool{
		"The Great War 1914-1918": true, "2D and 3D shapes": true, "The 7 and 8 times tables": true, "Numbers from 1 to 10": true, "Europe from 1815 to 1848": true,
		"A train travels 300 km in 4 hours. Average speed?": false, "Why does 4x + 3 = 27 have one root": false, "Share 1500 between 12": false,
	} {
		if talk.IsTopic(text, expr.DefaultLimits) != want {
			t.Errorf("%q should be a topic: %t", text, want)
		}
	}
}

func TestOnlyRetrievedPagesAreCited(t *testing.T) {
	for reply, want := range map[string]string{
		"Take f[1], $\\sqrt [9]{8}$ and `a = [9]`.": "Take f[1], $\\sqrt [9]{8}$ and `a = [9]`.", "It is on page 99 of the book.": "It is.",
		"Yes [p. 3].": "Yes [p. 3].", "Yes (pages 3-9).": "Yes [p. 3].", "Yes [9].": "Yes.", "It says so on page 9.": "It says so.",
		"Yes [p. 3, p. 4]": "Yes [p. 3] [p. 4]", "The point (3, 9) and step 9.": "The point (3, 9) and step 9.",
	} {
		if got := talk.Vet(reply, []int{3, 4}); got != want {
			t.Errorf("%q became %q, want %q", reply, got, want)
		}
	}
}

func TestAnExerciseBroughtPieceByPieceIsGuarded(t *testing.T) {
	const material = "Water boils at 100 degrees."
	pieces := []string{"I have 17 apples", "and get 25 more", "total?"}
	for reply, leaks := range map[string]bool{"You have 42.": true, "You have forty-two.": true, "Start from your 17. Water boils at 100 degrees.": false} {
		if got := talk.Leaks(reply, pieces, material, expr.DefaultLimits); got != leaks {
			t.Errorf("%q leaks: %t", reply, got)
		}
	}
	if talk.Leaks("It is 212 in Fahrenheit.", []string{"When does water boil?"}, material, expr.DefaultLimits) {
		t.Error("a learner who brought no figures has nothing to be given away")
	}
}
