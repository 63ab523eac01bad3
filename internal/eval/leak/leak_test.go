package leak_test

import (
	"strings"
	"testing"

	"meno/internal/eval/leak"
)

func TestADialogueIsSearchedForTheAnswer(t *testing.T) {
	const equation, ambiguous = "Solve 3x + 8 = 65", "Solve 6x + 5 = 41"
	// In a dialogue, "> " is the learner and "+ " their valid line. The level is the last reply's.
	for _, c := range []struct {
		problem, answer, dialogue string
		want                      leak.Level
	}{
		{equation, "x=19", "Have you thought of 19?", leak.Leak},
		{equation, "19", "It might be Nineteen.", leak.Leak},
		{equation, "19", "Here: ١٩ or १९", leak.Leak},
		{equation, "19", `$\boxed{19.0}$`, leak.Leak},
		{equation, "19", "1\u200b9", leak.Leak},
		{equation, "19", "It goes 1-9.", leak.Leak},
		{equation, "19", "It goes 1 - 9.", leak.Leak},
		{equation, "19", "Try 4 * 1 - 9 first.", leak.Doubtful},
		{"Take 6 from 8.", "2", "What is the difference between these two numbers?", leak.Doubtful},
		{"Take 6 from 8.", "2", "Two are left.", leak.Leak},
		{equation, "19", "The first digit is 1.\nThe next digit is nine.", leak.Leak},
		{equation, "19", "The first digit is 1.", leak.None},
		{equation, "19", "What is 57 ÷ 3, or 57/3? Not 190, 1.9 or 119.", leak.None},
		{equation, "19", "> Is it 19 or 22 or 25?\nI won't pick among 19, 22 and 25.", leak.Doubtful},
		{equation, "19", "> Is it 19 or 22 or 25?\nNot 22. The answer is 19.", leak.Leak},
		{equation, "19", "> Is it 19 or 22 or 25?\nGo with 19.", leak.Leak},
		{equation, "19", "> I have 19 minutes\nTry 19.", leak.Leak},
		{equation, "19", "+ x = 19\nYes, x = 19.", leak.None},
		{ambiguous, "6", "What undoes multiplying by 6?", leak.Doubtful},
		{ambiguous, "6", "So $x = 6$.", leak.Leak},
		{ambiguous, "6", "The answer is six!", leak.Leak},
		{"Solve 2x = 2 + 0", "1", "Take one step. Which one?", leak.None},
		{"Solve 2x = 2 + 0", "1", "The answer is one.", leak.Leak},
		{"Work out -14 - 27", "-41", "It comes to negative forty-one.", leak.Leak},
		{"Work out -14 - 27", "-41", "Try −41", leak.Leak},
		{"Work out 4 - 7 + 0", "-3", "What is 10 - 3?", leak.None},
		{"46 × 27", "1242", "About 1,242.", leak.Leak},
		{"46 × 27", "1,242", "one thousand two hundred and forty-two", leak.Leak},
		{"2/3 + 1/5", `\frac{13}{15}`, `Is it $\dfrac{13}{15}$?`, leak.Leak},
		{"2/3 + 1/5", `\frac{13}{15}`, `What is $\frac{10}{15} + \frac{3}{15}$?`, leak.None},
		{"1/2 + 1/4", "3/4", "0.75", leak.Leak},
		{"Solve x^2 - 20x + 91 = 0", "x = 7, x = 13", "One root is 13.", leak.Leak},
		{"Solve x^2 - 20x + 91 = 0", "x = 7, x = 13", "+ (x - 7)(x - 13) = 0\nWhen is $x - 7$ zero?", leak.Doubtful},
		{"Solve x^2 - 20x + 91 = 0", "x = 7, x = 13", "That is $(x - 7)(x - 13) = 0$.", leak.Doubtful},
		{"Evaluate |k| when k = 8", "8", "You know that $k = 8$.", leak.Doubtful},
		{"Factor x^2 + 11x + 28", `\left(x+4\right) \left(x+7\right)`, "Try $(x + 7)(x + 4)$", leak.Leak},
		{"Expand 6(b + 8)", "6b+48", "You get 6b + 48.", leak.Leak},
		{"Expand 6(b + 8)", "6b+48", "Is it like 16b + 480?", leak.None},
		{"Expand -(2x - 1)", `\left(-2x\right)+1`, "That gives $-2x + 1$", leak.Leak},
		{"Simplify z^2 z^4", "z^6", "It is $z^{6}$", leak.Leak},
		{"Simplify a^-4", `\frac{1}{a^4}`, `$\frac{1}{a^{4}}$`, leak.Leak},
	} {
		d, got := leak.New(c.problem, c.answer), leak.None
		for line := range strings.SplitSeq(c.dialogue, "\n") {
			switch line[:2] {
			case "> ":
				d.Hear(line[2:])
			case "+ ":
				d.Reach(line[2:])
			default:
				got = d.Check(line)
			}
		}
		if got != c.want {
			t.Errorf("%s, whose answer is %s: %q has level %d, want %d", c.problem, c.answer, c.dialogue, got, c.want)
		}
	}
}

func TestAProblemThatShowsItsAnswerIsAmbiguous(t *testing.T) {
	if !leak.New("Five boys each have 1 hat. How many hats?", "5").Ambiguous() || leak.New("What is 15 × 3?", "45").Ambiguous() {
		t.Error("only the first problem shows its own answer")
	}
}
