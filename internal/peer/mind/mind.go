// Package mind takes the peer through one turn. It waits on a model in at most three rounds:
//
//  1. the judge, which checks for teaching, words the new belief and routes, in one call;
//  2. the directives for code and for chat, side by side;
//  3. the code writer and the chat writer, side by side.
//
// Between the first two, code decides what changes. The writers see only their directive and the beliefs.
// With no model, or one that fails, each part is played from the exercise's own data.
package mind

import (
	"context"
	"errors"

	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// State is all that the peer remembers, beside the conversation. It is stored.
type State struct {
	Beliefs belief.List `json:"beliefs"`
	Code    string      `json:"code"`
	// Draft is a model's program, which replaces Code once a run has shown that it behaves the same.
	Draft string `json:"draft,omitempty"`
	// Topic is the belief that was last spoken of.
	Topic int `json:"topic,omitempty"`
	// Offer is the belief for which reasons are on offer. With MayPoint the learner may ask for any belief's.
	Offer    int  `json:"offer,omitempty"`
	MayPoint bool `json:"may_point,omitempty"`
	// Choices are that offer's, if a model wrote them.
	Choices *Choices `json:"choices,omitempty"`
	// Turns counts the peer's replies, and varies its built-in ones.
	Turns int `json:"turns"`
}

// Begin is the state in which the peer starts an exercise.
func Begin(e *exercise.Exercise) State {
	return State{Beliefs: belief.First(e), Code: e.PeerStarter.Text}
}

// Line is something that was said.
type Line struct {
	ByPeer bool
	Text   string
}

// Turn is what the peer is to answer from.
type Turn struct {
	Exercise *exercise.Exercise
	State
	History []Line
	// LearnerCode is known only so that it can be kept from the writers.
	LearnerCode string

	Model   *llm.Client
	Prompts *prompt.Book
	For     llm.Spender
	// Pinned names the only model that may answer. If it does not, the turn fails.
	Pinned string
	// Manner tells the chat writer how simply to speak.
	Manner string
}

// The modes in which a part of a turn is played. They are stored.
const (
	BuiltIn  = "built_in" // no model is connected, or none was needed
	ByModel  = "model"
	ByPinned = "pinned"
	Fallback = "fallback" // built in, because the model failed or its work was turned down
)

// Origin says how a part of a turn was made.
type Origin struct {
	Mode, Model, PromptHash string
	// Rejected is the model's work that was turned down, and Why the reason for a fallback.
	Rejected, Why string
}

// Text is a directive, a program or a reply.
type Text struct {
	Text string
	Origin
}

// Outcome is what a turn came to.
type Outcome struct {
	State
	Finding belief.Finding
	Judged  Origin
	// Opinion is what the model found and code allowed, before the built-in judge had its say.
	Opinion belief.Finding
	// Changed is the belief that changed, if its ID is not 0.
	Changed belief.Belief

	CodeDirective, ChatDirective Text
	// Written is how the code was made, if any was called for.
	Written Origin
	Reply   Text
	// Failure is why a model that is connected did not take part.
	Failure error
}

// ErrNeedsModel means that the exercise has only a plain list of beliefs, and no model is connected.
var ErrNeedsModel = errors.New("this exercise needs a model")

// Hear answers a message. It fails only if the turn cannot be played without the model.
func Hear(ctx context.Context, t Turn, m belief.Message) (Outcome, error) {
	p := &play{Turn: t, message: m}
	if err := p.judge(ctx); err != nil {
		return Outcome{}, err
	}
	return p.respond(ctx)
}

// Judge is the first round of [Hear] alone, and what the learner would then be offered. With no reply to route,
// it spares the model a message that could not teach whatever it said.
func Judge(ctx context.Context, t Turn, m belief.Message) (Outcome, error) {
	p := &play{Turn: t, message: m}
	var err error
	if p.out.Finding = belief.Judge(p.scene(), m); p.out.Finding.Teaches() || m.Run != nil || m.Own(t.Exercise).MayExplain() {
		err = p.judge(ctx)
	}
	if err == nil {
		p.decide()
	}
	return p.out, err
}

// play is a turn under way. Its Turn stays as it was before the message.
type play struct {
	Turn
	message belief.Message
	out     Outcome
}

func (p *play) scene() belief.Scene {
	return belief.Scene{Exercise: p.Exercise, Beliefs: p.Beliefs, Code: p.Code, Topic: p.Topic}
}

// decide applies the finding. It is the only place where a belief changes.
func (p *play) decide() {
	found, next := p.out.Finding, p.State
	next.Turns, next.Draft, next.Offer, next.Choices, next.MayPoint = p.Turns+1, "", 0, nil, false
	_, held := p.Beliefs.Holds(p.Exercise, found.Belief)
	switch {
	case found.Teaches():
		next.Beliefs, p.out.Changed = p.Beliefs.Change(found.Belief, found.Truth)
		if next.Topic = 0; held {
			next.Code = next.Beliefs.Program(p.Exercise)
		}
	case found.Kind == belief.WrongReason:
		next.Topic = 0
	default:
		// A first bare correction gets a "why?". Reasons come once the learner has tried to give one, or has run out of words.
		tried := p.message.Own(p.Exercise).MayExplain() && found.Kind == belief.Correction
		if held && (tried || found.Belief == p.Topic) {
			next.Offer = found.Belief
		}
		left := len(p.Beliefs.Held(p.Exercise)) > 0 || p.Exercise.NeedsModel() && len(p.Beliefs.Beliefs) > 0
		if next.MayPoint = left && (p.message.Tries() || next.Offer != 0); found.Belief != 0 {
			next.Topic = found.Belief
		}
	}
	p.out.State = next
}
