package safety

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
)

// Alert is one message that an adult should read.
type Alert struct {
	Learner string
	Concern Concern
	// Place is where the learner was, such as "solve", and SourceID the record there, if there is one.
	Place    string
	SourceID string
	Text     string

	// The rest is set by this package.
	ID             string
	RaisedAt       time.Time
	AcknowledgedAt time.Time // zero while it is open
}

// ErrNoAlert means that no alert has the id that was given.
var ErrNoAlert = errors.New("no alert has this id")

// warnEvery spaces one learner's warnings in the log. Their alerts are all kept.
const warnEvery = time.Minute

// Raise stores an alert, in the transaction that stores the learner's message. The log and the
// counter do not wait for the commit: of the two faults, a warning too many is the lesser.
func (s *Safety) Raise(ctx context.Context, tx *db.Tx, a Alert) error {
	if a.Concern != SelfHarm && a.Concern != Abuse {
		return fmt.Errorf("raise an alert: %q is not a concern", a.Concern)
	}
	id, now := db.NewID(), s.now()
	var warned bool
	err := tx.Row(ctx, `
		SELECT EXISTS (SELECT 1 FROM safety_alerts WHERE account_id = $1 AND created_at > $2 AND concern = $3 AND acknowledged_at IS NULL)`,
		a.Learner, now.Add(-warnEvery), string(a.Concern)).Scan(&warned)
	if err != nil {
		return fmt.Errorf("look for recent alerts: %w", err)
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO safety_alerts (id, account_id, concern, place, source_id, text, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		id, a.Learner, string(a.Concern), a.Place, a.SourceID, a.Text, now)
	if err != nil {
		return fmt.Errorf("raise an alert: %w", err)
	}
	s.raised.WithLabelValues(string(a.Concern)).Inc()
	if !warned {
		s.log.WarnContext(ctx, "safety alert: a learner may need help; run meno alerts", "alert", id, "place", a.Place)
		if s.tell != nil {
			return s.tell(ctx, tx, a)
		}
	}
	return nil
}

// Acknowledge closes an alert, and with earlier the same learner's older ones too. What they wrote
// since stays open, as it may not have been read. It returns how many it closed. The account
// that did it is empty for the command line.
func (s *Safety) Acknowledge(ctx context.Context, id, by string, earlier bool) (closed int64, err error) {
	var learner string
	var raisedAt time.Time
	err = s.db.Row(ctx, `SELECT account_id, created_at FROM safety_alerts WHERE id = $1`, id).Scan(&learner, &raisedAt)
	if errors.Is(err, db.ErrNoRows) {
		return 0, ErrNoAlert
	}
	if err != nil {
		return 0, fmt.Errorf("find an alert: %w", err)
	}
	closed, err = s.db.Exec(ctx, `
		UPDATE safety_alerts SET acknowledged_at = $1, acknowledged_by = $6
		WHERE account_id = $2 AND acknowledged_at IS NULL AND (id = $3 OR $4 AND created_at < $5)`,
		s.now(), learner, id, earlier, raisedAt, db.NullIfEmpty(by))
	if err != nil {
		return 0, fmt.Errorf("acknowledge an alert: %w", err)
	}
	return closed, nil
}

// Awaited reports whether any of a learner's alerts is open.
func Awaited(ctx context.Context, from db.Reader, learner string) (open bool, err error) {
	err = from.Row(ctx, `SELECT EXISTS (SELECT 1 FROM safety_alerts WHERE account_id = $1 AND acknowledged_at IS NULL)`, learner).Scan(&open)
	return open, err
}

// Holdings are this package's tables. An open alert never expires.
var Holdings = []account.Holding{{
	Table: "safety_alerts", Whose: account.Own, Old: "created_at < $1 AND acknowledged_at IS NOT NULL", Key: "id",
	Shown: "id account_id concern place source_id text created_at acknowledged_at", Withheld: "acknowledged_by",
}}

// Remind warns in the log if any alert is open.
func (s *Safety) Remind(ctx context.Context) error {
	open, err := s.CountOpen(ctx)
	if open > 0 {
		s.log.WarnContext(ctx, "safety alerts are waiting; run meno alerts", "open", open)
	}
	return err
}

// CountOpen counts the alerts that nobody has acknowledged.
func (s *Safety) CountOpen(ctx context.Context) (open int, err error) {
	if err := s.db.Row(ctx, `SELECT COUNT(*) FROM safety_alerts WHERE acknowledged_at IS NULL`).Scan(&open); err != nil {
		return 0, fmt.Errorf("count open alerts: %w", err)
	}
	return open, nil
}

// openGauge is not a number when the database is down, since zero would say that all is well.
func (s *Safety) openGauge() float64 {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	open, err := s.CountOpen(ctx)
	if err != nil {
		return math.NaN()
	}
	return float64(open)
}
