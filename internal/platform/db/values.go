package db

import (
	"database/sql"
	"slices"
	"time"

	"github.com/google/uuid"
)

// NewID makes a record's id: a version 7 UUID, so newer ids sort later.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// Now is the current time exactly as the database will give it back: in UTC, to the microsecond.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// storedValues turns times into microseconds since 1970, and the zero time into NULL.
func storedValues(args []any) []any {
	stored := slices.Clone(args)
	for i, arg := range args {
		if t, ok := arg.(time.Time); ok {
			stored[i] = sql.NullInt64{Int64: t.UnixMicro(), Valid: !t.IsZero()}
		}
	}
	return stored
}

// scanTargets undoes storedValues.
func scanTargets(dest []any) []any {
	targets := slices.Clone(dest)
	for i, target := range dest {
		if t, ok := target.(*time.Time); ok {
			targets[i] = (*storedTime)(t)
		}
	}
	return targets
}

type storedTime time.Time

func (t *storedTime) Scan(src any) error {
	var micros sql.NullInt64
	if err := micros.Scan(src); err != nil {
		return err
	}
	*t = storedTime{}
	if micros.Valid {
		*t = storedTime(time.UnixMicro(micros.Int64).UTC())
	}
	return nil
}

// NullIfEmpty stores an absent text as NULL, for a column that is unique or a key.
func NullIfEmpty(text string) any { return sql.NullString{String: text, Valid: text != ""} }
