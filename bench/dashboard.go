package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"meno/internal/platform/db"
)

// The school has a million turns, shared evenly, so the class that is looked at has a whole year's work.
const (
	schoolClasses = 25
	classSize     = 40
	schoolTurns   = 1_000_000
)

// dashboard times each of a teacher's screens. The sample class's problems, which the real tutor wrote,
// are copied to fill the school.
func dashboard(ctx context.Context, r *rig) ([]figure, error) {
	s, err := r.serve(ctx, "dashboard", "--demo")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	teacher, err := s.owner(ctx)
	if err != nil {
		return nil, err
	}
	var class struct{ ID string }
	var names []byte
	for i := range classSize {
		names = fmt.Appendln(names, "Learner", i)
	}
	for range schoolClasses {
		if err := teacher.call(ctx, "POST /api/v1/classes", fields{"name": "Bench"}, &class); err != nil {
			return nil, err
		}
		if err := teacher.call(ctx, "POST /api/v1/classes/"+class.ID+"/roster", fields{"file": fields{"base64": names}}, nil); err != nil {
			return nil, err
		}
	}
	turns, err := fillSchool(ctx, filepath.Join(r.folder, "dashboard"))
	if err != nil {
		return nil, err
	}
	var charts struct{ Problems int }
	if err := teacher.call(ctx, "GET /api/v1/classes/"+class.ID+"/charts", nil, &charts); err != nil {
		return nil, err
	}
	figures := []figure{count("Turns in the database", turns).atLeast(schoolTurns), count("Problems of the class of 40", charts.Problems)}
	for _, screen := range [][2]string{
		{"live board", "/board"}, {"charts of 30 days", "/charts?days=30"}, {"charts of the year", "/charts"},
		{"records", "/records"}, {"records, filtered", "/records?show=not_understood&category=fractions"},
	} {
		took := make(timings, 40)
		for i := range took {
			got, err := send(ctx, http.MethodGet, s.URL+"/api/v1/classes/"+class.ID+screen[1], teacher.header, nil)
			if took[i] = got.took; err != nil {
				return nil, err
			}
		}
		figures = append(figures, milliseconds("Dashboard, "+screen[0]+": p95", took.percentile(95)).atMost(100))
	}
	return figures, nil
}

// copies lists the tables that are copied, with the new values of their columns. A copy's id is its place in the plan.
var copies = []struct {
	table, of string
	changed   map[string]string
}{
	{"problems", "id", map[string]string{"id": "c.id", "account_id": "c.learner", "created_at": "c.at", "updated_at": "c.at"}},
	{"messages", "problem_id", map[string]string{"problem_id": "c.id", "created_at": "c.at"}},
	{"checks", "problem_id", map[string]string{"id": "c.id", "problem_id": "c.id", "created_at": "c.at", "finished_at": "c.at"}},
	{"problem_flags", "problem_id", map[string]string{"problem_id": "c.id", "created_at": "c.at"}},
	{"evidence", "source_id", map[string]string{"id": "c.id || o.id", "account_id": "c.learner", "source_id": "c.id", "created_at": "c.at"}},
}

// fillSchool writes in the order of time, so that each learner's rows are as scattered as a real year leaves them.
func fillSchool(ctx context.Context, folder string) (turns int, err error) {
	database, err := db.Open(ctx, folder, "")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	var originals int
	if err := database.Row(ctx, `SELECT COUNT(*), SUM(turns) FROM problems`).Scan(&originals, &turns); err != nil {
		return 0, err
	}
	problems, year := originals*(schoolTurns/turns+1), 365*24*time.Hour
	_, err = database.Exec(ctx, `
		CREATE TABLE plan AS
		WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1),
			o AS MATERIALIZED (SELECT id, ROW_NUMBER() OVER (ORDER BY id) - 1 AS k FROM problems),
			l AS MATERIALIZED (SELECT id, ROW_NUMBER() OVER (ORDER BY id) - 1 AS k FROM accounts WHERE name LIKE 'Learner %')
		SELECT i, printf('%036d', i) AS id, o.id AS original, l.id AS learner, $2 + i * $3 AS at
		FROM n CROSS JOIN o CROSS JOIN l WHERE o.k = (i + i / $5) % $4 AND l.k = i % $5`,
		problems, db.Now().Add(-year), year.Microseconds()/int64(problems), originals, schoolClasses*classSize)
	for _, c := range copies {
		if err == nil {
			err = copyRows(ctx, database, c.table, c.of, c.changed, problems)
		}
	}
	if err == nil {
		err = database.Row(ctx, `SELECT COUNT(*) FROM messages WHERE role = 'learner'`).Scan(&turns)
	}
	return turns, err
}

func copyRows(ctx context.Context, database *db.DB, table, of string, changed map[string]string, problems int) error {
	const batch = 20_000
	columns, err := db.All(ctx, database, db.Column[string], `SELECT name FROM pragma_table_info($1)`, table)
	for i, name := range columns {
		columns[i] = cmp.Or(changed[name], "o."+name)
	}
	if err == nil {
		_, err = database.Exec(ctx, fmt.Sprintf(`CREATE TABLE original_%[1]s AS SELECT * FROM %[1]s`, table))
	}
	for from := 0; from < problems && err == nil; from += batch {
		_, err = database.Exec(ctx, fmt.Sprintf(`INSERT INTO %[1]s SELECT %[2]s FROM plan c CROSS JOIN original_%[1]s o ON o.%[3]s = c.original WHERE c.rowid > $1 AND c.rowid <= $2`,
			table, strings.Join(columns, ", "), of), from, from+batch)
	}
	return err
}
