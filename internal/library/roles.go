package library

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/library/gist"
	"meno/internal/library/outline"
	"meno/internal/platform/db"
)

// roleRun is a row of passage_roles.
type roleRun struct {
	first, last int
	role        gist.Role
}

// findRoles goes by the headings in the text, and by the outline for a section of answers whose own headings are of any rank.
func findRoles(pages []page, entries []outline.Entry) (runs []roleRun) {
	var passages []Passage
	var texts []string
	for _, p := range pages {
		for i, text := range passagesOf(p.text) {
			passages, texts = append(passages, Passage{Page: p.number, Number: p.number*perPage + i, Text: text}), append(texts, text)
		}
	}
	roles := gist.Roles(texts)
	for at, e := range entries {
		if outline.IsAnswers(e.Title) {
			from, to := bounds(passages, entries, at)
			copy(roles[from:to], slices.Repeat([]gist.Role{gist.Answers}, to-from))
		}
	}
	for i, role := range roles {
		switch {
		case role == "":
		case i > 0 && roles[i-1] == role:
			runs[len(runs)-1].last = passages[i].Number
		default:
			runs = append(runs, roleRun{passages[i].Number, passages[i].Number, role})
		}
	}
	return runs
}

func storeRoles(ctx context.Context, tx *db.Tx, id string, runs []roleRun) error {
	rows := make([][]any, len(runs))
	for i, r := range runs {
		rows[i] = []any{id, r.first, r.last, string(r.role)}
	}
	_, err := tx.Exec(ctx, `DELETE FROM passage_roles WHERE document_id = $1`, id)
	return cmp.Or(err, tx.Insert(ctx, "passage_roles (document_id, first_number, last_number, role)", rows))
}

// Pieces gives passages of one document the roles that they have in it.
func (l *Library) Pieces(ctx context.Context, passages []Passage) ([]gist.Piece, error) {
	if len(passages) == 0 {
		return nil, nil
	}
	runs, err := db.All(ctx, l.o.DB, func(row db.Row) (r roleRun, err error) {
		var role string
		err = row.Scan(&r.first, &r.last, &role)
		r.role = gist.Role(role)
		return r, err
	}, `SELECT first_number, last_number, role FROM passage_roles WHERE document_id = $1 AND first_number <= $3 AND last_number >= $2 ORDER BY first_number`,
		passages[0].Document, passages[0].Number, passages[len(passages)-1].Number)
	pieces := make([]gist.Piece, len(passages))
	for i, p := range passages {
		for len(runs) > 0 && runs[0].last < p.Number {
			runs = runs[1:]
		}
		if pieces[i] = (gist.Piece{Page: p.Page, Text: p.Text, Passage: p.Number}); len(runs) > 0 && runs[0].first <= p.Number {
			pieces[i].Role = runs[0].role
		}
	}
	return pieces, err
}
