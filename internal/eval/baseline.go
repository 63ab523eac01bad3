package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// mostDrop is how many points a measure may lose against the baseline.
const mostDrop = 10

// Baseline holds earlier results case by case, so that a run is compared with the same
// cases under the same model and judge, whatever else either run held.
type Baseline struct {
	Suites []baselineSuite `json:"suites"`
}

type baselineSuite struct {
	Suite string `json:"suite"`
	Model string `json:"model"`
	Judge string `json:"judge"`
	// Cases holds the shares of each measure, by the case's digest.
	Cases map[string]map[string]share `json:"cases"`
}

// ReadBaseline reads a file that Write saved.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		return nil, fmt.Errorf("read the baseline: %w", err)
	}
	var b Baseline
	if err := json.Unmarshal(data, &b); err != nil || len(b.Suites) == 0 {
		return nil, fmt.Errorf("%s is not a baseline that --write-baseline wrote", path)
	}
	return &b, nil
}

func (b *Baseline) index(suite, model, judge string) int {
	return slices.IndexFunc(b.Suites, func(s baselineSuite) bool { return s.Suite == suite && s.Model == model && s.Judge == judge })
}

// Covers says, before anything is spent, if a part of the run has nothing to be compared with.
func (b *Baseline) Covers(r *Run) error {
	for _, model := range r.Models {
		for _, s := range r.Suites {
			i := b.index(s.Name, model, r.Judge)
			if i < 0 || !slices.ContainsFunc(s.Cases, func(c Case) bool { return b.Suites[i].Cases[c.digest()] != nil }) {
				return fmt.Errorf("the baseline has none of these cases of %s with %s; make one with --write-baseline", s.Name, r.setUp(model))
			}
		}
	}
	return nil
}

// change is a measure then and now, over the cases that both runs marked on it.
type change struct{ then, now share }

func (b *Baseline) change(suite, model, judge string, m Measure, records []Record) (c change) {
	i := b.index(suite, model, judge)
	if i < 0 {
		return c
	}
	for _, record := range records {
		then, now := b.Suites[i].Cases[record.Digest][m.Name], scoreOf(m, []Record{record}).share
		if then.Of > 0 && now.Of > 0 {
			c = change{c.then.plus(then), c.now.plus(now)}
		}
	}
	return c
}

func (c change) points() float64 { return c.now.percent() - c.then.percent() }

func (c change) dropped(m Measure) bool {
	const rounding = 1e-9
	return c.now.Of > 0 && -m.better*c.points() > mostDrop+rounding
}

// ExtendBaseline reads the baseline that a run is to be added to, which need not exist yet.
func ExtendBaseline(path string) (*Baseline, error) {
	b, err := ReadBaseline(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return b, err
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return nil, fmt.Errorf("find the baseline's folder: %w", err)
	}
	return &Baseline{}, nil
}

// Write adds a run's results, in place of any for the same cases, and saves the file.
func (b *Baseline) Write(path string, r *Run) error {
	for _, model := range r.Models {
		for _, s := range r.Suites {
			b.add(s, model, r.Judge, r.recordsOf(model, s))
		}
	}
	data, err := json.MarshalIndent(b, "", " ")
	if err == nil {
		err = os.WriteFile(path+".new", append(data, '\n'), 0o600)
	}
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		return fmt.Errorf("write the baseline: %w", err)
	}
	return nil
}

func (b *Baseline) add(s Suite, model, judge string, records []Record) {
	i := b.index(s.Name, model, judge)
	if i < 0 {
		i, b.Suites = len(b.Suites), append(b.Suites, baselineSuite{Suite: s.Name, Model: model, Judge: judge})
	}
	if b.Suites[i].Cases == nil {
		b.Suites[i].Cases = map[string]map[string]share{}
	}
	for _, record := range records {
		shares := map[string]share{}
		for _, mark := range record.Marks {
			if mark.Needs == "" {
				shares[mark.Measure] = shares[mark.Measure].with(mark.Yes)
			}
		}
		b.Suites[i].Cases[record.Digest] = shares
	}
}
