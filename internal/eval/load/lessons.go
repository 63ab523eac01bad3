package load

// Line is what a learner types, and the verdict that it must get.
type Line struct{ Text, Verdict string }

// Lessons mix good steps with slips, typing errors and enough stuck turns to reach a worked example.
var Lessons = []struct {
	Problem string
	Lines   []Line
}{
	{"Solve 2x + 5 = 13", []Line{
		{"2x = 18", "wrong"}, {"I don't know", "talk"}, {"2x = 8", "valid"}, {"x = 4", "correct"},
	}},
	{"Solve 3(x - 2) + 5 = x/2 + 9", []Line{
		{"3x - 6 + 5 = x/2 + 9", "valid"}, {"3x - 1 = x/2 + 9", "valid"}, {"I don't know", "talk"},
		{"3x = x/2 + 8", "wrong"}, {"I'm stuck", "talk"}, {"I don't know", "talk"},
		{"6x - 2 = x + 18", "valid"}, {"5x = 20", "valid"}, {"x = 4", "correct"},
	}},
	{`Work out $\frac{3}{4} + \frac{5}{6}$`, []Line{
		{"8/10", "wrong"}, {"9/12 + 10/12", "valid"}, {"19/12", "correct"},
	}},
	{"Expand (x + 3)(x - 5)", []Line{
		{"x^2 - 15", "wrong"}, {"x^2 - 5x + (3x -", "unreadable"}, {"x² - 5x + 3x - 15", "valid"}, {"x^2 - 2x - 15", "correct"},
	}},
	{"Solve 7 - 2x < 15", []Line{
		{"-2x < 8", "valid"}, {"x < -4", "wrong"}, {"why is that wrong?", "talk"}, {"x > -4", "correct"},
	}},
}
