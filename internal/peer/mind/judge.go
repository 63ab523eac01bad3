package mind

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"meno/internal/library/prose"
	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// opinion is the model's reading of a message. It changes nothing until code has checked it.
type opinion struct {
	Belief int    `json:"belief"`
	Kind   string `json:"kind" enum:"explanation,evidence,correction,insistence,question,request,other"`
	Right  bool   `json:"learner_is_right"`
	Now    string `json:"new_belief,omitempty" jsonschema:"only if asked for"`
}

func (o opinion) kind() belief.Kind {
	if (belief.Finding{Kind: belief.Kind(o.Kind)}).Teaches() && !o.Right {
		return belief.Correction
	}
	return belief.Kind(o.Kind)
}

const mostBeliefChars = 300

// judge is the first round.
func (p *play) judge(ctx context.Context) error {
	p.out.Finding, p.out.Judged = belief.Judge(p.scene(), p.message), Origin{Mode: BuiltIn}
	if !p.asksModel() && p.Exercise.NeedsModel() {
		return ErrNeedsModel
	}
	// What a run shows is code's to say, and a program with no words has nothing to judge.
	if !p.asksModel() || p.out.Finding.Kind == belief.Evidence || p.message.Prose == "" && p.message.Run == nil {
		return nil
	}
	c := p.request("peer_judge", 200, p.judgeMaterial())
	request, origin := c.Request, c.origin
	request.Temperature = new(0.0)
	var asked bool
	given, reply, err := llm.Structured(ctx, p.Model, request, func(o opinion) error {
		switch teaches := (belief.Finding{Kind: o.kind()}).Teaches(); {
		case !p.Exercise.NeedsModel() || !teaches:
		case strings.TrimSpace(o.Now) == "":
			return errors.New("new_belief is missing")
		case !asked && p.wall().objection(o.Now) != "":
			asked = true
			return errors.New("new_belief must be in your own words, with no line of code")
		}
		return nil
	})
	if origin.Model = reply.Model; err != nil {
		if p.out.Judged = origin.failed(err); p.Exercise.NeedsModel() {
			return err
		}
		return p.survive(ctx, err)
	}
	own := p.out.Finding
	p.out.Opinion, origin.Why = p.check(given)
	// A small model misses more than the key ideas do, so it can overturn them only by calling the explanation false.
	disputed := given.Kind == string(belief.Explanation) && !given.Right && given.Belief == own.Belief
	if p.out.Finding = p.out.Opinion; own.Teaches() && !disputed && own != p.out.Opinion {
		p.out.Finding, origin.Why = own, "the message has one of the exercise's key ideas"
	}
	if p.out.Judged = origin; origin.Why != "" {
		p.out.Judged.Rejected = reply.Text
	}
	return nil
}

func (p *play) judgeMaterial() prompt.Values {
	var beliefs strings.Builder
	for _, b := range p.Beliefs.Beliefs {
		fmt.Fprintf(&beliefs, "%d. %s\n", b.ID, b.Text)
		if held, ok := p.Beliefs.Holds(p.Exercise, b.ID); ok {
			fmt.Fprintf(&beliefs, "   The truth: %s %s\n", held.Truth, held.Reason)
		}
	}
	var last string
	if n := len(p.History); n > 0 && p.History[n-1].ByPeer {
		last = p.History[n-1].Text
	}
	return prompt.Values{
		"beliefs": beliefs.String(), "code": exercise.Fenced("python", p.Code), "new_belief": prompt.Flag(p.Exercise.NeedsModel()),
		"last": last, "run": p.attached(), "message": p.said(),
	}
}

// said is the message as a model may read it: a pasted program is only mentioned.
func (p *play) said() string {
	if p.message.Pastes() {
		return p.message.Prose + "\n(They also pasted a program.)"
	}
	return strings.Join(append([]string{p.message.Prose}, p.message.Code...), "\n")
}

func (p *play) attached() string {
	const most = 600
	run := p.message.Run
	if !run.Telling(p.Exercise, p.Code) {
		return ""
	}
	code := "Pip's own code"
	if run.Program != belief.Peer {
		code = exercise.Fenced("python", fmt.Sprintf("%.*s", most, run.Code))
	}
	return fmt.Sprintf("%s\nInputs: %.100q\nPrinted: %.*q\nError: %.*q", code, run.Inputs, most, run.Output, most, run.Error)
}

// check turns an opinion into a finding. If the opinion is that a belief changes and code disagrees, it says why.
func (p *play) check(o opinion) (found belief.Finding, objection string) {
	own := p.out.Finding
	found = belief.Finding{Kind: o.kind(), Belief: p.Beliefs.Find(o.Belief).ID}
	if found.Teaches() {
		held, authored := p.Beliefs.Holds(p.Exercise, found.Belief)
		if found.Truth = held.Truth; !authored {
			found.Truth = prose.Line(o.Now, mostBeliefChars)
		}
		if objection = p.objection(found, authored); objection == "" {
			return p.walled(found), ""
		}
		found.Kind, found.Truth = belief.Correction, ""
	}
	if p.message.Pastes() {
		found.Kind = belief.Paste
	}
	if _, held := p.Beliefs.Holds(p.Exercise, found.Belief); !held && own.Belief != 0 && found.Kind != belief.Request {
		found.Belief = own.Belief
	}
	return found, objection
}

// objection is why a model may not take a message for teaching. Models drop a misconception after any feedback at all.
func (p *play) objection(found belief.Finding, authored bool) string {
	switch own := p.message.Own(p.Exercise); {
	case !p.Exercise.NeedsModel() && !authored:
		return "that is no misconception that the peer still has"
	case found.Kind == belief.Evidence && !p.message.Run.Telling(p.Exercise, p.Code):
		return "no attached run shows anything"
	case found.Kind == belief.Evidence && !authored:
	case found.Kind == belief.Explanation && !own.MayExplain():
		return "the message gives no reason"
	case !belief.Touches(p.scene(), own, found):
		return "the message is not about that belief"
	}
	if found.Belief == 0 && p.wall().objection(found.Truth) != "" {
		return "the new belief quotes the learner"
	}
	return ""
}

// walled keeps a new belief that a model has worded from carrying the learner's words or code to the writers.
func (p *play) walled(found belief.Finding) belief.Finding {
	if p.Exercise.NeedsModel() && p.wall().objection(found.Truth) != "" {
		found.Truth = "I had this wrong, and now I do it as Python really works: " + p.Beliefs.Find(found.Belief).Text
	}
	return found
}
