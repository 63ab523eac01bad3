package classroom

import (
	"context"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

// SafetyAlert is one message that an adult should read.
type SafetyAlert struct {
	ID             string     `json:"id"`
	LearnerID      string     `json:"learner_id"`
	Learner        string     `json:"learner" doc:"Their name, which is empty for a guest who gave none."`
	ClassID        string     `json:"class_id,omitempty"`
	ProblemID      string     `json:"problem_id,omitempty" doc:"The record that it was written in, if the caller can read that."`
	Concern        string     `json:"concern"`
	Text           string     `json:"text"`
	RaisedAt       time.Time  `json:"raised_at"`
	AcknowledgedAt *time.Time `json:"acknowledged_at,omitempty"`
	AcknowledgedBy string     `json:"acknowledged_by,omitempty"`
}

// AlertList is a page of alerts, newest first.
type AlertList struct {
	Alerts     []SafetyAlert `json:"alerts"`
	NextCursor string        `json:"next_cursor,omitempty"`
}

type alertPage struct {
	Acknowledged bool   `query:"acknowledged" doc:"List the closed ones, and not the open ones."`
	Learner      string `query:"learner" maxLength:"64" doc:"Only this learner's."`
	op.Page
}

type alertID struct {
	ID string `path:"id" doc:"The alert's id."`
}

// isMine is the condition that the alert s goes to the account me: as the learner's teacher, or as the owner
// when they have none. For abuse a parent does not count, since the danger may be at home.
const (
	ownAdults = `SELECT 1 FROM taught WHERE learner_id = s.account_id AND active AND (kind = 'school' OR s.concern <> '` + string(safety.Abuse) + `')`
	isMine    = `(EXISTS (` + ownAdults + ` AND teacher_id = me.id) OR me.role = 'owner' AND NOT EXISTS (` + ownAdults + `))`

	fromAlerts = ` FROM safety_alerts s JOIN accounts me ON me.id = $1 JOIN accounts a ON a.id = s.account_id WHERE ` + isMine
)

func (d *Dashboard) listAlerts(ctx context.Context, caller op.Caller, in alertPage) (list AlertList, err error) {
	const mine = ` FROM taught WHERE teacher_id = $1 AND learner_id = a.id AND active)`
	list.Alerts, list.NextCursor, err = op.ReadPage(in.Page, func(before op.Cursor, limit int) ([]SafetyAlert, error) {
		return db.All(ctx, d.o.DB, scanAlert, `
			SELECT s.id, a.id, COALESCE((SELECT MIN(name)`+mine+`, a.name), COALESCE((SELECT MIN(class_id)`+mine+`, ''),
				COALESCE((SELECT id FROM problems WHERE id = s.source_id), ''), s.concern, s.text, s.created_at, s.acknowledged_at,
				COALESCE((SELECT name FROM accounts WHERE id = s.acknowledged_by), '')`+fromAlerts+`
			AND (s.acknowledged_at IS NOT NULL) = $2 AND ($3 = '' OR a.id = $3) AND (s.created_at, s.id) < ($4, $5)
			ORDER BY s.created_at DESC, s.id DESC LIMIT $6`, caller.ID, in.Acknowledged, in.Learner, before.At, before.ID, limit)
	}, func(a SafetyAlert) op.Cursor { return op.Cursor{At: a.RaisedAt, ID: a.ID} })
	return list, err
}

func scanAlert(row db.Row) (a SafetyAlert, err error) {
	var acknowledged time.Time
	err = row.Scan(&a.ID, &a.LearnerID, &a.Learner, &a.ClassID, &a.ProblemID, &a.Concern, &a.Text, &a.RaisedAt, &acknowledged, &a.AcknowledgedBy)
	if !acknowledged.IsZero() {
		a.AcknowledgedAt = &acknowledged
	}
	if a.ClassID == "" {
		a.ProblemID = ""
	}
	return a, err
}

func (d *Dashboard) acknowledge(ctx context.Context, caller op.Caller, in alertID) (op.None, error) {
	var learner string
	if err := d.o.DB.Row(ctx, `SELECT a.id`+fromAlerts+` AND s.id = $2`, caller.ID, in.ID).Scan(&learner); err != nil {
		return op.None{}, op.Found(err, op.Errorf(op.NotFound, "That alert isn't about one of your learners."))
	}
	defer d.o.Bus.Wake(learner)
	_, err := d.o.Safety.Acknowledge(ctx, in.ID, caller.ID, false)
	return op.None{}, err
}
