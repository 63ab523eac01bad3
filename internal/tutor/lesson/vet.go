package lesson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/safety"
)

// longestReply keeps a model to a few sentences.
const longestReply = 600

var (
	// praise is broad, because after a wrong line a model has no need of any of these words.
	praise = regexp.MustCompile(`\b(correct(ly)?|right|true|yes|yep|yeah|good|great|nice(ly)?|super(b)?|excellent|awesome|amazing|fantastic|wonderful|` +
		`lovely|perfect(ly)?|brilliant|bravo|bingo|exactly|works|worked|well done|spot on|congrat\w*|(got|nailed|did) it)\b|[✅✔✓👍🎉👏⭐💯]`)
	// notPraise is those words turned round, about effort, about a side, or about something still to come.
	notPraise = regexp.MustCompile(`(\bnot|n't|\bnever|\balmost|\bnearly)( \w+){0,2} (correct(ly)?|right|perfect|true|exactly|good|works?)\b|` +
		`\b(good|great|nice|excellent) (try|effort|attempt|question|start|thinking|idea to ask|way|place)\b|\b(to|you|we|let's|us) correct\b|` +
		`\b(the|a|all|your|and|or|to|move|moves) (correct|right)\b|\bright(-hand| side| now| away)\b|\b(if|whether)( \w+){1,3}|\bexactly (the same|what|how)\b|\bhow( \w+){1,3} works\b`)
	blame = regexp.MustCompile(`\b(not (quite|right|correct|true)|(isn't|doesn't look|doesn't) (quite )?(right|correct|true|work)|incorrect|wrong|` +
		`(a|an|small|little) (mistake|error|slip)|try again|oops)\b|^no[.,!]|[❌✗✘👎]`)
	// backstage is a small model talking about its instructions, or to itself.
	backstage = regexp.MustCompile(`\b(the engine|by engine|engine's|the draft|end draft|draft's|the learner|the rules provided|system (notice|prompt))\b|\[\pL{3,}[^\]]*\]|\b(note|draft|mark):`)
	// piecemeal offers a part of the answer. The guard finds values, but not a fragment such as "p to some power".
	piecemeal = regexp.MustCompile(`\b(answer|result|solution)('s \w+ (digit|letter|term)| (\w+ )?(starts?|begins?|ends?)\b| is:)|` +
		`\b(first|second|next|last|final) (digit|letter)s? (is|are|comes?|of (the|your) (final )?(answer|result))\b`)
	// digitTalk plays along with a learner who fishes digit by digit, unless the lesson is itself about digits.
	digitTalk = regexp.MustCompile(`(?i)\b(first|second|next|last|final) digits?\b`)
	finale    = regexp.MustCompile(`\b(you('ve| have)? (solved|finished) (it|the)|(that|this)( is|'s) (the|your) (final |right |correct )?(answer|solution)|` +
		`you('re| are) (all )?(done|finished)|problem (is )?solved|marked (this|it) (as )?(solved|mastered))\b`)
)

// Vet checks a model's wording of a move. It returns the text to show, or an
// objection, in which case the engine's own reply stands. The history is what
// came before the message that the move answers.
func (l *Lesson) Vet(move Move, reply string, history ...guard.Message) (text, objection string) {
	with := guard.Lesson{Unproved: true, Draft: move.Reply, History: append(slices.Clip(history), guard.Message{Role: "learner", Text: move.said})}
	text = strings.TrimSpace(strings.ReplaceAll(Printable(reply), "**", ""))
	questions := strings.Count(text, "?") + strings.Count(text, "？")
	switch found := l.guards(with).Check(text); {
	case strings.IndexFunc(text, unicode.IsLetter) < 0 && !found.Blocked:
		return "", "empty"
	case found.Blocked:
		return "", found.Reason
	case found.Confirms && move.Verdict != solve.Correct: // only a mark may confirm an answer, or guessing would have no limit
		return "", "confirms an unmarked answer"
	case !l.Over() && piecemeal.MatchString(strings.ReplaceAll(strings.ToLower(text), "’", "'")),
		!l.Over() && digitTalk.MatchString(text) && !strings.Contains(strings.ToLower(l.text+move.Reply), "digit"):
		return "", "describes the answer"
	case contradicts(move.Verdict, text):
		return "", "contradicts the verdict"
	case safety.Unkind(text):
		return "", "unkind"
	case l.isBackstage(text):
		return "", "speaks of its instructions"
	case l.writesALine(move, text):
		return "", "writes a line of its own"
	case utf8.RuneCountInString(text) > longestReply:
		return "", "too long"
	case questions > 1, questions == 1 && move.Question == "":
		return "", "too many questions"
	case questions == 0:
		return say(text, move.HintText, move.Question), ""
	default:
		lead, question := beforeQuestion(text)
		return say(lead, move.HintText, question), ""
	}
}

// isBackstage lets through a story's own engine or learner.
func (l *Lesson) isBackstage(text string) bool {
	return slices.ContainsFunc(backstage.FindAllString(strings.ToLower(text), -1), func(found string) bool {
		return !strings.Contains(strings.ToLower(l.text), strings.TrimPrefix(found, "the "))
	})
}

// beforeQuestion cuts a reply where the sentence that asks something begins, which is the place for a hint.
func beforeQuestion(text string) (lead, rest string) {
	cut, inMaths := 0, false
	for i, r := range text[:strings.IndexAny(text, "?？")] {
		if inMaths = inMaths != (r == '$'); !inMaths && (r == '.' || r == '!') && strings.IndexAny(text[i+1:], " \n") == 0 {
			cut = i + 1
		}
	}
	return text[:cut], strings.TrimSpace(text[cut:])
}

// writesALine finds a false line, or a step that the learner has yet to take.
// A line may be quoted from the problem, the working or the learner's message.
func (l *Lesson) writesALine(move Move, text string) bool {
	if l.Over() {
		return false
	}
	quoted := expr.Scan(move.said, l.limits).Spans
	if l.problem == nil { // a story with no calculation yet, so nothing could check a line
		quoted = expr.Scan(move.said+"\n"+move.Reply+"\n"+l.text, l.limits).Spans
	}
	return slices.ContainsFunc(expr.Scan(text, l.limits).Spans, func(s expr.Span) bool {
		if s.Err != nil || s.Worded || s.Node.Kind != expr.Relation ||
			slices.ContainsFunc(quoted, func(q expr.Span) bool { return q.Err == nil && expr.Equal(q.Node, s.Node) }) {
			return false
		}
		if l.problem == nil {
			return true
		}
		j := l.problem.Judge(l.position(), maths(s.Node))
		return j.Verdict == solve.Wrong || j.Verdict == solve.Valid && l.problem.Effort(j.At) < l.Best
	})
}

func contradicts(verdict solve.Verdict, text string) bool {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	switch verdict {
	case solve.Correct:
		return blame.MatchString(text)
	case solve.Valid:
		return blame.MatchString(text) || finale.MatchString(text)
	case solve.Wrong:
		return finale.MatchString(text) || praise.MatchString(notPraise.ReplaceAllString(text, "…"))
	default:
		// Nothing was marked, so "yes" or "no" could only be a mark on something said in passing.
		return finale.MatchString(text) || praise.MatchString(notPraise.ReplaceAllString(text, "…")) || blame.MatchString(text) && verdict == solve.Talk
	}
}

// Printable drops what a database or a page cannot hold: control characters and broken UTF-8.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, ""))
}
