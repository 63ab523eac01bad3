package memory

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"meno/internal/memory/concept"
	"meno/internal/memory/fsrs"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// learnerRow is a row of learner_models. Its count of evidence only ever grows, so it differs from the log's as soon as any
// is deleted, however that came about.
type learnerRow struct {
	zone     string
	evidence int64
	model    mastery.Learner
}

// spoiled is a count that no log can reach.
const spoiled = int64(1) << 50

func scanLearner(row db.Row) (l learnerRow, err error) {
	model := "{}"
	err = op.Found(row.Scan(&l.zone, &l.evidence, &model), nil)
	return l, cmp.Or(err, json.Unmarshal([]byte(model), &l.model))
}

func readLearner(ctx context.Context, from db.Reader, id string) (learnerRow, error) {
	return scanLearner(from.Row(ctx, `SELECT time_zone, evidence, model FROM learner_models WHERE account_id = $1`, id))
}

// observe locks the learner's row first, so that their evidence is taken one piece at a time.
func observe(ctx context.Context, tx *db.Tx, e Evidence) error {
	l, err := scanLearner(tx.Row(ctx, `
		INSERT INTO learner_models (account_id, time_zone, evidence, model) VALUES ($1, '', 1, '{}')
		ON CONFLICT (account_id) DO UPDATE SET evidence = learner_models.evidence + 1 RETURNING time_zone, evidence, model`, e.Learner))
	var stored string
	var ease float64
	var trace mastery.Trace
	err = cmp.Or(err, tx.Row(ctx, `
		SELECT COALESCE((SELECT trace FROM traces WHERE account_id = $1 AND concept = $2), '{}'), COALESCE((SELECT ease FROM skill_ease WHERE skill = $2), 0)`,
		e.Learner, e.Skill).Scan(&stored, &ease))
	if err := cmp.Or(err, json.Unmarshal([]byte(stored), &trace)); err != nil {
		return err
	}
	step := l.model.Observe(&trace, e.observation(zoneNamed(l.zone)), ease)
	_, err = tx.Exec(ctx, `
		INSERT INTO traces (account_id, concept, name, trace, updated_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (account_id, concept) DO UPDATE SET trace = $4, updated_at = $5`, e.Learner, e.Skill, e.Name, encode(trace), e.At)
	if err == nil && step != 0 {
		_, err = tx.Exec(ctx, `UPDATE learner_models SET model = $2 WHERE account_id = $1`, e.Learner, encode(l.model))
	}
	if err == nil && step != 0 && concept.IsSkill(e.Skill) { // the name of any other concept is the learner's own business
		_, err = tx.Exec(ctx, `INSERT INTO skill_ease (skill, ease) VALUES ($1, $2) ON CONFLICT (skill) DO UPDATE SET ease = skill_ease.ease + $2`, e.Skill, step)
	}
	return err
}

// traced is a row of traces.
type traced struct {
	mastery.Trace
	id, name  string
	updatedAt time.Time
}

// knowledge is some or all of a learner's traces, on their date.
type knowledge struct {
	zone   string
	today  fsrs.Day
	traces map[string]traced
}

func (k knowledge) state(id string) mastery.State { return k.traces[id].State(k.today) }

// know reads the traces of the concepts, or with none given all of them.
func (m *Memory) know(ctx context.Context, learner string, ids ...string) (knowledge, error) {
	l, err := readLearner(ctx, m.o.DB, learner)
	k := knowledge{zone: l.zone, today: fsrs.DayOf(m.o.Now(), zoneNamed(l.zone)), traces: map[string]traced{}}
	query, args := `SELECT concept, name, trace, updated_at FROM traces WHERE account_id = $1`, []any{learner}
	if len(ids) > 0 {
		query += ` AND concept IN (` + among(&args, ids) + `)`
	}
	_, readErr := db.All(ctx, m.o.DB, func(row db.Row) (t traced, err error) {
		var stored string
		err = row.Scan(&t.id, &t.name, &stored, &t.updatedAt)
		err = cmp.Or(err, json.Unmarshal([]byte(stored), &t.Trace))
		k.traces[t.id] = t
		return t, err
	}, query, args...)
	return k, cmp.Or(err, readErr)
}

