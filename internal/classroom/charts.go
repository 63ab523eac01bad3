package classroom

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"meno/internal/maths/practice"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Charts are a class's figures. Each bar counts problems, apart from those of mistakes.
type Charts struct {
	Problems      int        `json:"problems"`
	Solved        int        `json:"solved"`
	NotUnderstood int        `json:"not_understood" doc:"Solved, with a failed quiz or a wrong transfer answer."`
	Days          []ChartBar `json:"days" doc:"By the day of their last turn, for up to 30 days to today."`
	Categories    []ChartBar `json:"categories"`
	Difficulty    []ChartBar `json:"difficulty"`
	Hints         []ChartBar `json:"hints" doc:"By the strongest hint that was given."`
	Confidence    []ChartBar `json:"confidence"`
	Quiz          []ChartBar `json:"quiz"`
	Transfer      []ChartBar `json:"transfer"`
	Mistakes      []Mistake  `json:"mistakes" doc:"The ten that the most learners made, in working or in a quiz."`
}

// ChartBar is one count.
type ChartBar struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Count int    `json:"count"`
}

// Mistake is a faulty rule, counted by the times that it was used.
type Mistake struct {
	ChartBar
	Learners int `json:"learners"`
}

type chartScope struct {
	Scope
	UTCOffset int `query:"utc_offset" minimum:"-840" maximum:"840" doc:"Minutes east of UTC, for where days begin."`
}

func (d *Dashboard) charts(ctx context.Context, caller op.Caller, in chartScope) (Charts, error) {
	q, err := d.scope(ctx, caller.ID, in.Scope, `p.updated_at`)
	if err != nil {
		return Charts{}, err
	}
	var (
		days                 []ChartBar
		mistakes             []Mistake
		daysErr, mistakesErr error
		beside               sync.WaitGroup
	)
	beside.Go(func() {
		days, daysErr = d.days(ctx, q, in)
		mistakes, mistakesErr = d.mistakes(ctx, caller.ID, in.Scope)
	})
	kinds, kindsErr := d.kinds(ctx, q)
	beside.Wait()
	if err := cmp.Or(kindsErr, daysErr, mistakesErr); err != nil {
		return Charts{}, fmt.Errorf("count a class's problems: %w", err)
	}
	c := tally(kinds)
	c.Days, c.Mistakes = days, mistakes
	return c, nil
}

// kind is the bar of each chart that a problem falls in.
type kind struct{ category, difficulty, hint, status, quiz, transfer, confidence string }

// kinds has the database list a word for each problem, and counts them here. Grouping by seven columns means
// sorting, which takes SQLite three times as long.
func (d *Dashboard) kinds(ctx context.Context, q query) (map[kind]int, error) {
	var words string
	err := d.o.DB.Row(ctx, `
		SELECT COALESCE(string_agg(concat(p.category, ',', p.difficulty, ',', p.top_hint, ',', p.status, ',', p.quiz, ',', p.transfer, ',', CASE
			WHEN p.confidence IS NULL THEN '' WHEN p.confidence < 0.4 THEN 'lowest' WHEN `+isLow+` THEN 'low' WHEN p.confidence < 1 THEN 'high' ELSE 'full'
		END), ' '), '')`+fromRecords+q.conditions, q.args...).Scan(&words)
	kinds := map[kind]int{}
	for word := range strings.FieldsSeq(words) {
		f := strings.Split(word, ",")
		kinds[kind{f[0], f[1], f[2], f[3], f[4], f[5], f[6]}]++
	}
	return kinds, err
}

// bars makes a chart from ids and their labels, in turn.
func bars(pairs ...string) (all []ChartBar) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, ChartBar{ID: pair[0], Label: pair[1]})
	}
	return all
}

func count(chart []ChartBar, id string, n int) {
	if i := slices.IndexFunc(chart, func(b ChartBar) bool { return b.ID == id }); i >= 0 {
		chart[i].Count += n
	}
}

func tally(kinds map[kind]int) Charts {
	c := Charts{
		Difficulty: bars("easy", "Easy", "medium", "Medium", "hard", "Hard"),
		Hints:      bars("0", "No hint", "1", "A nudge", "2", "The method", "3", "A worked example", "4", "A step done"),
		Confidence: bars("lowest", "Under 40%", "low", "40 to 69%", "high", "70 to 99%", "full", "100%"),
		Quiz:       bars("passed", "Passed", "failed", "Failed", "not_taken", "Not taken"),
		Transfer:   bars("right", "Right", "wrong", "Wrong", "skipped", "Skipped"),
	}
	for _, category := range practice.AllCategories() {
		c.Categories = append(c.Categories, ChartBar{ID: category.ID, Label: category.Name})
	}
	for k, n := range kinds {
		c.Problems += n
		if k.status == "solved" {
			c.Solved, k.quiz = c.Solved+n, cmp.Or(k.quiz, "not_taken")
		}
		if k.quiz == "failed" || k.transfer == "wrong" {
			c.NotUnderstood += n
		}
		count(c.Categories, k.category, n)
		count(c.Difficulty, k.difficulty, n)
		count(c.Hints, k.hint, n)
		count(c.Confidence, k.confidence, n)
		count(c.Quiz, k.quiz, n)
		count(c.Transfer, k.transfer, n)
	}
	c.Categories = slices.DeleteFunc(c.Categories, func(b ChartBar) bool { return b.Count == 0 })
	slices.SortStableFunc(c.Categories, func(a, b ChartBar) int { return b.Count - a.Count })
	return c
}

func (d *Dashboard) days(ctx context.Context, q query, in chartScope) (chart []ChartBar, err error) {
	const most = 30
	shown, now := min(cmp.Or(in.Days, most), most), d.o.Now().In(time.FixedZone("", in.UTCOffset*60))
	first := time.Date(now.Year(), now.Month(), now.Day()-shown+1, 0, 0, 0, 0, now.Location())
	for i := range shown {
		day := first.AddDate(0, 0, i)
		chart = append(chart, ChartBar{ID: day.Format(time.DateOnly), Label: day.Format("2 Jan")})
	}
	q = q.and(`p.updated_at >= ?`, first)
	counted, err := db.All(ctx, d.o.DB, func(row db.Row) (day [2]int, err error) {
		err = row.Scan(&day[0], &day[1])
		return day, err
	}, fmt.Sprintf(`SELECT (p.updated_at - $%d) / 86400000000, COUNT(*)`, len(q.args))+fromRecords+q.conditions+` GROUP BY 1`, q.args...)
	for _, day := range counted {
		chart[min(day[0], shown-1)].Count += day[1]
	}
	return chart, err
}

func (d *Dashboard) mistakes(ctx context.Context, teacher string, s Scope) ([]Mistake, error) {
	q, err := d.scope(ctx, teacher, s, `e.created_at`)
	if err != nil {
		return nil, err
	}
	return db.All(ctx, d.o.DB, func(row db.Row) (m Mistake, err error) {
		err = row.Scan(&m.ID, &m.Learners, &m.Count)
		m.Label = mistakeInWords(m.ID)
		return m, err
	}, `SELECT e.mistake, COUNT(DISTINCT e.account_id), COUNT(*)
		FROM taught t JOIN evidence e ON e.account_id = t.learner_id AND e.mistake <> '' AND e.created_at < t.ended_at
		WHERE t.teacher_id = $1 AND t.class_id = $2`+q.conditions+`
		GROUP BY 1 ORDER BY 2 DESC, 3 DESC, 1 LIMIT 10`, q.args...)
}

// mistakeInWords relies on mistakes being named as phrases, such as remainder-left-out.
func mistakeInWords(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
}
