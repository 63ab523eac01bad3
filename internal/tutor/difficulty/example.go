// Package difficulty learns how hard problems are from how they went. It owns the rows of the
// training set and a small classifier, and does no I/O.
package difficulty

import (
	"slices"

	"meno/internal/maths/practice"
)

// Example is a row of the training set. It is a file format, so its fields keep their names.
type Example struct {
	Features Features `json:"features"`
	Tags     Tags     `json:"tags"`
	KeyBasis string   `json:"key_basis"`
	Hints    Hints    `json:"hints"`
	Steps    []Step   `json:"steps"`
	Outcome  Outcome  `json:"outcome"`
	// OCRConfidence is the lowest of the first readings of its photos, if it had any.
	OCRConfidence *float64          `json:"ocr_confidence"`
	Overrides     map[string]string `json:"overrides"`
}

// Features are all that is known of a problem before anybody tries it.
type Features struct {
	Words      int  `json:"words"`
	Numbers    int  `json:"numbers"`
	Steps      int  `json:"steps"`
	Size       int  `json:"size"`
	Untidiness int  `json:"untidiness"`
	SkillDepth int  `json:"skill_depth"`
	Story      bool `json:"story"`
	// Rules is what the built-in rules make of it.
	Rules practice.Level `json:"rules"`
}

// Tags are as they stand, after any override.
type Tags struct {
	Category   string         `json:"category"`
	Skill      string         `json:"skill"`
	Difficulty practice.Level `json:"difficulty"`
}

// Hints counts a problem's hints, and gives the strongest.
type Hints struct {
	Count int `json:"count"`
	Top   int `json:"top"`
}

// Step is one of the learner's messages, and the hint that it brought.
type Step struct {
	Verdict  string `json:"verdict"`
	Progress bool   `json:"progress"`
	Mistake  string `json:"mistake,omitempty"`
	Hint     int    `json:"hint,omitempty"`
}

// Outcome is how a problem ended. The shares are nil until its quiz is finished.
type Outcome struct {
	Status     string   `json:"status"`
	Quiz       *float64 `json:"quiz"`
	Transfer   string   `json:"transfer,omitempty"`
	Confidence *float64 `json:"confidence"`
}

// Label is how hard the problem was: a teacher's word, or else how it went. It is empty if that does not tell.
// It never looks at the tags, which the rules wrote.
func (e Example) Label() practice.Level {
	const workedExample = 3
	slipped := slices.ContainsFunc(e.Steps, func(s Step) bool { return s.Verdict == "wrong" })
	switch override := practice.Level(e.Overrides["difficulty"]); {
	case override != "":
		return override
	case e.Hints.Top >= workedExample:
		return practice.Hard
	case e.Outcome.Status != "solved":
		return ""
	case e.Hints.Count > 0 || slipped:
		return practice.Medium
	}
	return practice.Easy
}
