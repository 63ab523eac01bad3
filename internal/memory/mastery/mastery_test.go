package mastery_test

import (
	"strings"
	"testing"

	"meno/internal/memory/fsrs"
	"meno/internal/memory/mastery"
)

// play takes + for a right answer, n for one after a nudge, h for one after the method was given, - for a wrong one,
// ? for a question asked again, s for a hint, ! for "still confused", g for "got it", and . for a day going by.
func play(l *mastery.Learner, story string) (t mastery.Trace, today fsrs.Day) {
	signs := map[rune]mastery.Observation{
		'+': {Sign: mastery.Answer, Credit: 1}, 'h': {Sign: mastery.Answer, Credit: mastery.Credit(2)}, '-': {Sign: mastery.Answer},
		'?': {Sign: mastery.Returned}, '!': {Sign: mastery.Confused}, 'g': {Sign: mastery.Claimed}, 's': {Sign: mastery.Stuck},
		'n': {Sign: mastery.Answer, Credit: mastery.Credit(1)},
	}
	today = 20_000
	for _, r := range story {
		if o, ok := signs[r]; ok {
			o.On = today
			l.Observe(&t, o, 0)
		} else {
			today++
		}
	}
	return t, today
}

func TestStatesAreEarnedAndFade(t *testing.T) {
	month := strings.Repeat(".", 30)
	for want, stories := range map[mastery.State][]string{
		mastery.New:      {""},
		mastery.Learning: {"+", "++", "hhhhhhhhhh", "s", "sh", "sshsshssh", "ggggg", "?", "!", "++++" + month + "-", "---++"},
		mastery.Weak:     {"-", "--h", "ss", "!!", "++++--", "--g"},
		mastery.Mastered: {"++++", "+++++-", "++++??????????", "++++!", "---.++++++", "++++" + month + "+", "++++..."},
		mastery.Due:      {"++++" + month, "---.++++++" + month},
	} {
		for _, story := range stories {
			if trace, today := play(&mastery.Learner{}, story); trace.State(today) != want {
				t.Errorf("%q is %s at %.2f, want %s", story, trace.State(today), trace.P, want)
			}
		}
	}
}

func TestHintsAndTimeLowerTheChance(t *testing.T) {
	chance := func(story string) float64 {
		trace, today := play(&mastery.Learner{}, story)
		return trace.Chance(today)
	}
	for _, pair := range [][2]string{{"+++", "hhh"}, {"hhh", "---"}, {"+++", "+++......"}, {"-+", "+-"}, {"snsnsn", "-+-+-+"}} {
		if chance(pair[0]) <= chance(pair[1]) {
			t.Errorf("%q gives %.2f and %q gives %.2f", pair[0], chance(pair[0]), pair[1], chance(pair[1]))
		}
	}
}

func TestOtherSkillsNeitherBarMasteryNorHideAStruggle(t *testing.T) {
	var poor, strong mastery.Learner
	play(&poor, strings.Repeat("-", 200))
	play(&strong, strings.Repeat("+", 200))
	if trace, today := play(&poor, "++++++"); trace.State(today) != mastery.Mastered {
		t.Errorf("got %+v", trace)
	}
	if trace, today := play(&strong, "--"); trace.State(today) != mastery.Weak {
		t.Errorf("got %+v", trace)
	}
}
