package grader

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"
	"strings"

	"meno/internal/grader/paper"
	"meno/internal/library/prose"
	"meno/internal/memory/concept"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

const mostQuestions, longestName = 300, 80

// split is the job that finds a paper's questions, once for all its scripts.
func (g *Grader) split(ctx context.Context, t task) error {
	b, err := g.load(ctx, t.Paper, "")
	if err != nil || b.stage != reading || !b.files.areRead() {
		return err
	}
	lines, note := b.files.of(ofQuestions).lines(), ""
	found := paper.Split(lines)
	if b.combined {
		found, _ = paper.SplitBoth(lines)
	}
	if len(found) > mostQuestions {
		found, note = nil, "That paper has more than 300 questions, which is the limit. Send it in parts."
	}
	guides, unknown := paper.Scheme(found, b.files.of(ofKey).lines())
	if len(unknown) > 0 && note == "" {
		note = "The key has entries that fit no question: " + prose.Line(strings.Join(unknown, ", "), longestLine) + "."
	}
	questions, err := g.withConcepts(ctx, b, found)
	if err != nil {
		return err
	}
	return g.change(ctx, b.id, allScripts, func(tx *db.Tx, now *bundle) error {
		if now.stage != reading || now.version != b.version {
			return nil
		}
		now.stage, now.questions, now.guides, now.note = ready, questions, guides, note
		return cmp.Or(now.save(ctx, tx), g.advance(ctx, tx, now))
	})
}

// withConcepts ties each question in words to the term that it names, if its owner's or its teacher's documents define one.
func (g *Grader) withConcepts(ctx context.Context, b *bundle, found []paper.Question) (questions []question, err error) {
	reader := b.owner
	if reader == "" {
		err = g.o.DB.Row(ctx, `SELECT COALESCE(MIN(account_id), '') FROM class_teachers WHERE class_id = $1`, b.class).Scan(&reader)
	}
	for _, q := range found {
		tied := question{Question: q}
		if err == nil && !strings.ContainsAny(q.Text, "=+×÷/^") {
			named, namedErr := g.o.Memory.Named(ctx, reader, "", q.Text)
			for _, c := range slices.Backward(named) {
				if c.Role == concept.Defines && c.Sentence != "" {
					tied.Concept, tied.ConceptName = c.Concept, c.Name
				}
			}
			err = namedErr
		}
		questions = append(questions, tied)
	}
	return questions, err
}

// pair is the job that finds a script's answers, and marks all those that need no model.
func (g *Grader) pair(ctx context.Context, t task) error {
	b, err := g.load(ctx, t.Paper, t.Grading)
	if err != nil {
		return err
	}
	s := b.scripts[0]
	if b.stage != ready || s.stage != reading || !s.files.areRead() {
		return nil
	}
	said := strings.Join(b.ownWords(s), "\n")
	concern := g.o.Safety.Screen(ctx, op.Caller{ID: s.learner}, said)
	fresh, strays := b.answersOf(s)
	for _, a := range fresh {
		g.check(b, a, concern != "")
	}
	if err := g.startSet(ctx, b); err != nil {
		return err
	}
	return g.change(ctx, b.id, s.id, func(tx *db.Tx, now *bundle) error {
		current := now.scripts[0]
		if current.stage != reading || current.version != s.version || now.version != b.version {
			return nil
		}
		if concern != "" && current.concern == "" {
			current.concern, current.unraised = concern, said
		}
		current.stage, current.strays = ready, strays
		return cmp.Or(g.name(ctx, tx, now, current), g.replace(ctx, tx, now, current, fresh), g.settle(ctx, tx, now, current))
	})
}

func (b *bundle) pairing(s *script) paper.Pairing {
	if b.combined {
		_, paired := paper.SplitBoth(b.answerFiles(s).lines())
		return paired
	}
	questions := make([]paper.Question, len(b.questions))
	for i, q := range b.questions {
		questions[i] = q.Question
	}
	return paper.Pair(questions, s.files.lines())
}

