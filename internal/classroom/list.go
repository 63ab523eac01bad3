package classroom

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Scope narrows a class's problems to one learner, or to recent days.
type Scope struct {
	class.ID
	Learner string `query:"learner" maxLength:"64" doc:"Only this learner's."`
	Days    int    `query:"days" minimum:"0" maximum:"3660" doc:"Only those worked on in so many days. 0 is all."`
}

// Filter narrows them further.
type Filter struct {
	Scope
	Category   string `query:"category" maxLength:"64"`
	Difficulty string `query:"difficulty" enum:"easy,medium,hard"`
	Show       string `query:"show" enum:"unfinished,solved,stuck,flagged,low_confidence,not_understood" doc:"not_understood is solved, with a failed quiz or a wrong transfer answer."`
	Mistake    string `query:"mistake" maxLength:"100" doc:"Only those with this named mistake, from get_charts."`
}

type recordPage struct {
	Filter
	op.Page
}

// RecordList is a page of records, the latest worked on first.
type RecordList struct {
	Records    []Record `json:"records"`
	NextCursor string   `json:"next_cursor,omitempty"`
}

var shows = map[string]string{
	"unfinished": isUnfinished, "solved": `p.status = 'solved'`, "stuck": isStuck,
	"flagged": `p.id IN (SELECT problem_id FROM problem_flags)`, "low_confidence": isLow, "not_understood": isNotUnderstood,
}

// query is conditions to follow fromRecords, with their arguments. Its SQL is only ever constants.
type query struct {
	conditions string
	args       []any
}

// and adds a condition, in which each ? stands for the next value.
func (q query) and(condition string, values ...any) query {
	for _, value := range values {
		q.args = append(slices.Clip(q.args), value)
		condition = strings.Replace(condition, "?", "$"+strconv.Itoa(len(q.args)), 1)
	}
	q.conditions += " AND " + condition
	return q
}

// given is and for a condition that applies only if its value was given.
func (q query) given(condition, value string) query {
	if value == "" {
		return q
	}
	return q.and(condition, value)
}

// scope checks that the class is the teacher's. The column is the time that Days applies to.
func (d *Dashboard) scope(ctx context.Context, teacher string, s Scope, column string) (query, error) {
	_, err := class.Taught(ctx, d.o.DB, teacher, s.ClassID)
	q := query{args: []any{teacher, s.ClassID}}.given(`t.learner_id = ?`, s.Learner)
	if s.Days > 0 {
		q = q.and(column+` > ?`, d.o.Now().AddDate(0, 0, -s.Days))
	}
	return q, err
}

func (d *Dashboard) filter(ctx context.Context, teacher string, f Filter) (query, error) {
	q, err := d.scope(ctx, teacher, f.Scope, `p.updated_at`)
	if f.Show != "" {
		q = q.and(shows[f.Show])
	}
	return q.given(`p.category = ?`, f.Category).given(`p.difficulty = ?`, f.Difficulty).given(`p.id IN (
		SELECT e.source_id FROM class_members m JOIN evidence e ON e.account_id = m.account_id AND e.mistake <> ''
		WHERE m.class_id = $2 AND e.mistake = ?)`, f.Mistake), err
}

// records picks a page by its ids first, so that only those rows are read whole.
func (d *Dashboard) records(ctx context.Context, q query, before op.Cursor, limit int) ([]Record, error) {
	const newestFirst = ` ORDER BY p.updated_at DESC, p.id DESC`
	q = q.and(`(p.updated_at, p.id) < (?, ?)`+newestFirst+` LIMIT ?`, before.At, before.ID, limit)
	records, err := db.All(ctx, d.o.DB, scanRecord, selectRecords+` AND p.id IN (SELECT p.id`+fromRecords+q.conditions+`)`+newestFirst, q.args...)
	if err != nil {
		return nil, fmt.Errorf("list records: %w", err)
	}
	return records, nil
}

func placeOf(r Record) op.Cursor { return op.Cursor{At: r.UpdatedAt, ID: r.ID} }

func (d *Dashboard) listRecords(ctx context.Context, caller op.Caller, in recordPage) (list RecordList, err error) {
	q, err := d.filter(ctx, caller.ID, in.Filter)
	if err != nil {
		return RecordList{}, err
	}
	list.Records, list.NextCursor, err = op.ReadPage(in.Page, func(before op.Cursor, limit int) ([]Record, error) { return d.records(ctx, q, before, limit) }, placeOf)
	for i := range list.Records {
		d.typeset(&list.Records[i])
	}
	return list, err
}
