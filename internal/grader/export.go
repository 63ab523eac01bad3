package grader

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"meno/internal/grader/mark"
	"meno/internal/platform/op"
	"meno/internal/platform/sheet"
)

// Table is a set's marks, with a header and then a row for each paper. A question with no mark has an empty cell, and never a zero.
func (s Set) Table() [][]string {
	header := []string{"Learner", "File"}
	for _, q := range s.Questions {
		header = append(header, "Q"+q.Label+" ("+mark.Figure(q.MaxScore)+")")
	}
	rows := [][]string{append(header, "Total", "Out of", "Needs review", "Note")}
	for _, script := range s.Scripts {
		row, total := []string{cmp.Or(script.Learner, script.WrittenName), script.File}, ""
		var doubtful []string
		for _, q := range script.Questions {
			if row = append(row, ""); q.Score != nil {
				row[len(row)-1], total = mark.Figure(*q.Score), mark.Figure(script.Score)
			}
			if q.Reason != "" {
				doubtful = append(doubtful, "Q"+q.Label)
			}
		}
		notes := script.Faults
		if len(script.Unpaired) > 0 {
			notes = append(notes, "Some answers fit no question.")
		}
		rows = append(rows, append(row, total, mark.Figure(script.MaxScore), strings.Join(doubtful, " "), strings.Join(notes, " ")))
	}
	return rows
}

func (g *Grader) export(ctx context.Context, caller op.Caller, in setID) (op.Download, error) {
	set, err := g.getSet(ctx, caller, in)
	if err != nil {
		return op.Download{}, err
	}
	var file bytes.Buffer
	rows := set.Table()
	w, err := sheet.NewWriter(&file, rows[0]...)
	if err != nil {
		return op.Download{}, err
	}
	for _, row := range rows[1:] {
		err = cmp.Or(err, w.Write(row...))
	}
	err = cmp.Or(err, w.Close())
	return op.Download{MediaType: sheet.MediaType, Name: "marks.csv", Data: file.Bytes()}, err
}
