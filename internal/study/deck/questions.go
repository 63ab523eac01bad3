// Package deck turns flashcards into questions, and into a file for Anki. It is pure.
package deck

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"meno/internal/library/gist"
	"meno/internal/library/index"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/memory/concept"
	"meno/internal/quiz"
)

// Form is a way to ask a card.
type Form string

// The forms. Mixed goes from the easiest to the hardest.
const (
	TrueFalse Form = "true_false"
	Choice    Form = "choice"
	FillIn    Form = "blank"
	Mixed     Form = "mixed"
)

var (
	byDifficulty = []Form{TrueFalse, Choice, FillIn}
	difficulties = map[Form]practice.Level{TrueFalse: practice.Easy, Choice: practice.Medium, FillIn: practice.Hard}
)

// cued is a card as something to be shown and something to be recalled. A term is recalled from its meaning.
type cued struct {
	gist.Card
	cue, answer string
	isTerm      bool
	kind        quiz.Kind
}

func cue(c gist.Card, limits expr.Limits) cued {
	q := cued{Card: c, cue: c.Front, answer: c.Back}
	if q.isTerm = !strings.ContainsAny(c.Front, "?？$") && !strings.Contains(c.Front, "__") && len(strings.Fields(c.Front)) <= 4 && len(c.Front) < len(c.Back); q.isTerm {
		q.cue, q.answer = gist.Blank(c.Back, c.Front), c.Front
	}
	if q.kind = quiz.KindFor(q.answer, limits); q.isTerm && q.kind == quiz.Prose {
		q.kind = quiz.Words
	}
	return q
}

// isLabel reports whether the cue is a few bare words, as in a word list.
func (q cued) isLabel() bool {
	return !strings.ContainsAny(q.cue, "?？$_") && len(strings.Fields(q.cue)) <= 4
}

// with is the card as a statement, with any answer in it.
func (q cued) with(answer string) string {
	switch {
	case q.isTerm:
		return gist.Capital(answer) + ": " + q.cue
	case q.isLabel():
		return q.cue + ": " + answer
	case strings.Contains(q.cue, "__"):
		return gist.Capital(gaps.ReplaceAllLiteralString(q.cue, answer))
	}
	return q.cue + "\n" + gist.Capital(answer)
}

var gaps = regexp.MustCompile(`_{2,}`)

