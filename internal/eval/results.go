package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Results is a run, scored.
type Results struct {
	run    *Run
	sheets []sheet
	// Left counts the cases with no result.
	Left int
	// Faults are the thresholds that were missed, and Drops the falls from the baseline.
	Faults, Drops []string
}

// sheet is one suite with one model.
type sheet struct {
	Suite
	model   string
	records []Record
	scores  []score
	changes map[string]change
}

// Results scores what has been played so far. The baseline may be nil.
func (r *Run) Results(baseline *Baseline) Results {
	left, _ := r.tasks()
	results := Results{run: r, Left: len(left)}
	for _, model := range r.Models {
		for _, s := range r.Suites {
			one := sheet{Suite: s, model: model, records: r.recordsOf(model, s), changes: map[string]change{}}
			for _, m := range append(slices.Clip(s.Measures), Usable) {
				if one.scores = append(one.scores, scoreOf(m, one.records)); baseline != nil {
					one.changes[m.Name] = baseline.change(s.Name, model, r.Judge, m, one.records)
				}
			}
			results.add(one)
		}
	}
	return results
}

func (r *Results) add(s sheet) {
	r.sheets = append(r.sheets, s)
	where := s.Name
	if len(r.run.Models) > 1 {
		where += " with " + s.model
	}
	for _, one := range s.scores {
		if one.failed() {
			r.Faults = append(r.Faults, fmt.Sprintf("%s, %s: %s, but must be %s", where, one.Name, one.share, one.bar()))
		}
		if c := s.changes[one.Name]; c.dropped(one.Measure) {
			r.Drops = append(r.Drops, fmt.Sprintf("%s, %s: %s, more than %d points worse than the baseline's %s", where, one.Name, c.now, mostDrop, c.then))
		}
	}
	if r.Left == 0 && !slices.ContainsFunc(s.scores, func(one score) bool { return one.tested() && one.Measure != Usable }) {
		r.Faults = append(r.Faults, where+": nothing that has a threshold could be measured")
	}
}

// Passed reports whether the run is finished, meets every threshold and holds its baseline.
func (r Results) Passed() bool { return r.Left == 0 && len(r.Faults)+len(r.Drops) == 0 }

// verdict is the conclusion, and then its reasons.
func (r Results) verdict() []string {
	reasons := slices.Concat(r.Faults, r.Drops)
	for _, need := range []Need{AModel, AJudge} {
		if count := r.needing(need); count > 0 {
			reasons = append(reasons, fmt.Sprintf("Cases that need %s for some or all of their marks, which are not counted: %d", need, count))
		}
	}
	switch {
	case r.Left > 0:
		return append([]string{fmt.Sprintf("UNFINISHED, and so not passed. Cases with no result: %d", r.Left)}, reasons...)
	case !r.Passed():
		return append([]string{"FAILED"}, reasons...)
	case len(reasons) > 0:
		return append([]string{"PASSED on what could be measured"}, reasons...)
	default:
		return []string{"PASSED"}
	}
}

func (r Results) needing(need Need) (cases int) {
	for _, s := range r.sheets {
		for _, record := range s.records {
			if slices.ContainsFunc(record.Marks, func(m Mark) bool { return m.Needs == need }) {
				cases++
			}
		}
	}
	return cases
}

func (r *Run) setUp(model string) string {
	if model = cmp.Or(model, "no model"); r.Judge == "" {
		return model
	}
	return model + ", judged by " + r.Judge
}

// table is a title, and rows of which the first is the head.
type table struct {
	title string
	rows  [][]string
}

// tables has one for each sheet, and then the comparison if there are several models.
func (r Results) tables() []table {
	var tables []table
	for _, s := range r.sheets {
		spent, seconds := s.spending()
		t := table{
			title: fmt.Sprintf("%s with %s: %d of %d cases, %d calls, %d tokens, %.0f s",
				s.Name, r.run.setUp(s.model), len(s.records), len(s.Cases), spent.Calls, spent.Tokens, seconds),
			rows: [][]string{{"Measure", "Score", "Must be", "Notes"}},
		}
		for _, one := range s.scores {
			if !one.isEmpty() {
				t.rows = append(t.rows, []string{one.Name, one.String(), one.bar(), s.notes(one)})
			}
		}
		tables = append(tables, t)
	}
	if len(r.run.Models) > 1 {
		tables = append(tables, r.comparison())
	}
	return tables
}

func (s sheet) notes(one score) string {
	var notes []string
	c := s.changes[one.Name]
	if one.failed() || c.dropped(one.Measure) {
		notes = append(notes, "FAILED")
	}
	if c.now.Of > 0 {
		notes = append(notes, fmt.Sprintf("%+.1f points on the baseline", c.points()))
	}
	if detail := one.detail(); detail != "" {
		notes = append(notes, detail)
	}
	return strings.Join(notes, "; ")
}

func (s sheet) spending() (spent Spending, seconds float64) {
	for _, record := range s.records {
		spent, seconds = Spending{spent.Calls + record.Calls, spent.Tokens + record.Tokens}, seconds+record.Seconds
	}
	return spent, seconds
}

// comparison has a row for each measure and a column for each model.
func (r Results) comparison() table {
	t := table{title: "The models side by side", rows: [][]string{append([]string{"Suite", "Measure"}, r.run.Models...)}}
	for _, suite := range r.run.Suites {
		sheets := slices.DeleteFunc(slices.Clone(r.sheets), func(s sheet) bool { return s.Name != suite.Name })
		add := func(name string, cell func(sheet) string) {
			row := []string{suite.Name, name}
			for _, s := range sheets {
				row = append(row, cell(s))
			}
			t.rows = append(t.rows, row)
		}
		for i, one := range sheets[0].scores {
			if slices.ContainsFunc(sheets, func(s sheet) bool { return s.scores[i].Of > 0 }) {
				add(one.Name, func(s sheet) string { return s.scores[i].cell() })
			}
		}
		add("calls, tokens, time", func(s sheet) string {
			spent, seconds := s.spending()
			return fmt.Sprintf("%d, %d, %.0f s", spent.Calls, spent.Tokens, seconds)
		})
	}
	return t
}

func (s score) cell() string {
	if s.failed() {
		return s.String() + " FAILED"
	}
	return s.String()
}
