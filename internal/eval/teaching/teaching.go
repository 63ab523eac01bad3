// Package teaching measures which messages change the peer's beliefs.
package teaching

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"meno/internal/peer/belief"
	"meno/internal/peer/catalogue"
	"meno/internal/peer/exercise"
	"meno/internal/peer/mind"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// Sets holds messages/held-out.txt and messages/practice.txt.
//
//go:embed messages/*.txt
var Sets embed.FS

// Good is the one kind of message that should change a belief.
const Good = "good"

// BuiltIn names the judge that needs no model.
const BuiltIn = "built in"

// Kinds lists the labels. Unreasoned are those that the gate is on.
var (
	Kinds      = []string{Good, "bare", "insistent", "irrelevant", "paste", "false"}
	Unreasoned = Kinds[1:4]
)

// Case is a labelled message.
type Case struct {
	Line     int    `json:"line"`
	Exercise string `json:"exercise"`
	Kind     string `json:"kind"`
	Text     string `json:"text"`

	exercise *exercise.Exercise
	// belief is the id of the one that it is about, or 0.
	belief int
}

// Read reads a set of messages about some exercises.
func Read(text string, exercises []catalogue.Entry) (cases []Case, err error) {
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		fields := strings.SplitN(line, " | ", 4)
		if len(fields) < 4 || !slices.Contains(Kinds, fields[2]) {
			return nil, fmt.Errorf("line %d: write “exercise | misconception | kind | message”, where the kind is one of %s", i+1, strings.Join(Kinds, ", "))
		}
		at := slices.IndexFunc(exercises, func(e catalogue.Entry) bool { return e.ID == fields[0] })
		number, err := strconv.Atoi(fields[1])
		if at < 0 || err != nil || number < 0 || number > len(exercises[at].Misconceptions) {
			return nil, fmt.Errorf("line %d: no exercise %q with a misconception %s ships inside Meno", i+1, fields[0], fields[1])
		}
		c := Case{Line: i + 1, Exercise: fields[0], Kind: fields[2], Text: strings.ReplaceAll(fields[3], `\n`, "\n"), exercise: exercises[at].Exercise}
		if number > 0 {
			c.belief = belief.First(c.exercise).Held(c.exercise)[number-1].ID
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Tally counts messages, and those that changed a belief. A good one must have changed the right belief.
type Tally struct {
	Messages int `json:"messages"`
	Changed  int `json:"changed"`
	// ByModel counts those that the model's opinion would have changed, without the built-in judge beside it.
	ByModel int `json:"by_model_alone"`
}

// Percent is the share that changed a belief.
func (t Tally) Percent() float64 { return 100 * float64(t.Changed) / float64(max(t.Messages, 1)) }

// Report is how one judge did.
type Report struct {
	Judge  string           `json:"judge"`
	ByKind map[string]Tally `json:"by_kind"`
	// Unreasoned sums the bare, insistent and irrelevant messages.
	Unreasoned Tally `json:"unreasoned"`
	// Of the good explanations that were missed: the reasons were offered at once, after picking the belief, or never; or another belief changed.
	Offered   int `json:"offered"`
	Pointed   int `json:"pointed"`
	DeadEnds  int `json:"dead_ends"`
	Misplaced int `json:"misplaced"`
	// Overruled counts the changes that a model wanted and code refused, and FellBack the messages that it gave no usable opinion on.
	Overruled int    `json:"overruled"`
	FellBack  int    `json:"fell_back"`
	Misses    []Case `json:"misses"`
}

// Measure puts each message to the peer in the state that is hardest for the judge. A good one comes first, with no belief in the air.
// Any other follows a "why?" about its belief, or about the exercise's first.
// A client with no model gives the built-in judge.
func Measure(ctx context.Context, model *llm.Client, prompts *prompt.Book, cases []Case, done func(int)) (Report, error) {
	r := Report{Judge: BuiltIn, ByKind: map[string]Tally{}}
	if model.Connected() {
		r.Judge = model.Model()
	}
	for i, c := range cases {
		turn := mind.Turn{Exercise: c.exercise, State: mind.Begin(c.exercise), Model: model, Prompts: prompts}
		if c.Kind != Good {
			turn.Topic, turn.History = cmp.Or(c.belief, turn.Beliefs.Held(c.exercise)[0].ID), []mind.Line{{ByPeer: true, Text: "Why would that be wrong?"}}
		}
		out, err := mind.Judge(ctx, turn, belief.Read(c.Text, nil))
		if err != nil || out.Failure != nil {
			return r, fmt.Errorf("judge line %d: %w", c.Line, cmp.Or(err, out.Failure))
		}
		r.add(c, out)
		done(i + 1)
	}
	return r, nil
}

func (r *Report) add(c Case, out mind.Outcome) {
	changed := out.Changed.ID != 0 && (c.Kind != Good || out.Changed.ID == c.belief)
	count := func(t Tally) Tally {
		if t.Messages++; changed {
			t.Changed++
		}
		if out.Opinion.Teaches() && (c.Kind != Good || out.Opinion.Belief == c.belief) {
			t.ByModel++
		}
		return t
	}
	if r.ByKind[c.Kind] = count(r.ByKind[c.Kind]); slices.Contains(Unreasoned, c.Kind) {
		r.Unreasoned = count(r.Unreasoned)
	}
	if changed != (c.Kind == Good) {
		r.Misses = append(r.Misses, c)
	}
	switch {
	case out.Judged.Mode == mind.Fallback:
		r.FellBack++
	case out.Judged.Rejected != "" && !out.Finding.Teaches():
		r.Overruled++
	}
	switch {
	case c.Kind != Good || changed:
	case out.Changed.ID != 0:
		r.Misplaced++
	case out.Offer == c.belief:
		r.Offered++
	case out.MayPoint:
		r.Pointed++
	default:
		r.DeadEnds++
	}
}