// among adds values to a query's arguments, and gives their placeholders. It pads them to a power of two, so that few statements are prepared.
func among(args *[]any, values []string) string {
	count := 1
	for count < len(values) {
		count *= 2
	}
	list := db.Placeholders(len(*args)+1, count)
	for i := range count {
		*args = append(*args, values[i%len(values)])
	}
	return list
}

// knowAfresh is know for a screen. It first counts the log, which a turn has no time for.
func (m *Memory) knowAfresh(ctx context.Context, learner string) (knowledge, error) {
	if err := m.refresh(ctx, learner); err != nil {
		return knowledge{}, fmt.Errorf("work out mastery from the evidence: %w", err)
	}
	return m.know(ctx, learner)
}

// refresh plays a learner's log again if their traces do not sum it up: after an upgrade, a deletion or a change of zone.
func (m *Memory) refresh(ctx context.Context, learner string) error {
	var counted, logged int64
	var zone string
	err := m.o.DB.Row(ctx, `
		SELECT COALESCE(MAX(evidence), 0), COALESCE(MAX(time_zone), ''), (SELECT COUNT(*) FROM evidence WHERE account_id = $1)
		FROM learner_models WHERE account_id = $1`, learner).Scan(&counted, &zone, &logged)
	if err != nil || counted == logged {
		return err
	}
	l, traces, err := m.replay(ctx, learner, zone)
	if err != nil {
		return err
	}
	var rows [][]any
	for _, t := range traces {
		rows = append(rows, []any{learner, t.id, t.name, encode(t.Trace), t.updatedAt})
	}
	ctx = db.WithoutRider(ctx)
	return m.o.DB.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `
			INSERT INTO learner_models (account_id, time_zone, evidence, model) VALUES ($1, $2, $3, $4)
			ON CONFLICT (account_id) DO UPDATE SET evidence = $3, model = $4 WHERE learner_models.evidence = $5 AND learner_models.time_zone = $2`,
			learner, zone, l.evidence, encode(l.model), counted)
		if err != nil || changed == 0 { // more has come meanwhile, so the next look does this again
			return err
		}
		_, err = tx.Exec(ctx, `DELETE FROM traces WHERE account_id = $1`, learner)
		return cmp.Or(err, tx.Insert(ctx, "traces (account_id, concept, name, trace, updated_at)", rows))
	})
}

func (m *Memory) replay(ctx context.Context, learner, zone string) (l learnerRow, traces map[string]*traced, err error) {
	traces = map[string]*traced{}
	_, err = db.All(ctx, m.o.DB, func(row db.Row) (none struct{}, err error) {
		var e Evidence
		var ease float64
		if err = row.Scan(&e.Skill, &e.Name, &e.Outcome, &e.HintLevel, &e.Mistake, &e.At, &ease); traces[e.Skill] == nil {
			traces[e.Skill] = &traced{id: e.Skill, name: e.Name}
		}
		t := traces[e.Skill]
		l.model.Observe(&t.Trace, e.observation(zoneNamed(zone)), ease)
		l.evidence, t.updatedAt = l.evidence+1, e.At
		return none, err
	}, `
		SELECT e.skill, e.name, e.outcome, e.hint_level, e.mistake, e.created_at, COALESCE(s.ease, 0) FROM evidence e LEFT JOIN skill_ease s ON s.skill = e.skill
		WHERE e.account_id = $1 ORDER BY e.created_at, e.id`, learner)
	return l, traces, err
}

// Sweep deletes the traces whose evidence has all gone, since each names its concept, and queues any graph that is missing.
func (m *Memory) Sweep(ctx context.Context) error {
	const orphans = `traces WHERE NOT EXISTS (SELECT 1 FROM evidence e WHERE e.account_id = traces.account_id AND e.skill = traces.concept)`
	learners, err := db.All(ctx, m.o.DB, db.Column[string], `SELECT DISTINCT account_id FROM `+orphans)
	for _, learner := range learners {
		err = cmp.Or(err, m.refresh(ctx, learner))
	}
	return cmp.Or(err, m.drawMissing(ctx))
}
