package quiz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
)

// Draft is a question as its author wrote it. Its texts are plain, with $LaTeX$.
type Draft struct {
	// Kind is Choice if left out.
	Kind          Kind
	Prompt, Right string
	// Wrong are offered with a choice. Otherwise they are only the terms that a slip of typing must not be taken for.
	Wrong []Distractor
	About
	// Why explains the right option, once the question has been answered.
	Why string
	// Skill is what an answer is evidence of. With none, no evidence is recorded.
	Skill string
	// Model is the one that wrote it, or empty for the engine.
	Model string
}

// About places a question, for a report card. Any of it may be left out.
type About struct {
	Difficulty practice.Level
	Topic      string
	// Page is where the quiz's document gives the answer.
	Page int
}

// Truth makes a draft of a statement that is to be called true or false.
func Truth(statement string, holds bool) Draft {
	d := Draft{Kind: TrueFalse, Prompt: statement, Right: "True", Wrong: []Distractor{{Text: "False"}}}
	if !holds {
		d.Right, d.Wrong[0].Text = d.Wrong[0].Text, d.Right
	}
	return d
}

// Distractor is a wrong option.
type Distractor struct {
	Text string
	// Remark is said to a learner who picks it, and Mistake is the stored name of its faulty rule. Either may be empty.
	Remark, Mistake string
}

// MostOptions can be weighed at a glance, and fit on a phone.
const MostOptions = 4

// Lengths, in characters.
const (
	longestPrompt = 4000
	longestOption = 600
)

var errNoQuestions = errors.New("a quiz needs a question")

// Vetted tidies a draft, and drops each distractor that repeats an earlier one.
// Its error says, in words that a model can act on, why the draft cannot be set.
func (d Draft) Vetted(limits expr.Limits) (Draft, error) {
	d.Prompt, d.Right, d.Why = clean(d.Prompt), clean(d.Right), clean(d.Why)
	err := errors.Join(fits("the question", d.Prompt, longestPrompt), fits("the right option", d.Right, longestOption))
	if d.Why != "" || d.Model != Assistant { // an assistant can explain in its own conversation
		err = errors.Join(err, fits("the reason", d.Why, longestPrompt))
	}
	if err != nil {
		return Draft{}, err
	}
	if d.Kind = cmp.Or(d.Kind, Choice); !d.Kind.hasOptions() {
		return d, nil
	}
	right := readOption(d.Right, limits)
	var kept []reading
	written := d.Wrong[:min(len(d.Wrong), 2*MostOptions)]
	d.Wrong = nil
	for _, wrong := range written {
		wrong.Text, wrong.Remark = clean(wrong.Text), clean(wrong.Remark)
		if err := fits("a wrong option", wrong.Text, longestOption); err != nil {
			return Draft{}, err
		}
		option := readOption(wrong.Text, limits)
		// An author who takes the key for wrong cannot be trusted about the rest.
		if option.alike(right) {
			return Draft{}, fmt.Errorf("the wrong option %q says the same as the right one", wrong.Text)
		}
		if len(kept) < MostOptions-1 && !slices.ContainsFunc(kept, option.alike) {
			kept, d.Wrong = append(kept, option), append(d.Wrong, wrong)
		}
	}
	if len(d.Wrong) == 0 {
		return Draft{}, errors.New("it has no wrong option")
	}
	return d, nil
}

func fits(what, text string, longest int) error {
	switch {
	case text == "":
		return fmt.Errorf("%s is empty", what)
	case utf8.RuneCountInString(text) > longest:
		return fmt.Errorf("%s is over %d characters", what, longest)
	default:
		return nil
	}
}

// clean drops what a database cannot hold, and what could make two options differ unseen.
func clean(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		const zeroWidthSpace, wordJoiner, byteOrderMark = '\u200b', '\u2060', '\ufeff'
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == zeroWidthSpace || r == wordJoiner || r == byteOrderMark {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, "")))
}
