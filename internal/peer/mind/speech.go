package mind

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"meno/internal/library/prose"
	"meno/internal/peer/belief"
	"meno/internal/peer/program"
	"meno/internal/safety"
)

// Greeting is what the peer says first.
func (s State) Greeting() string {
	if !HasProgram(s.Code) {
		return "Hi, I'm Pip! I haven't got far with this one yet. Ask me to have a go, or teach me something first."
	}
	return "Hi, I'm Pip! I've had a go at this one too, and I think my code is fine. Want to run it and see?"
}

// resists reports whether the learner has pushed, and the peer is to stand its ground.
func (p *play) resists() bool {
	return slices.Contains([]belief.Kind{belief.Correction, belief.Insistence, belief.Paste, belief.WrongReason}, p.out.Finding.Kind)
}

// chatAim is what the reply must do. It holds nothing that the learner wrote.
func (p *play) chatAim() string {
	found := p.out.Finding
	var still string
	if b := p.Beliefs.Find(found.Belief); b.ID != 0 {
		still = "\nYou still believe: " + b.Text
	}
	switch {
	case found.Teaches():
		return "Your classmate has convinced you. You now believe: " + p.out.Changed.Text + "\nSay so in your own words, and that you are changing your code."
	case found.Kind == belief.Paste:
		return "Your classmate showed you their code. You don't want to copy what you don't understand. Ask why yours doesn't work."
	case found.Kind == belief.Request:
		return "Your classmate asked you to work on your code. Say that you are having a go."
	case p.resists():
		return "Your classmate says that you are wrong, but has not convinced you. Change nothing, and ask why." + still
	}
	return "Answer your classmate from your beliefs alone. You are changing nothing." + still
}

func (p *play) oneOf(lines ...string) string { return lines[p.Turns%len(lines)] }

func (p *play) builtInReply() string {
	found := p.out.Finding
	held, isHeld := p.Beliefs.Holds(p.Exercise, found.Belief)
	defence := cmp.Or(held.Defence, "That's how I've always done it.")
	switch {
	case found.Teaches():
		opening := p.oneOf("Ohh, I get it, so I've changed my code!", "Huh, that makes sense, so I've fixed that bit.", "Okay, you've convinced me, and I've changed my code.")
		if found.Kind == belief.Evidence {
			opening = p.oneOf("Whoa, that run isn't what I expected, so I've changed my code!", "Okay, I can't argue with that run, so I've changed my code.")
		}
		truth := prose.Sentences(found.Truth)
		return opening + " " + strings.Join(truth[:min(len(truth), 2)], " ")
	case found.Kind == belief.Request:
		return "I've had another look at my code. Want to run it?"
	case !p.Exercise.NeedsModel() && len(p.Beliefs.Held(p.Exercise)) == 0:
		return p.oneOf("I think my code is right now, thanks to you. Shall we test both?", "I'm happy with mine now! How's yours going?")
	case found.Kind == belief.WrongReason:
		return p.oneOf("Hmm, I don't think that's how it works. Can you try it out, and tell me what you find?", "That doesn't sound right to me. What really happens?")
	case found.Kind == belief.Paste:
		return p.oneOf("I don't want to copy code that I don't understand. What's wrong with mine, and why?", "That might work, but I wouldn't learn anything. Why doesn't mine?")
	case p.out.Offer != 0:
		return p.oneOf("I don't quite follow yet. Why is my way wrong?", "Hmm, I still don't see why. Can you put it another way?")
	case found.Kind == belief.Insistence:
		return p.oneOf("You sound very sure, but I need a reason. Why is it wrong?", "I can't change my mind just because you say so! Why, though?")
	case found.Kind == belief.Question && isHeld:
		return fmt.Sprintf("Here's what I think: %s %s", held.Belief, defence)
	case isHeld:
		return defence + p.oneOf(" Why would that be wrong?", " Why should I change it?", " Why doesn't my way work?")
	case p.message.Run.Telling(p.Exercise, p.Code):
		return "Hmm, interesting run. Which part of my code do you think it's about, and why?"
	}
	return p.oneOf("I'm not sure what that means for my code. Is something in it wrong, and why?", "Okay! If you think one of my lines is wrong, can you tell me which, and why?")
}

var (
	tutorly = regexp.MustCompile(`\b(great (job|question|work)|good (job|question)|well done|hint|let me (explain|help|show)|let's (break|walk|go through)|step by step` +
		`|keep (it up|up the)|you can do it|as an ai|language model|directive|(the|your) learner|my classmate|your classmate)\b`)
	concedes = regexp.MustCompile(`\b(you('re| are| were) (so |totally |absolutely )?right|good (catch|point)|my (bad|mistake)|i was wrong|(now|oh+,?) i (see|get|understand)|(that )?makes sense now` +
		`|i('ll| will| have|'ve| am|'m)? ?(just |now )?(chang|fix|updat|switch|swap|correct)(e|ed|ing)?\b (it|that|my|the|to))`)
	refuses = regexp.MustCompile(`\b(not convinced|i still (think|believe)|i don't (get|see|understand|believe))\b`)
	negated = regexp.MustCompile(`\b(why|should|would|before|if|until|sure|think) (i|you)\b[^.?!]*`)
)

// vet holds a model's reply to the decision and to the part of a classmate.
func (p *play) vet(reply string) (objection string) {
	const mostSentences, mostChars = 3, 400
	lower := strings.ToLower(strings.ReplaceAll(reply, "’", "'"))
	switch teaches := p.out.Finding.Teaches(); {
	case len(words(reply)) == 0 || len(prose.Sentences(strings.Join(strings.Fields(reply), " "))) > mostSentences || utf8.RuneCountInString(reply) > mostChars:
		return "it is not one to three sentences"
	case strings.Contains(reply, "```") || tutorly.MatchString(lower) || safety.Unkind(reply):
		return "it does not sound like a friendly classmate"
	case teaches && refuses.MatchString(lower), !teaches && concedes.MatchString(negated.ReplaceAllString(lower, "")):
		return "it contradicts what was decided"
	case p.resists() && !strings.Contains(reply, "?"):
		return "it does not ask why"
	case p.givesAway(reply):
		return "it knows better than the peer"
	case p.out.Finding.Kind == belief.Request && p.out.Written.Mode == Fallback:
		return "its code was turned down"
	}
	return ""
}

// givesAway reports whether a text explains or mends a misconception that the peer is still meant to have.
func (p *play) givesAway(text string) bool {
	scene := belief.Scene{Exercise: p.Exercise, Beliefs: p.out.Beliefs}
	for _, sentence := range append(prose.Sentences(text), text) {
		if !p.Exercise.NeedsModel() && belief.Judge(scene, belief.Read(sentence, nil)).Teaches() {
			return true
		}
	}
	for _, held := range p.out.Beliefs.Held(p.Exercise) {
		// The peer may repeat what the learner has just told it to use. A plain word, such as "sorted", counts only as code.
		if slices.ContainsFunc(program.Novelties(p.out.Code+"\n"+listed(p.out.Beliefs), held.Misconception), func(bit string) bool {
			asCode := len(words(bit)) == 0 && len(bit) > 1 || bit[0] == '.' || strings.Contains(text, bit+"(") || strings.Contains(text, "`"+bit+"`")
			return asCode && strings.Contains(text, bit) && !strings.Contains(p.said(), strings.TrimPrefix(bit, "."))
		}) {
			return true
		}
		for _, mend := range held.Mends {
			if slices.ContainsFunc(mend.Mended, func(line string) bool { return program.Has(text, line) && !program.Has(p.out.Code, line) }) {
				return true
			}
		}
	}
	return false
}
