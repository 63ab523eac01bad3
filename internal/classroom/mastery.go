package classroom

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/maths/practice"
	"meno/internal/memory"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// HeatMap is a class's learners by the skills that any of them has worked on.
type HeatMap struct {
	Skills   []HeatSkill `json:"skills" doc:"In the order that school meets them."`
	Learners []HeatRow   `json:"learners"`
}

// HeatSkill is a column.
type HeatSkill struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// HeatRow is a learner, with a cell for each skill.
type HeatRow struct {
	ID    string     `json:"id"`
	Name  string     `json:"name"`
	Cells []HeatCell `json:"cells"`
}

// HeatCell is how a learner stands with a skill.
type HeatCell struct {
	State       mastery.State `json:"state" enum:"new,learning,weak,mastered,due"`
	Probability float64       `json:"probability,omitempty"`
}

type masteryOfClass struct {
	ID string `path:"id" doc:"The class's id."`
}

type masteryOfLearner struct {
	masteryOfClass
	Learner string `path:"learner" doc:"The learner's id."`
}

type conceptOfLearner struct {
	masteryOfLearner
	memory.ConceptID
}

func (d *Dashboard) registerMastery(api *op.API) {
	op.Register(api, op.Spec{
		Name: "get_heat_map", Route: "GET /api/v1/classes/{id}/mastery", Summary: "See a class's mastery",
		Description: "Returns each learner's state in each maths skill that the class has worked on.", Who: account.IsTeacher,
	}, d.heatMap)
	op.Register(api, op.Spec{
		Name: "get_learner_map", Route: "GET /api/v1/classes/{id}/learners/{learner}/map", Summary: "Get a learner's map",
		Description: "Returns a learner's map of the maths skills and of the documents that are shared with the class.", Who: account.IsTeacher,
	}, func(ctx context.Context, caller op.Caller, in masteryOfLearner) (memory.Map, error) {
		if err := d.mustTeach(ctx, caller, in); err != nil {
			return memory.Map{}, err
		}
		return d.o.Memory.ClassMap(ctx, in.ID, in.Learner)
	})
	op.Register(api, op.Spec{
		Name: "get_learner_concept", Route: "GET /api/v1/classes/{id}/learners/{learner}/map/concept", Summary: "Get a concept of a learner's map",
		Description: "Returns its state, the marked answers behind it, its pages and its neighbours.", Who: account.IsTeacher,
	}, func(ctx context.Context, caller op.Caller, in conceptOfLearner) (memory.Detail, error) {
		if err := d.mustTeach(ctx, caller, in.masteryOfLearner); err != nil {
			return memory.Detail{}, err
		}
		return d.o.Memory.ClassConcept(ctx, in.ID, in.Learner, in.Concept)
	})
}

// Mastery is always today's, so it would show what a learner has done since their class ended.
var errEnded = op.Errorf(op.Conflict, "This class is archived, so its learners' mastery is no longer shown. Its records still are.")

func (d *Dashboard) roll(ctx context.Context, teacher, id string) ([]HeatRow, error) {
	c, err := class.Taught(ctx, d.o.DB, teacher, id)
	if err == nil && c.Archived {
		err = errEnded
	}
	if err != nil {
		return nil, err
	}
	return db.All(ctx, d.o.DB, func(row db.Row) (r HeatRow, err error) {
		err = row.Scan(&r.ID, &r.Name)
		return r, err
	}, `SELECT learner_id, name FROM taught WHERE teacher_id = $1 AND class_id = $2 ORDER BY LOWER(name), learner_id`, teacher, id)
}

func (d *Dashboard) mustTeach(ctx context.Context, caller op.Caller, in masteryOfLearner) error {
	roll, err := d.roll(ctx, caller.ID, in.ID)
	if err == nil && !slices.ContainsFunc(roll, func(r HeatRow) bool { return r.ID == in.Learner }) {
		err = op.Errorf(op.NotFound, "That learner isn't in this class.")
	}
	return err
}

func (d *Dashboard) heatMap(ctx context.Context, caller op.Caller, in masteryOfClass) (heat HeatMap, err error) {
	if heat.Learners, err = d.roll(ctx, caller.ID, in.ID); err != nil {
		return HeatMap{}, err
	}
	known := make([]map[string]memory.Standing, len(heat.Learners))
	for i, r := range heat.Learners {
		if known[i], err = d.o.Memory.Skills(ctx, r.ID); err != nil {
			return HeatMap{}, err
		}
	}
	var columns []HeatSkill
	for _, category := range practice.Categories {
		for _, s := range practice.Shelf(category.ID) {
			columns = append(columns, HeatSkill{s.ID, s.Name})
		}
	}
	for _, skill := range append(columns, HeatSkill(practice.Stories)) {
		if !slices.ContainsFunc(known, func(skills map[string]memory.Standing) bool { return skills[skill.ID].ID != "" }) {
			continue
		}
		heat.Skills = append(heat.Skills, skill)
		for i, skills := range known {
			heat.Learners[i].Cells = append(heat.Learners[i].Cells, HeatCell{cmp.Or(skills[skill.ID].State, mastery.New), skills[skill.ID].Probability})
		}
	}
	return heat, nil
}
