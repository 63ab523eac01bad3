package author

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"meno/internal/peer/exercise"
	"meno/internal/peer/python"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// MostExercises bounds a sequence, whose plan is one reply.
const MostExercises = 20

// Generator writes exercises with a model.
type Generator struct {
	Model          *llm.Client
	Prompts        *prompt.Book
	Material       Material
	Author, Module string
	// Python proves each stage's code. While it is nil, nothing is run.
	Python *python.Native
	// Progress is told of each call before it is made.
	Progress func(stage string, repairing []string)
}

// Calls is how many model calls some exercises take if nothing needs repair.
func Calls(exercises int) int {
	const stages = 4
	return 1 + stages*exercises
}

// reading leaves a third of the room for a reply that comes back to be repaired.
func (g Generator) reading() reading { return divide(g.Material.Text, g.Model.Room()*2/3) }

// Caveat says how much of the material the model sees. It is empty if that is all of it.
func (g Generator) Caveat() string { return g.reading().caveat() }

// Plan chooses a sequence of exercises.
func (g Generator) Plan(ctx context.Context, count int) ([]Outline, error) {
	r := g.reading()
	overview, _ := r.overview()
	values := prompt.Values{"material": strings.TrimSpace(overview), "count": fmt.Sprint(count)}
	p, err := ask(ctx, g, "plan", values, func(p plan) error { return p.check(count, len(r.parts)) })
	return p.Exercises, err
}

// Write writes the exercise at an index of a plan. With Python, it comes proved and frozen.
func (g Generator) Write(ctx context.Context, sequence []Outline, index int) (*exercise.Exercise, error) {
	d := &draft{Outline: sequence[index], author: g.Author, module: g.Module}
	var earlier []string
	for _, o := range sequence[:index] {
		earlier = append(earlier, o.Title+": "+strings.Join(o.Concepts, ", "))
	}
	brief := section("Material", g.reading().from(d.Part)) + section("Earlier exercises", bullets(earlier)) + sequence[index].brief()
	if _, err := ask(ctx, g, "statement", prompt.Values{"brief": brief}, func(s statement) error {
		d.statement = s
		return g.prove(ctx, d, s.check(), false)
	}); err != nil {
		return nil, err
	}
	brief = sequence[index].brief() + d.statement.markdown()
	if _, err := ask(ctx, g, "solution", prompt.Values{"brief": brief}, func(s solution) error {
		d.solution = s
		return g.prove(ctx, d, s.check(), true)
	}); err != nil {
		return nil, err
	}
	brief += section("Reference solution", fenced("python", d.solution.Code)) + section("Tests", d.evaluation()) + d.solution.dataFiles()
	if _, err := ask(ctx, g, "misconceptions", prompt.Values{"brief": brief}, func(p peer) error {
		d.peer = p
		return g.prove(ctx, d, p.check(d.solution), true)
	}); err != nil {
		return nil, err
	}
	if _, err := ask(ctx, g, "reasons", prompt.Values{"brief": d.statement.markdown() + d.peer.brief()}, d.takeReasons); err != nil {
		return nil, err
	}
	return d.finish()
}

// prove goes on from a stage's own checks to reading the file as it stands, and then to running it if that is allowed.
func (g Generator) prove(ctx context.Context, d *draft, found flaws, hasCode bool) error {
	if len(found) > 0 {
		return found
	}
	e, err := d.read()
	if err != nil || !hasCode || g.Python == nil {
		return asFlaws(err)
	}
	if e, err = Try(ctx, *g.Python, e); err != nil {
		return asFlaws(err)
	}
	d.proved = e.Tests
	return nil
}

// asFlaws drops the faults' lines, since the model never sees the file.
func asFlaws(err error) error {
	faults, faulty := errors.AsType[exercise.Faults](err)
	if !faulty {
		return err
	}
	var found flaws
	for _, fault := range faults {
		found = append(found, fault.Message)
	}
	return found
}
