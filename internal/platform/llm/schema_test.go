package llm

import (
	"reflect"
	"strings"
	"testing"
)

type working struct {
	Steps []struct {
		Why  string `json:"why" jsonschema:"a few words"`
		Sign string `json:"sign" enum:"plus,minus"`
	} `json:"steps" maxItems:"2"`
	Topics []string `json:"topics" enum:"ratio,area"`
	Unit   string   `json:"unit,omitempty" enum:"cm,kg"`
	Answer int      `json:"answer"`
}

func shapeOfWorking(t *testing.T) *shape {
	t.Helper()
	s, err := shapeOf(reflect.TypeFor[working]())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheSchemaKeepsTagsAndTheOrderOfFields(t *testing.T) {
	s := shapeOfWorking(t)
	assertHolds(t, "the schema", s.strict, []byte(`{"required": ["steps", "topics", "unit", "answer"], "properties": {
		"steps": {"maxItems": 2, "items": {"required": ["why", "sign"], "properties": {"sign": {"enum": ["plus", "minus"]}}}},
		"topics": {"items": {"enum": ["ratio", "area"]}}, "unit": {"enum": ["cm", "kg", null]}}}`))
	assertHolds(t, "the unbounded schema", s.unbounded, []byte(`{"properties": {"steps": {"type": "array", "maxItems": null}}}`))
	if sent := string(s.strict); strings.Index(sent, `"steps":`) > strings.Index(sent, `"answer":`) {
		t.Errorf("the answer comes before its working: %s", sent)
	}
	const want = `{"steps": [{"why": string (a few words), "sign": "plus"|"minus"}, ...] (at most 2), ` +
		`"topics": ["ratio"|"area", ...], "unit": "cm"|"kg"|null, "answer": integer}`
	if s.sketch != want {
		t.Errorf("the sketch is %s", s.sketch)
	}
}

func TestTagsAreCheckedLocally(t *testing.T) {
	const add = `{"why": "", "sign": "plus"}`
	lenient := shapeOfWorking(t).lenient
	for fields, valid := range map[string]bool{
		`"topics": ["area"], "steps": [` + add + `,` + add + `]`:       true,
		`"topics": [], "steps": [], "unit": null`:                      true,
		`"topics": [], "steps": [], "unit": ""`:                        true,
		`"topics": [], "steps": [], "unit": "mile"`:                    false,
		`"topics": ["art"], "steps": []`:                               false,
		`"topics": [], "steps": [{"why": "", "sign": "times"}]`:        false,
		`"topics": [], "steps": [` + add + `,` + add + `,` + add + `]`: false,
	} {
		if _, err := decodeFirst[working](`{"answer": 1, `+fields+`}`, lenient, nil); (err == nil) != valid {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

func TestTypesThatStrictModeCannotHold(t *testing.T) {
	for _, value := range []any{
		[]step{},
		struct{ Marks map[string]int }{},
		struct {
			N int `enum:"1,2"`
		}{},
		struct {
			S string `maxItems:"2"`
		}{},
		struct {
			S []string `maxItems:"few"`
		}{},
	} {
		if _, err := shapeOf(reflect.TypeOf(value)); err == nil {
			t.Errorf("%T was accepted", value)
		}
	}
}
