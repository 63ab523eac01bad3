package program_test

import (
	"testing"

	"meno/internal/peer/exercise"
	"meno/internal/peer/program"
)

func TestShows(t *testing.T) {
	mend := func(faulty, mended []string) exercise.Misconception {
		return exercise.Misconception{Mends: []exercise.Mend{{Faulty: faulty, Mended: mended}}}
	}
	power := mend([]string{"area = side ^ 2"}, []string{"area = side ** 2"})
	indent := mend([]string{"    print(total)"}, []string{"print(total)"})
	misnamed := mend([]string{"print(Total)"}, []string{"print(total)"})
	lacking := mend(nil, []string{"items.sort()"})
	for _, c := range []struct {
		authored, code string
		m              exercise.Misconception
		want           bool
	}{
		{"area = side ^ 2", "a=s^2  # squared", power, true},
		{"area = side ^ 2", "area = side * side", power, false},
		{"area = side ^ 2", "# area = side ^ 2\narea = side ** 2", power, false},
		{"area = side ^ 2", "area = side ^ 2\narea = side ** 2", power, false},
		{"    print(total)", "\tprint(t)", indent, true},
		{"    print(total)", "print(total)", indent, false},
		{"print(Total)", "print(total)", misnamed, false},
		{"print(items)", "print(things)", lacking, true},
		{"print(items)", "things.sort()\nprint(things)", lacking, false},
	} {
		if got := program.Shows(c.code, c.authored, c.m); got != c.want {
			t.Errorf("%q beside %q: got %v", c.code, c.authored, got)
		}
	}
}

func TestHasTakesWholeTokens(t *testing.T) {
	for _, c := range []struct {
		code, bit string
		want      bool
	}{
		{"print(7 / 2)", "/", true}, {"print(7 // 2)", "/", false}, {`print("7 / 2")`, "/", false},
		{"names.sort( )", "sort()", true}, {"sorted(names)", "sort", false}, {"x = 1", "", false},
	} {
		if got := program.Has(c.code, c.bit); got != c.want {
			t.Errorf("%q in %q: got %v", c.bit, c.code, got)
		}
	}
}
