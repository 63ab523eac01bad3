package main

import (
	"testing"
	"time"

	"meno/internal/eval/load"
	"meno/internal/platform/db/dbtest"
)

func TestTheLoadsLessonsGetTheirVerdictsAndTheModelsWording(t *testing.T) {
	model, err := load.StartStandIn(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer model.Close()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		m := startMeno(t, place, "MENO_MODEL=stand-in", "MENO_MODEL_URL="+model.URL)
		const turns = 10 // more than the longest lesson has
		class, err := load.Enrol(t.Context(), m.nobody.URL, load.Crowd{Learners: len(load.Lessons), Every: time.Millisecond, For: turns * time.Millisecond})
		if err != nil {
			t.Fatal(err)
		}
		defer class.Close()
		got, want := class.Play(t.Context()), turns*len(load.Lessons)
		if got.FirstError != nil || len(got.Delays) != want || got.Worded < want*3/4 {
			t.Errorf("of %d turns, %d were answered and %d worded: %v", want, len(got.Delays), got.Worded, got.FirstError)
		}
	})
}

func TestALoadNeedsLearners(t *testing.T) {
	runMeno(t, "bench load --learners 0", "").want(t, 2, "must be above 0")
}
