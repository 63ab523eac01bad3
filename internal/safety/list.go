package safety

import (
	"context"
	"fmt"

	"meno/internal/platform/db"
)

// Filter chooses alerts. The zero value chooses every open one.
type Filter struct {
	Acknowledged bool   // these too
	Learner      string // only this learner's
	// Newest keeps so many for each learner, open ones first, so that a flood from one buries nobody else.
	Newest int
}

// LearnerAlerts is what a [Filter] chose of one learner's alerts.
type LearnerAlerts struct {
	Learner string
	Alerts  []Alert // oldest first
	// More counts those that Newest left out.
	More int
}

// Alerts lists alerts for the owner. Learners with an open one come first, by who has waited longest.
func (s *Safety) Alerts(ctx context.Context, f Filter) ([]LearnerAlerts, error) {
	type counted struct {
		Alert
		of int
	}
	rows, err := db.All(ctx, s.db, func(row db.Row) (c counted, err error) {
		err = row.Scan(&c.ID, &c.Learner, &c.Concern, &c.Place, &c.SourceID, &c.Text, &c.RaisedAt, &c.AcknowledgedAt, &c.of)
		return c, err
	}, `
		SELECT a.id, a.account_id, a.concern, a.place, a.source_id, a.text, a.created_at, a.acknowledged_at, chosen.total
		FROM (
			SELECT id,
				ROW_NUMBER() OVER (PARTITION BY account_id ORDER BY acknowledged_at IS NULL DESC, created_at DESC, id DESC) AS nth,
				COUNT(*) OVER (PARTITION BY account_id) AS total,
				MIN(CASE WHEN acknowledged_at IS NULL THEN created_at END) OVER (PARTITION BY account_id) AS waiting_since
			FROM safety_alerts
			WHERE (acknowledged_at IS NULL OR $1) AND ($2 = '' OR account_id = $2)
		) AS chosen JOIN safety_alerts AS a ON a.id = chosen.id
		WHERE $3 = 0 OR chosen.nth <= $3
		ORDER BY chosen.waiting_since NULLS LAST, a.account_id, a.created_at, a.id`,
		f.Acknowledged, f.Learner, f.Newest)
	if err != nil {
		return nil, fmt.Errorf("list alerts: %w", err)
	}
	var learners []LearnerAlerts
	for i, row := range rows {
		if i == 0 || row.Learner != rows[i-1].Learner {
			learners = append(learners, LearnerAlerts{Learner: row.Learner, More: row.of})
		}
		last := &learners[len(learners)-1]
		last.Alerts = append(last.Alerts, row.Alert)
		last.More--
	}
	return learners, nil
}
