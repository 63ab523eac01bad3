package mind

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"meno/internal/library/prose"
	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/peer/program"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// respond is the second and third rounds.
func (p *play) respond(ctx context.Context) (Outcome, error) {
	p.decide()
	needsCode := p.out.Finding.Teaches() || p.out.Finding.Kind == belief.Request
	var code, chat attempt
	round := func(writeCode, writeChat func() attempt) error {
		if code, chat = (attempt{}), (attempt{}); !p.asksModel() {
			return nil
		}
		var both sync.WaitGroup
		if needsCode {
			both.Go(func() { code = writeCode() })
		}
		chat = writeChat()
		both.Wait()
		return p.survive(ctx, code.err, chat.err)
	}

	if err := round(func() attempt { return p.direct(ctx, "peer_code_directive", p.codeAim()) }, func() attempt { return p.direct(ctx, "peer_chat_directive", p.chatAim()) }); err != nil {
		return Outcome{}, err
	}
	if p.asksModel() {
		if p.out.ChatDirective = p.directive(p.chatAim(), chat); needsCode {
			p.out.CodeDirective = p.directive(p.codeAim(), code)
			p.out.CodeDirective.Text += "\n\n" + strings.TrimSpace(prompt.Section("The exercise", p.task())+prompt.Section("Your program so far", exercise.Fenced("python", p.Code)))
		}
	}

	writers := writers{p.request, p.out.Beliefs, p.Manner}
	if err := round(func() attempt { return p.write(ctx, writers.code(p.out.CodeDirective.Text)) }, func() attempt { return p.write(ctx, writers.chat(p.out.ChatDirective.Text)) }); err != nil {
		return Outcome{}, err
	}
	if needsCode {
		if err := p.takeCode(code); err != nil {
			return Outcome{}, err
		}
	}
	p.out.Reply = chat.or(p.builtInReply(), p.vet(chat.Text.Text))
	if p.out.Failure != nil {
		p.out.Reply.Origin = p.out.Reply.failed(p.out.Failure)
	}
	return p.out, nil
}

// writers make the last round's requests. They have no way to the rest of the turn.
type writers struct {
	request func(name string, maxTokens int, values prompt.Values) call
	beliefs belief.List
	manner  string
}

func (w writers) code(directive string) call {
	return w.request("peer_code", 1500, prompt.Values{"beliefs": listed(w.beliefs), "directive": directive})
}

func (w writers) chat(directive string) call {
	return w.request("peer_chat", 150, prompt.Values{"beliefs": listed(w.beliefs), "manner": w.manner, "directive": directive})
}

func listed(list belief.List) string {
	var text strings.Builder
	for _, b := range list.Beliefs {
		text.WriteString("- " + b.Text + "\n")
	}
	return text.String()
}

// task is what the learner is told of the exercise, without its hints.
func (p *play) task() string {
	const most = 400
	e := p.Exercise
	task := []string{e.Description, e.Task, e.Example}
	if e.Description == "" {
		task = append(task, e.Milestones...)
	}
	if e.Preload != "" {
		task = append(task, "This has been run already:\n"+exercise.Fenced("python", fmt.Sprintf("%.*s", most, e.Preload)))
	}
	for _, file := range e.Files {
		task = append(task, "The file "+file.Name+" starts:\n"+exercise.Fenced("", fmt.Sprintf("%.*s", most, file.Text)))
	}
	return strings.Join(slices.DeleteFunc(task, func(text string) bool { return text == "" }), "\n\n")
}

// direct asks for the part of a directive that needs the conversation.
func (p *play) direct(ctx context.Context, name, aim string) attempt {
	const recent, mostChars = 6, 500
	var talk strings.Builder
	for _, line := range p.History[max(0, len(p.History)-recent):] {
		speaker, text := "Pip", line.Text
		if !line.ByPeer {
			speaker, text = "Learner", belief.Read(text, nil).Prose
		}
		fmt.Fprintf(&talk, "%s: %s\n", speaker, prose.Line(text, mostChars))
	}
	c := p.request(name, 200, prompt.Values{
		"beliefs": listed(p.out.Beliefs), "code": exercise.Fenced("python", p.Code), "conversation": talk.String(), "run": p.attached(), "message": p.said(), "decided": aim,
	})
	c.Fast = true
	return p.write(ctx, c)
}

// directive is what code decided, and then what the model adds to it, if that can pass the wall.
func (p *play) directive(aim string, added attempt) Text {
	directive := added.or("", p.wall().objection(added.Text.Text))
	directive.Text = strings.TrimSpace(aim + "\n" + directive.Text)
	return directive
}

func (p *play) codeAim() string {
	switch changed := p.out.Changed; {
	case changed.Was != "":
		return fmt.Sprintf("You used to believe: %s\nNow you believe: %s\nChange the lines that followed from the old belief, and nothing else.", changed.Was, changed.Text)
	case changed.ID != 0:
		return fmt.Sprintf("You have just learned: %s\nUse it in your program, and change nothing else.", changed.Text)
	}
	return "You were asked to work on your program. None of your beliefs has changed, so keep everything that follows from them."
}

var codeFence = regexp.MustCompile("(?s)```[a-zA-Z0-9]*\n(.*?)(?:```|$)")

// HasProgram tells the peer's own attempt from a starter that is only a beginning.
func HasProgram(code string) bool { return program.Has(code, "print(") }

// takeCode takes the model's program. Where code knows what it must do, from the authored program or because no belief
// has changed, it is only a draft until a run has compared the two.
func (p *play) takeCode(written attempt) error {
	code := written.Text.Text
	if fenced := codeFence.FindStringSubmatch(code); fenced != nil {
		code = fenced[1]
	}
	code = prose.Clean(code) + "\n"
	objection := p.vetCode(code)
	p.out.Written = written.or("", objection).Origin
	switch {
	case p.out.Written.Mode == BuiltIn:
	case p.out.Written.Mode == Fallback && p.Exercise.NeedsModel():
		return fmt.Errorf("write the peer's code: %w", llm.ErrBadReply)
	case p.out.Written.Mode == Fallback:
	case program.Same(code, p.out.Code), p.Exercise.NeedsModel() && (p.out.Finding.Teaches() || !HasProgram(p.Code)):
		p.out.Code = code
	default:
		p.out.Draft = code
	}
	return nil
}

func (p *play) vetCode(code string) (objection string) {
	if !strings.ContainsAny(code, "(=") || utf8.RuneCountInString(code) > exercise.MostCodeChars {
		return "it is no program"
	}
	authored := p.out.Beliefs.Program(p.Exercise)
	for _, held := range p.out.Beliefs.Held(p.Exercise) {
		if !program.Shows(code, authored, held.Misconception) {
			return "it no longer shows the belief: " + held.Belief
		}
		if slices.ContainsFunc(program.Novelties(authored, held.Misconception), func(bit string) bool { return program.Has(code, bit) }) {
			return "it has the mend of the belief: " + held.Belief
		}
	}
	if comments := commentsOf(code); comments != commentsOf(p.Code) && p.givesAway(comments) {
		return "its comments know better than the peer"
	}
	return ""
}

var comment = regexp.MustCompile(`#.*`)

func commentsOf(code string) string {
	return strings.ReplaceAll(strings.Join(comment.FindAllString(code, -1), "\n"), "#", "")
}
