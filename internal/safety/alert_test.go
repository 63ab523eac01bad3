package safety

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
)

// fixture is a Safety whose clock, log and metrics the test holds.
type fixture struct {
	*Safety
	clock   time.Time
	logged  strings.Builder
	metrics *prometheus.Registry
}

func newFixture(o Options) *fixture {
	f := &fixture{clock: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC), metrics: prometheus.NewRegistry()}
	o.Now, o.Log, o.Metrics = func() time.Time { return f.clock }, slog.New(slog.NewTextHandler(&f.logged, nil)), f.metrics
	f.Safety = New(o)
	return f
}

func eachSchool(t *testing.T, test func(t *testing.T, f *fixture)) {
	dbtest.Each(t, []fs.FS{account.Migrations, Migrations}, func(t *testing.T, d *db.DB) {
		for _, id := range []string{"ada", "ben"} {
			if _, err := d.Exec(t.Context(), `INSERT INTO accounts (id, role, created_at) VALUES ($1, 'guest', 0)`, id); err != nil {
				t.Fatal(err)
			}
		}
		test(t, newFixture(Options{DB: d}))
	})
}

// raise raises an alert for each text, a second apart.
func (f *fixture) raise(t *testing.T, learner string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		f.clock = f.clock.Add(time.Second)
		err := f.db.Write(t.Context(), func(tx *db.Tx) error {
			return f.Raise(t.Context(), tx, Alert{Learner: learner, Concern: SelfHarm, Place: "solve", SourceID: "problem", Text: text})
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// wantList checks a list, written as "ada+2: c d; ben: e", and returns its alerts by text.
func (f *fixture) wantList(t *testing.T, filter Filter, want string) map[string]Alert {
	t.Helper()
	learners, err := f.Alerts(t.Context(), filter)
	if err != nil {
		t.Fatal(err)
	}
	byText := map[string]Alert{}
	var parts []string
	for _, l := range learners {
		part := fmt.Sprintf("%s+%d:", l.Learner, l.More)
		for _, a := range l.Alerts {
			part, byText[a.Text] = part+" "+a.Text, a
		}
		parts = append(parts, part)
	}
	if got := strings.Join(parts, "; "); got != want {
		t.Errorf("%+v lists %q, want %q", filter, got, want)
	}
	return byText
}

func (f *fixture) metric(t *testing.T, name string) (sum float64) {
	t.Helper()
	families, err := f.metrics.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == name {
				sum += m.GetCounter().GetValue() + m.GetGauge().GetValue()
			}
		}
	}
	return sum
}

func TestAnAlertStaysUntilAcknowledged(t *testing.T) {
	eachSchool(t, func(t *testing.T, f *fixture) {
		f.raise(t, "ada", "private words")
		a := f.wantList(t, Filter{}, "ada+0: private words")["private words"]
		if want := (Alert{"ada", SelfHarm, "solve", "problem", "private words", a.ID, f.clock, time.Time{}}); a != want {
			t.Errorf("stored %+v, want %+v", a, want)
		}
		if err := f.Remind(t.Context()); err != nil {
			t.Fatal(err)
		}
		if log := f.logged.String(); strings.Count(log, "level=WARN") != 2 || !strings.Contains(log, a.ID) || strings.Contains(log, "private") {
			t.Errorf("the log is %s", log)
		}
		if f.metric(t, "meno_safety_alerts_open") != 1 {
			t.Error("the gauge does not show it")
		}

		for _, want := range []int64{1, 0} {
			if closed, err := f.Acknowledge(t.Context(), a.ID, "", false); err != nil || closed != want {
				t.Errorf("closed %d, want %d: %v", closed, want, err)
			}
		}
		f.wantList(t, Filter{}, "")
		if at := f.wantList(t, Filter{Acknowledged: true}, "ada+0: private words")["private words"].AcknowledgedAt; !at.Equal(f.clock) {
			t.Errorf("acknowledged at %v", at)
		}
		f.logged.Reset()
		if err := f.Remind(t.Context()); err != nil || f.logged.Len() > 0 {
			t.Errorf("reminded of nothing: %v %s", err, &f.logged)
		}
		if f.metric(t, "meno_safety_alerts_open") != 0 || f.metric(t, "meno_safety_alerts_total") != 1 {
			t.Error("the metrics do not show one alert, closed")
		}
		if _, err := f.Acknowledge(t.Context(), "ada", "", false); !errors.Is(err, ErrNoAlert) {
			t.Errorf("a wrong id gave %v", err)
		}
	})
}

func TestAFloodBuriesNobody(t *testing.T) {
	eachSchool(t, func(t *testing.T, f *fixture) {
		f.raise(t, "ben", "a", "b")
		f.raise(t, "ada", "quiet")
		f.raise(t, "ben", "c", "d", "e")
		alerts := f.wantList(t, Filter{Newest: 2}, "ben+3: d e; ada+0: quiet")
		f.wantList(t, Filter{Learner: "ben"}, "ben+0: a b c d e")
		if warnings := strings.Count(f.logged.String(), "\n"); warnings != 2 {
			t.Errorf("%d warnings, want one for each learner", warnings)
		}

		if closed, err := f.Acknowledge(t.Context(), alerts["d"].ID, "", true); err != nil || closed != 4 {
			t.Errorf("closed %d: %v", closed, err)
		}
		f.wantList(t, Filter{}, "ada+0: quiet; ben+0: e")
	})
}

func TestAnAlertGoesOnlyWithItsTransactionOrItsAccount(t *testing.T) {
	eachSchool(t, func(t *testing.T, f *fixture) {
		raced := errors.New("another turn won")
		err := f.db.Write(t.Context(), func(tx *db.Tx) error {
			if f.Raise(t.Context(), tx, Alert{Learner: "ada", Text: "no concern"}) == nil {
				t.Error("raised an alert about nothing")
			}
			return errors.Join(f.Raise(t.Context(), tx, Alert{Learner: "ada", Concern: Abuse, Text: "undone"}), raced)
		})
		if !errors.Is(err, raced) {
			t.Fatal(err)
		}
		f.raise(t, "ada", "kept")
		f.raise(t, "ben", "deleted")
		if _, err := f.db.Exec(t.Context(), `DELETE FROM accounts WHERE id = 'ben'`); err != nil {
			t.Fatal(err)
		}
		f.wantList(t, Filter{Acknowledged: true}, "ada+0: kept")
	})
}

func TestTheGaugeDoesNotSayZeroWhenItCannotCount(t *testing.T) {
	unmigrated := dbtest.Place{Folder: t.TempDir()}.Open(t)
	if open := newFixture(Options{DB: unmigrated}).metric(t, "meno_safety_alerts_open"); !math.IsNaN(open) {
		t.Errorf("the gauge is %v", open)
	}
}
