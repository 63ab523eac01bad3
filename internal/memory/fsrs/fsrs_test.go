package fsrs_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"
	"time"
	_ "time/tzdata"

	"meno/internal/memory/fsrs"
)

type review struct {
	On    fsrs.Day
	Grade fsrs.Grade
}

func TestSchedulesAgreeWithTSFSRS(t *testing.T) {
	if _, err := os.Stat("../../../web/node_modules"); err != nil {
		t.Skip("ts-fsrs comes with the web app's tools, which make test installs")
	}
	random := rand.New(rand.NewPCG(6, 0))
	histories, ours := make([][]review, 1000), make([][]fsrs.Schedule, 1000)
	for i := range histories {
		s, on := fsrs.Schedule{}, fsrs.Day(20_000)
		for range 1 + random.IntN(20) {
			r := review{on, fsrs.Grade(1 + random.IntN(4))}
			s = s.Review(r.Grade, on)
			histories[i], ours[i] = append(histories[i], r), append(ours[i], s)
			on += []fsrs.Day{0, 1, s.Due - on, s.Due - on, fsrs.Day(random.IntN(3 * int(s.Due-on)))}[random.IntN(5)] // early, on time and late
		}
	}
	input, _ := json.Marshal(histories)
	node := exec.Command("node", "testdata/reference.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	var theirs [][]fsrs.Schedule
	if err != nil || json.Unmarshal(output, &theirs) != nil || len(theirs) != len(histories) {
		t.Fatalf("ts-fsrs gave %.200s: %v", output, err)
	}
	reviews := 0
	for i, history := range ours {
		for j, got := range history {
			// ts-fsrs rounds each step to eight places.
			if want := theirs[i][j]; got.Due != want.Due || math.Abs(got.Stability/want.Stability-1) > 1e-5 || math.Abs(got.Difficulty-want.Difficulty) > 1e-6 {
				t.Fatalf("after %v: got %+v, want %+v", histories[i][:j+1], got, want)
			}
			reviews++
		}
	}
	t.Logf("%d reviews in %d histories agree", reviews, len(histories))
}

func TestADayIsTheLearnersOwn(t *testing.T) {
	at := time.Date(2030, 3, 10, 11, 30, 0, 0, time.UTC)
	for name, want := range map[string]string{"Pacific/Auckland": "2030-03-11", "Europe/London": "2030-03-10", "Etc/GMT+12": "2030-03-09"} {
		if zone, _ := time.LoadLocation(name); fsrs.DayOf(at, zone).String() != want {
			t.Errorf("in %s it is %s", name, fsrs.DayOf(at, zone))
		}
	}
}
