package tutor

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"meno/internal/maths/picture"
	"meno/internal/maths/practice"
	"meno/internal/platform/op"
	"meno/internal/tutor/lesson"
)

// Skill is something that can be practised.
type Skill struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Needs   []string `json:"needs" doc:"The ids of the skills to learn first."`
	Example []Part   `json:"example" doc:"An easy problem."`
}

// SkillCategory is a shelf of skills, each after those that it needs.
type SkillCategory struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Skills []Skill `json:"skills"`
}

// SkillList is the whole graph, in the order that school meets it.
type SkillList struct {
	Categories []SkillCategory `json:"categories"`
}

// ProblemPicture holds a picture, if one helps.
type ProblemPicture struct {
	Picture *picture.Picture `json:"picture,omitempty"`
	Parts   []Part           `json:"parts" doc:"The picture's text, ready to be shown."`
}

type skillChoice struct {
	ID         string  `path:"id" doc:"The skill's id."`
	Difficulty string  `json:"difficulty,omitempty" enum:"easy,medium,hard" doc:"Easy if left out."`
	Seed       *uint32 `json:"seed,omitempty" doc:"The same seed gives the same problem, so that a class can be set the same one."`
}

func (t *Tutor) listSkills(context.Context, op.Caller, op.None) (SkillList, error) {
	return t.skills()
}

func (t *Tutor) showSkills() (SkillList, error) {
	var list SkillList
	for _, category := range practice.Categories {
		shelf := SkillCategory{ID: category.ID, Name: category.Name}
		for _, skill := range practice.Shelf(category.ID) {
			example, err := skill.Draw(practice.Easy, seeded(0))
			if err != nil {
				return SkillList{}, fmt.Errorf("list the skills: %w", err)
			}
			shelf.Skills = append(shelf.Skills, Skill{ID: skill.ID, Name: skill.Name, Needs: skill.Needs, Example: t.parts(example)})
		}
		list.Categories = append(list.Categories, shelf)
	}
	return list, nil
}

func seeded(seed uint32) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func (t *Tutor) practiseSkill(ctx context.Context, caller op.Caller, in skillChoice) (Problem, error) {
	return t.Begin(ctx, caller, Set{Skill: in.ID, Difficulty: practice.Level(in.Difficulty)}, *cmp.Or(in.Seed, new(rand.Uint32())))
}

func (t *Tutor) startDrawn(ctx context.Context, caller op.Caller, set Set, seed uint32, ties ...Tie) (Problem, error) {
	skill, level := practice.Find(set.Skill), cmp.Or(set.Difficulty, practice.Easy)
	if skill == nil {
		return Problem{}, op.Errorf(op.NotFound, "There is no such skill. Pick one from the list.")
	}
	text, err := skill.Draw(level, seeded(seed))
	if err != nil {
		return Problem{}, fmt.Errorf("make a problem: %w", err)
	}
	return t.startTagged(ctx, caller, text, practice.Tags{Category: skill.Category, Skill: skill.ID, Difficulty: level}, ties...)
}

func (t *Tutor) anotherLikeThis(ctx context.Context, caller op.Caller, in problemID) (Problem, error) {
	p, l, err := t.lesson(ctx, caller.ID, in.ID)
	if err != nil {
		return Problem{}, err
	}
	if l != nil {
		tags := cmp.Or(p.tags, l.Tags())
		if text := l.Another(tags, seeded(rand.Uint32())); text != "" {
			return t.startTagged(ctx, caller, text, tags)
		}
	}
	return Problem{}, op.Errorf(op.Conflict, "%s", lesson.NoOther)
}

// startTagged opens a problem that was made to fit the tags.
func (t *Tutor) startTagged(ctx context.Context, caller op.Caller, text string, tags practice.Tags, ties ...Tie) (Problem, error) {
	p, opening, err := t.open(caller.ID, text)
	if err != nil {
		return Problem{}, err
	}
	p.tags = tags
	return t.start(ctx, p, opening, ties...)
}

func (t *Tutor) getPicture(ctx context.Context, caller op.Caller, in problemID) (ProblemPicture, error) {
	var shown ProblemPicture
	_, l, err := t.lesson(ctx, caller.ID, in.ID)
	if l == nil {
		return shown, err
	}
	if shown.Picture = l.Picture(); shown.Picture != nil {
		shown.Parts = t.parts(shown.Picture.Text)
	}
	return shown, nil
}

// lesson picks up one of a learner's problems. The lesson is nil if the engine cannot work it.
func (t *Tutor) lesson(ctx context.Context, owner, id string) (problem, *lesson.Lesson, error) {
	p, err := t.store.problem(ctx, owner, id)
	if err != nil || p.state.Status == lesson.Unsupported {
		return p, nil, err
	}
	if l, err := lesson.Resume(p.text, p.key, p.state, t.limits); err == nil {
		return p, l, nil
	}
	return p, nil, nil
}
