package report

import "testing"

func TestACommentIsHeldToTheScore(t *testing.T) {
	some := Card{Right: 4, Marked: 6, Percent: 67, Levels: []Level{{"easy", 2, 2}, {"hard", 2, 4}}}
	all := Card{Right: 3, Marked: 3, Percent: 100}
	for _, c := range []struct {
		card        Card
		comment     string
		contradicts bool
	}{
		{some, "You got 4 out of 6, which is 66.7%.", false},
		{some, "Two of the four hard ones were right.", false},
		{some, `Go over 1/2 + 1/3, and $5/6$ of $50\%$.`, false},
		{some, "You didn’t get everything right, and you got two wrong.", false},
		{some, "Next time you can get them all right.", false},
		{all, "Full marks! You made no mistakes.", false},
		{some, "You got five out of six.", true},
		{some, "Score: 6/6", true},
		{some, "That is 90 per cent.", true},
		{some, "You answered 5 questions correctly.", true},
		{some, "You got one wrong.", true},
		{some, "A perfect score!", true},
		{some, "All your answers were correct.", true},
		{all, "You missed the question on tails.", true},
	} {
		if got := c.card.Contradicts(c.comment); got != c.contradicts {
			t.Errorf("%q on %d of %d: got %v", c.comment, c.card.Right, c.card.Marked, got)
		}
	}
}
