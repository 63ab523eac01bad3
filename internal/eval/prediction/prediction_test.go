package prediction_test

import (
	"math"
	"testing"

	"meno/internal/eval/prediction"
)

func TestScoresMatchASumByHand(t *testing.T) {
	// Of the four pairs of a right and a wrong answer, three are in order and one is tied.
	r, ok := prediction.Score([]prediction.Guess{{0.9, true}, {0.5, true}, {0.5, false}, {0.2, false}})
	if !ok || r.AUC != 0.875 || math.Abs(r.Brier-0.1375) > 1e-9 || math.Abs(r.CalibrationError-0.075) > 1e-9 || len(r.Bands) != 3 {
		t.Errorf("got %+v", r)
	}
	if _, ok := prediction.Score([]prediction.Guess{{0.9, true}}); ok {
		t.Error("right answers alone have no AUC")
	}
}

func TestAnAnswerIsPredictedBeforeItIsSeen(t *testing.T) {
	a, b := prediction.NewSchool(), prediction.NewSchool()
	if a.Answer("l", "s", true) != 0.5 || b.Answer("l", "s", false) != 0.5 || a.Answer("l", "s", false) <= b.Answer("l", "s", true) {
		t.Error("only earlier answers should move a prediction")
	}
}
