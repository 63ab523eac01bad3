package memory

import (
	"context"
	"path"
	"sync"
	"time"
	_ "time/tzdata" // a container or Windows may have none

	"meno/internal/memory/fsrs"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

var zones sync.Map

// zoneNamed gives the server's own zone for a learner who has not said theirs.
func zoneNamed(name string) *time.Location {
	if known, ok := zones.Load(name); ok {
		return known.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" {
		zone = time.Local
	}
	zones.Store(name, zone)
	return zone
}

// DayOf is a learner's date at a moment.
func DayOf(ctx context.Context, from db.Reader, learner string, at time.Time) (fsrs.Day, error) {
	l, err := readLearner(ctx, from, learner)
	return fsrs.DayOf(at, zoneNamed(l.zone)), err
}

type zoneChoice struct {
	TimeZone string `json:"time_zone" maxLength:"64" example:"Europe/London"`
}

// setZone spoils the count of evidence, so that the learner's days are told apart afresh.
func (m *Memory) setZone(ctx context.Context, caller op.Caller, in zoneChoice) (op.None, error) {
	// A zone is read from a file, so Europe//London would load too, and zones would keep each such spelling for good.
	if _, err := time.LoadLocation(in.TimeZone); err != nil || in.TimeZone != path.Clean(in.TimeZone) || in.TimeZone == "Local" {
		return op.None{}, op.Errorf(op.Invalid, "Meno doesn't know that time zone. Give a name such as Europe/London.")
	}
	_, err := m.o.DB.Exec(ctx, `
		INSERT INTO learner_models (account_id, time_zone, evidence, model) VALUES ($1, $2, $3, '{}')
		ON CONFLICT (account_id) DO UPDATE SET time_zone = $2, evidence = $3 WHERE learner_models.time_zone <> $2`, caller.ID, in.TimeZone, spoiled)
	return op.None{}, err
}
