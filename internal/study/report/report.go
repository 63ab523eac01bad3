// Package report writes the report card of a finished quiz. It is pure, and no model has a part in it.
package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"meno/internal/maths/practice"
	"meno/internal/quiz"
)

// Card is a report card.
type Card struct {
	Right        int      `json:"right"`
	Marked       int      `json:"marked" doc:"The score is out of this many."`
	Unmarked     int      `json:"unmarked" doc:"Written answers that no model was there to read."`
	ByModel      int      `json:"by_model" doc:"How many of the marks are a model's judgement."`
	ByAssistant  int      `json:"by_assistant" doc:"How many are the judgement of the learner's own assistant."`
	SelfReported int      `json:"self_reported" doc:"How many that assistant set or marked. They earn no mastery."`
	Percent      int      `json:"percent"`
	Headline     string   `json:"headline"`
	Levels       []Level  `json:"levels"`
	Strengths    []string `json:"strengths"`
	Mistakes     []string `json:"mistakes" doc:"The ids of the questions that were answered wrongly."`
	Tips         []string `json:"tips"`
}

// Level is the score at one difficulty.
type Level struct {
	Difficulty string `json:"difficulty" enum:"easy,medium,hard"`
	Right      int    `json:"right"`
	Marked     int    `json:"marked"`
}

// Of writes the card. The name may be empty.
func Of(q quiz.Quiz, name string) Card {
	score := q.Score()
	c := Card{Right: score.Right, Marked: score.Total - score.Unmarked, Unmarked: score.Unmarked, Percent: int(math.Round(100 * score.Share()))}
	marked := slices.DeleteFunc(slices.Clone(q.Questions), func(question quiz.Question) bool { return question.Judge == quiz.ByNobody })
	var known, missed []string
	for _, question := range marked {
		c.countJudge(question)
		if question.Correct() {
			known = appendNew(known, question.Topic)
		} else {
			c.Mistakes, missed = append(c.Mistakes, question.ID), appendNew(missed, question.Topic)
		}
	}
	c.Levels, c.Headline = levels(marked), c.headline(name)
	c.Strengths = c.strengths(slices.DeleteFunc(known, func(topic string) bool { return slices.Contains(missed, topic) }))
	c.Tips = c.tips(marked, missed)
	return c
}

func (c *Card) countJudge(question quiz.Question) {
	if question.Judge == quiz.ByModel {
		c.ByModel++
	}
	if question.Judge == quiz.ByAssistant {
		c.ByAssistant++
	}
	if question.SelfReported() {
		c.SelfReported++
	}
}

func appendNew(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func levels(marked []quiz.Question) (all []Level) {
	for _, difficulty := range practice.Levels {
		level := Level{Difficulty: string(difficulty)}
		for _, question := range marked {
			if question.Difficulty != difficulty {
				continue
			}
			if level.Marked++; question.Correct() {
				level.Right++
			}
		}
		if level.Marked > 0 {
			all = append(all, level)
		}
	}
	return all
}

func (c Card) headline(name string) string {
	if name != "" {
		name = ", " + name
	}
	switch {
	case c.Marked == 0:
		return "Thank you for your answers" + name + ". None of them could be marked this time."
	case c.Right == c.Marked:
		return "Every one right" + name + "! You know this well."
	case 3*c.Right >= 2*c.Marked:
		return "Well done" + name + "! You have most of this already."
	case 3*c.Right >= c.Marked:
		return "A good start" + name + ". Now you know just what to work on."
	}
	return "You kept going to the end" + name + ", and that is how hard things get learned."
}

func (c Card) strengths(known []string) (all []string) {
	if len(known) > 0 {
		all = append(all, "You were right about "+list(known)+".")
	}
	for _, level := range c.Levels {
		if level.Right == level.Marked && level.Marked > 1 && len(c.Levels) > 1 {
			all = append(all, fmt.Sprintf("You got every %s question right.", level.Difficulty))
		}
	}
	switch {
	case len(all) > 0:
		return all
	case c.Right > 0:
		return []string{fmt.Sprintf("You got %d right on the first try.", c.Right)}
	}
	return []string{"You tried every question."}
}

func (c Card) tips(marked []quiz.Question, missed []string) (all []string) {
	if len(c.Mistakes) == 0 {
		return []string{"Try it again in a few days. Remembering after a gap is what makes it last.", "Explain it to somebody else, without looking."}
	}
	if len(missed) > 0 {
		all = append(all, "Go over "+list(missed)+" first.")
	}
	wrongOfKind := func(kind quiz.Kind) bool {
		return slices.ContainsFunc(marked, func(q quiz.Question) bool { return q.Kind == kind && !q.Correct() })
	}
	if wrongOfKind(quiz.Maths) {
		all = append(all, "Work a problem like the one you missed in Solve, one line at a time.")
	}
	if wrongOfKind(quiz.Words) {
		all = append(all, "Cover each term, say it from its meaning, and only then look. Recalling beats rereading.")
	}
	if wrongOfKind(quiz.Prose) {
		all = append(all, "Put the right answer in your own words, and say why it is so.")
	}
	if wrongOfKind(quiz.Choice) || wrongOfKind(quiz.TrueFalse) {
		all = append(all, "Think of your own answer before you read the options.")
	}
	return append(all, "Try again tomorrow. A little each day works better than a lot at once.")
}

func list(topics []string) string {
	const most = 6
	quoted := make([]string, min(len(topics), most))
	for i := range quoted {
		quoted[i] = "“" + topics[i] + "”"
	}
	if len(topics) > most {
		quoted = append(quoted, fmt.Sprint(len(topics)-most, " more"))
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " and " + quoted[last]
	}
	return quoted[0]
}