// ownWords is all that a learner may have written on a script, crossed out or not.
func (b *bundle) ownWords(s *script) (texts []string) {
	printed := paper.Texts(b.files.of(ofQuestions).lines())
	for _, l := range b.answerFiles(s).lines() {
		if l.Text != "" && (b.class == "" || !slices.Contains(printed, l.Text)) {
			texts = append(texts, l.Text)
		}
	}
	return texts
}

// answersOf gives an answer for each question whose mark is missing, has failed, or was made from something else.
func (b *bundle) answersOf(s *script) (fresh []*answer, strays []paper.Stray) {
	paired, fs := b.pairing(s), b.answerFiles(s)
	incomplete := len(faultsOf(fs)) > 0 || slices.ContainsFunc(paired.Preamble, paper.Line.IsDrawing)
	byModel := slices.ContainsFunc(fs.lines(), func(l paper.Line) bool { return l.Role != "" })
	for _, q := range b.questions {
		found := paired.Answers[q.Label]
		a := &answer{id: db.NewID(), label: q.Label, Lines: found.Lines, Doubt: found.Doubt, Astray: found.Astray, Incomplete: incomplete}
		if len(paper.Texts(a.Lines)) == 0 && a.Doubt == "" && byModel && !incomplete && !a.isPictured() {
			a.Doubt = "The AI model found no answer to this, but it can overlook one."
		}
		a.Basis = crc32.ChecksumIEEE([]byte(encode([]any{q.Question, b.guides[q.Label], a.Lines, a.Doubt})))
		old := s.answers[q.Label]
		if old != nil && old.Corrected != nil {
			a.Corrected = old.Corrected
		}
		if old == nil || old.Override == nil && (old.Basis != a.Basis || old.state == failed || old.Mark.Score == nil && old.Incomplete != incomplete || old.Astray != a.Astray) {
			fresh = append(fresh, a)
		}
	}
	return fresh, paired.Strays
}

// replace stores new answers in place of old ones, and drops any whose question has gone.
func (g *Grader) replace(ctx context.Context, tx *db.Tx, b *bundle, s *script, fresh []*answer) (err error) {
	for label, old := range s.answers {
		if _, ok := b.question(label); !ok {
			_, deleteErr := tx.Exec(ctx, `DELETE FROM marks WHERE id = $1`, old.id)
			err = cmp.Or(err, deleteErr, old.unfeed(ctx, tx, s))
			delete(s.answers, label)
		}
	}
	for _, a := range fresh {
		if old := s.answers[a.label]; old != nil {
			a.id, a.Override, a.Fed, a.FedAt = old.id, old.Override, old.Fed, old.FedAt
		}
		err = cmp.Or(err, g.store(ctx, tx, b, s, a))
	}
	return err
}

// name reads the name on a class set's script, and matches it to a learner who has no other.
func (g *Grader) name(ctx context.Context, tx *db.Tx, b *bundle, s *script) error {
	written := prose.Line(paper.Name(s.files.lines()), longestName)
	if b.class == "" || s.learner != "" || s.writtenName != "" {
		return nil
	}
	var ids, roll []string
	var taken []bool
	_, err := db.All(ctx, tx, func(row db.Row) (id string, err error) {
		var name string
		var has bool
		err = row.Scan(&id, &name, &has)
		ids, roll, taken = append(ids, id), append(roll, name), append(taken, has)
		return id, err
	}, `SELECT account_id, name, account_id IN (SELECT account_id FROM gradings WHERE paper_id = $2 AND account_id IS NOT NULL) FROM class_members WHERE class_id = $1`, b.class, b.id)
	at := paper.Whose(written, roll)
	if at < 0 {
		at = paper.Whose(stem(s.fileName), roll)
	}
	if s.writtenName = written; at >= 0 && !taken[at] {
		s.learner = ids[at]
	}
	return cmp.Or(err, s.save(ctx, tx))
}
