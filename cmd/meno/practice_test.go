package main

import (
	"net/http"
	"testing"

	"meno/internal/platform/op/optest"
	"meno/internal/tutor"
)

func TestPractice(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		learner, stranger := m.guest(t), m.guest(t)
		linear, sum := sitDown(t, learner, "Solve 2x + 5 = 13"), sitDown(t, learner, "3/4 + 1/6")
		inequality, story := sitDown(t, learner, "Solve -2x > 1974"), sitDown(t, learner, "Sam has 12 pens and loses 5. How many are left?")
		beyond := sitDown(t, learner, "Prove it")
		const practise = "POST /api/v1/skills/factoring-trinomials/problems"
		secret := texts{`"answer"`, `"steps"`}
		optest.Run(t, []optest.Scenario{
			{Name: "the graph", As: learner, Route: "GET /api/v1/skills", Status: http.StatusOK, Want: texts{`"id":"subtraction"`, `"needs":["addition"]`}, Absent: secret},
			{Name: "a skill", As: learner, Route: practise, Body: `{"difficulty":"hard"}`, Status: http.StatusCreated, Want: texts{`"skill":"factoring-trinomials"`, `"difficulty":"hard"`, `"status":"open"`}, Absent: secret},
			{Name: "no such level", As: learner, Route: practise, Body: `{"difficulty":"fiendish"}`, Status: http.StatusUnprocessableEntity},
			{Name: "no such skill", As: learner, Route: "POST /api/v1/skills/juggling/problems", Body: `{}`, Status: http.StatusNotFound, Want: texts{"no such skill"}},
			{Name: "tags", As: learner, Route: "GET " + linear.path, Status: http.StatusOK, Want: texts{`"category":"equations"`, `"difficulty":"easy"`}},
			{Name: "tags in the list", As: learner, Route: "GET /api/v1/problems", Status: http.StatusOK, Want: texts{`"skill":"adding-fractions"`, `"category":"word-problems"`}},
			{Name: "no tags", As: learner, Route: "GET " + beyond.path, Status: http.StatusOK, Absent: texts{`"tags"`}},
			{Name: "another", As: learner, Route: "POST " + linear.path + "/another", Status: http.StatusCreated, Want: texts{`"category":"equations"`}, Absent: texts{"2x + 5 = 13"}},
			{Name: "another, in words", As: learner, Route: linear.turns(), Body: saying("another like this please"), Status: http.StatusOK, Want: texts{`"easier_id"`}},
			{Name: "another story", As: learner, Route: "POST " + story.path + "/another", Status: http.StatusConflict, Want: texts{"pick a skill"}},
			{Name: "another of nothing", As: learner, Route: "POST " + beyond.path + "/another", Status: http.StatusConflict},
			{Name: "another of somebody else's", As: stranger, Route: "POST " + linear.path + "/another", Status: http.StatusNotFound},
			{Name: "a picture", As: learner, Route: "GET " + sum.path + "/picture", Status: http.StatusOK, Want: texts{`{"parts":4,"shaded":3}`}},
			{Name: "somebody else's picture", As: stranger, Route: "GET " + sum.path + "/picture", Status: http.StatusNotFound},
			{Name: "a picture that would tell", As: learner, Route: "GET " + inequality.path + "/picture", Status: http.StatusOK, Absent: texts{`"picture"`, "987"}},
			{Name: "solving", As: learner, Route: inequality.turns(), Body: saying("x < -987"), Status: http.StatusOK, Want: texts{`"solved"`}},
			{Name: "the picture once solved", As: learner, Route: "GET " + inequality.path + "/picture", Status: http.StatusOK, Want: texts{`"label":"−987","hollow":true`}},
		})

		set := func() string { return optest.Decode[tutor.Problem](t, learner.Do(t, practise, `{"seed":7}`, nil)).Text }
		if one, other := set(), set(); one != other {
			t.Errorf("one seed gave %s and %s", one, other)
		}
	})
}