// Questions asks at most so many of a deck's cards, drawn from all through it. The other cards give the wrong
// answers, so a card with no other of its sort can only be filled in.
func Questions(deck []gist.Card, form Form, most int, limits expr.Limits, random *rand.Rand) (drafts []quiz.Draft) {
	all := make([]cued, len(deck))
	for i, card := range deck {
		all[i] = cue(card, limits)
	}
	var picked []cued
	for _, run := range gist.Strata(all, most) {
		picked = append(picked, run[random.IntN(len(run))])
	}
	random.Shuffle(len(picked), func(i, j int) { picked[i], picked[j] = picked[j], picked[i] })
	for i, q := range picked {
		this := form
		if form == Mixed {
			this = byDifficulty[i*len(byDifficulty)/len(picked)]
		}
		if draft, err := q.ask(this, q.rivals(all, random), limits, random).Vetted(limits); err == nil {
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// About asks one card as a choice and then as a blank. The others give the wrong answers. The learner knows
// which term they chose to practise, so the choice is among meanings.
func About(card gist.Card, others []gist.Card, limits expr.Limits, random *rand.Rand) (drafts []quiz.Draft) {
	q, all := cue(card, limits), make([]cued, len(others))
	for i, other := range others {
		all[i] = cue(other, limits)
	}
	for _, form := range []Form{Choice, FillIn} {
		d := q.ask(form, q.rivals(all, random), limits, random)
		if form == Choice && q.isTerm {
			d = q.askMeaning(d, all, random)
		}
		d, err := d.Vetted(limits)
		if err == nil && (q.isTerm || q.isLabel() || strings.Contains(q.cue, gist.Gap)) && (len(drafts) == 0 || drafts[0].Kind != d.Kind) {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

func (q cued) askMeaning(d quiz.Draft, all []cued, random *rand.Rand) quiz.Draft {
	var wrong []quiz.Distractor
	for _, i := range random.Perm(len(all)) {
		if o := all[i]; o.isTerm && gist.KeyOf(o.answer) != gist.KeyOf(q.answer) {
			wrong = append(wrong, quiz.Distractor{Text: gist.Capital(o.cue)})
		}
	}
	if len(wrong) > 0 {
		d.Kind, d.Prompt, d.Right, d.Wrong = "", "What does “"+q.answer+"” mean?", gist.Capital(q.cue), wrong
	}
	return d
}

// rivals are other cards' answers of the same sort, from pages nearby. One that the cue itself has, or that
// shares its cue, would be no fair choice.
func (q cued) rivals(all []cued, random *rand.Rand) (wrong []quiz.Distractor) {
	const nearby = 8
	others := slices.DeleteFunc(slices.Clone(all), func(o cued) bool {
		return o.kind != q.kind || o.cue == q.cue || strings.EqualFold(o.answer, q.answer) ||
			q.kind != quiz.Maths && (gist.KeyOf(o.answer) == gist.KeyOf(q.answer) || index.Coverage(q.answer, index.Set(o.answer)) == 1)
	})
	distance := func(o cued) int { return max(o.Page-q.Page, q.Page-o.Page) }
	slices.SortStableFunc(others, func(a, b cued) int { return distance(a) - distance(b) })
	others = others[:min(len(others), nearby)]
	random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	for _, o := range others {
		wrong = append(wrong, quiz.Distractor{Text: gist.Capital(o.answer)})
	}
	return wrong
}

func (q cued) ask(form Form, rivals []quiz.Distractor, limits expr.Limits, random *rand.Rand) quiz.Draft {
	// Every option gets a capital, or the case would give the key away.
	d := quiz.Draft{Prompt: q.cue, Right: gist.Capital(q.answer), Wrong: rivals}
	fitting := slices.IndexFunc(rivals, q.fitsArticle)
	switch {
	case len(rivals) == 0 || form == FillIn:
		form, d.Kind = FillIn, q.kind
		if word := gist.KeyWord(q.answer, func(term string) float64 { return 1 - index.Coverage(q.cue, map[string]bool{term: true}) }); q.kind == quiz.Prose && word != "" {
			d.Prompt, d.Right, d.Kind = q.with(gist.Blank(q.answer, word)), word, quiz.KindFor(word, limits)
		} else if q.isTerm || q.isLabel() {
			d.Prompt = q.with(gist.Gap)
		}
	case form == TrueFalse && (random.IntN(2) == 0 || fitting < 0):
		d = quiz.Truth("True or false?\n"+q.with(q.answer), true)
	case form == TrueFalse:
		d = quiz.Truth("True or false?\n"+q.with(likeCase(rivals[fitting].Text, q.answer)), false)
	case q.isTerm:
		d.Prompt = "Which term is this?\n" + q.cue
	}
	d.Why, d.Model, d.About = q.with(q.answer), q.Model, quiz.About{Difficulty: difficulties[form], Topic: q.topic(), Page: q.Page}
	if q.isTerm {
		d.Why = q.Front + ": " + q.Back
	}
	d.Skill = concept.ID(d.Topic)
	return d
}

var (
	articleAndGap = regexp.MustCompile(`(?i)\ban? _{2,}`)
	vowelFirst    = regexp.MustCompile(`(?i)^[aeiou]`)
)

// fitsArticle reports whether a wrong answer can stand in the gap. "An negative" would give the answer away.
func (q cued) fitsArticle(wrong quiz.Distractor) bool {
	return q.isTerm || !articleAndGap.MatchString(q.cue) || vowelFirst.MatchString(wrong.Text) == vowelFirst.MatchString(q.answer)
}

// Topic names what a card is about.
func Topic(card gist.Card, limits expr.Limits) string { return cue(card, limits).topic() }

func (q cued) topic() string {
	if q.kind == quiz.Words {
		return gist.Capital(q.answer)
	}
	return gist.Capital(gist.KeyWord(q.cue, func(string) float64 { return 1 }))
}

// likeCase drops a text's first capital if the other has none.
func likeCase(text, other string) string {
	if lower := strings.ToLower(text); other != gist.Capital(other) && gist.Capital(lower) == text {
		return lower
	}
	return text
}
