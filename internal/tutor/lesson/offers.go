package lesson

import (
	"meno/internal/maths/solve"
)

// Offer is a choice to show as a button. Sending its label as a turn takes it.
type Offer struct {
	ID    string `json:"id" doc:"One of easier, set_aside, ask_teacher, done, restart and next_step."`
	Label string `json:"label" doc:"Send this as a turn's text to take the offer."`
}

var (
	offerEasier  = Offer{"easier", "Try an easier problem"}
	offerAside   = Offer{"set_aside", "Set this one aside"}
	offerTeacher = Offer{"ask_teacher", "Ask my teacher"}
	offerDone    = Offer{"done", "That answers the question"}
	offerRestart = Offer{"restart", "Use a different calculation"}
	offerKeep    = Offer{"done", "Keep my answer"}
	offerNext    = Offer{"next_step", "Go on to the next step"}
)

// Offers lists the choices that are open.
func (s State) Offers() []Offer {
	var offers []Offer
	if s.Status != Open {
		return nil
	}
	switch r := s.Route; {
	case s.Story == nil:
	case s.Story.Calculation != "":
		offers = append(offers, offerRestart)
	case r != nil && r.Argument && (r.Doubted || s.Offered > 0):
		offers = append(offers, offerNext)
	case r != nil && r.Own != "" && r.Disputes > 0:
		offers = append(offers, offerKeep)
	case r != nil && r.Own != "", r == nil && len(s.Story.Results) > 0:
		offers = append(offers, offerDone)
	}
	if s.Offered > 0 || s.Hint == stepDone {
		offers = append(offers, offerEasier, offerAside)
		if !s.HelpRequested {
			offers = append(offers, offerTeacher)
		}
	}
	return offers
}

// offer ends the ladder: there are no more hints, only ways out.
func (l *Lesson) offer(move Move, lead string) Move {
	wordings := []string{
		"This one is tough, and the rest has to be yours. You could try an easier problem, set this one aside, or ask someone. Which would you like?",
		"More hints would only give it away. An easier problem often helps, and so does a break, or asking someone. Which shall it be?",
		"Being stuck is part of learning. Will you warm up on an easier problem, set this one aside, or ask someone?",
		"Let's give this one a rest: I've set it aside, with your working kept. A new line will pick it up again.",
		"This one is still set aside. Write a line when you have an idea, or ask me for an easier problem.",
	}
	const timesAsked = 3
	if l.Offered >= timesAsked && move.Verdict == solve.Talk {
		l.Status = SetAside
	} else {
		l.Offered = min(l.Offered, timesAsked-1)
	}
	if move.Verdict == solve.Talk {
		lead = ""
	}
	move.Reply, move.Wordable = say(lead, wordings[min(l.Offered, len(wordings)-1)]), false
	l.Offered++
	return move
}

// choose takes a way out, which a learner may ask for at any time.
func (l *Lesson) choose(text string) (Move, bool) {
	move, intent := Move{Verdict: solve.Talk}, intentOf(text)
	if m := byPosition.FindStringSubmatch(plainWords(text)); m != nil && l.Offered > 0 {
		intent = map[string]wish{"first": wantsEasier, "second": wantsBreak, "third": wantsTeacher, "last": wantsTeacher}[m[2]]
	}
	switch intent {
	case wantsEasier:
		if move.Opens = l.easier(); move.Opens == "" {
			move.Reply = "I have no easier problem of this kind. You could set this one aside, or ask someone."
			break
		}
		l.Status = SetAside
		move.Reply = "Good idea. I've made you an easier problem. This one will wait here until you want it."
	case wantsAnother:
		if move.Opens = l.Another(l.Tags(), l.random); move.Opens == "" {
			move.Reply = NoOther
			break
		}
		move.Reply = "I've made you another like it. This one will wait here until you want it."
	case wantsBreak:
		l.Status = SetAside
		move.Reply = "All right, it's set aside, with your working kept. Write a line here whenever you want to carry on."
	case wantsTeacher:
		l.HelpRequested, move.AsksTeacher = true, true
		move.Reply = "Asking is a good move. Show this page to your teacher, or to someone at home: it has everything you've tried. " +
			"You can also carry on here."
	default:
		return move, false
	}
	return move, true
}
