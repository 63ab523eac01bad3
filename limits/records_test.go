//go:build limits

package limits

import (
	"fmt"
	"maps"
	"strings"

	"meno/content"
	"meno/internal/platform/op/optest"
)

// records holds real ids, by the part of a path that comes before each, or by the name of a field.
type records map[string][]any

// member is a caller, and the ids to give them.
type member struct {
	caller
	ids records
}

type listed []struct{ ID, Name string }

var paper = fields{"name": "paper.txt", "text": "1. Solve 2x = 4. [2 marks]"}

// enrol makes a class, and a record of most kinds for its teacher and for a learner.
func enrol(nobody caller, invitation string) (learner, owner member) {
	t := nobody.T
	teacher := nobody.enter("sign-up", fields{"name": "Owner", "email": "owner@example.org", "password": "a long enough phrase", "invitation": invitation})
	class := optest.Decode[struct{ ID, Code string }](t, teacher.do("POST /classes", fields{"name": "Year 7"}))
	join := func(name string) member {
		return withRecords(nobody.enter("join", fields{"code": class.Code, "name": name}))
	}
	learner, owner = join("Ada"), withRecords(teacher)
	other := join("Bo") // whom the owner may reset and remove
	inClass, otherID := "POST /classes/"+class.ID, other.id(other.do("GET /me", nil))
	shared := records{
		"classes": {class.ID}, "studies": {class.ID}, "learners": {otherID}, "learner": {otherID},
		"records": other.ids["problems"], "session": other.ids["peer-sessions"],
		"prompts":     {optest.Decode[struct{ Prompts listed }](t, owner.do("GET /settings/prompts", nil)).Prompts[0].Name},
		"assignments": {owner.id(owner.do(inClass+"/assignments", fields{"title": "Sums", "parts": []fields{{"skill": owner.ids["skills"][0]}}}))},
		"papers":      {owner.id(owner.do(inClass+"/papers", fields{"questions": paper}))},
		"rooms":       {owner.id(owner.do(fmt.Sprint(inClass, "/records/", learner.ids["problems"][0], "/rooms"), nil))},
	}
	maps.Copy(learner.ids, shared)
	maps.Copy(owner.ids, shared)
	return learner, owner
}

func withRecords(c caller) member {
	exercise := optest.Decode[struct{ Exercises listed }](c.T, c.do("GET /exercises", nil)).Exercises[0].ID
	skill := optest.Decode[struct{ Categories []struct{ Skills listed } }](c.T, c.do("GET /skills", nil)).Categories[0].Skills[0].ID
	document, _ := c.shelve("notes.md", must(content.Documents.ReadFile("science-notes.md")))
	lesson := optest.Decode[struct{ Lesson struct{ ID string } }](c.T, c.do("POST /lessons", fields{"document": document})).Lesson.ID
	quiz := optest.Decode[struct {
		ID        string
		Questions listed
	}](c.T, c.do("POST /map/quizzes", fields{"concept": skill}))
	open, solved := c.id(c.do("POST /problems", fields{"text": "2x + 3 = 11"})), c.id(c.do("POST /problems", fields{"text": "3x = 12"}))
	c.do("POST /problems/"+solved+"/turns", fields{"text": "x = 4"})
	c.do("POST /problems/"+solved+"/check", nil)
	return member{c, records{
		"exercises": {exercise}, "skills": {skill}, "concept": {skill}, "problems": {open, solved},
		"documents": {document}, "document": {document}, "doc_id": {document}, "lessons": {lesson}, "study-sessions": {lesson},
		"quizzes": {quiz.ID}, "question_id": {quiz.Questions[0].ID},
		"photos":        {c.id(c.upload("/photos", "a.png", png(99, 99, 99, grey)))},
		"chats":         {c.id(c.do("POST /chats", fields{"document": document}))},
		"peer-sessions": {c.id(c.do("POST /exercises/"+exercise+"/sessions", nil))},
		"gradings":      {c.id(c.do("POST /gradings", fields{"questions": paper, "answers": fields{"name": "mine.txt", "text": "1. x = 3"}}))},
		"questions":     {"1"}, "pages": {1}, "images": {1}, "position": {0, 1}, "wait": {0},
	}}
}

// description is an OpenAPI document.
type description fields

func object(value any, names ...string) fields {
	found, _ := value.(fields)
	for _, name := range names {
		found, _ = found[name].(fields)
	}
	return found
}

// eachInput visits the parameters of each operation, and the fields at the top of its body. Only a path's parameter has
// a part before it.
func (d description) eachInput(visit func(operation, before, name string, schema fields)) {
	for path, methods := range object(d["paths"]) {
		for _, operation := range object(methods) {
			id := object(operation)["operationId"].(string)
			parameters, _ := object(operation)["parameters"].([]any)
			for _, parameter := range parameters {
				name, before := object(parameter)["name"].(string), ""
				if start, _, inPath := strings.Cut(path, "/{"+name+"}"); inPath {
					before = start[strings.LastIndex(start, "/")+1:]
				}
				visit(id, before, name, object(parameter, "schema"))
			}
			for _, body := range object(operation, "requestBody", "content") {
				for name, schema := range object(body, "schema", "properties") {
					visit(id, "", name, object(schema))
				}
			}
		}
	}
}

// supply makes real ids the valid ones, so that requests get past the 404. Schemathesis still sends invalid ones too.
func (d description) supply(ids records) {
	d.eachInput(func(_, before, name string, schema fields) {
		switch isKind := strings.HasSuffix(name, "s"); {
		case ids[name] != nil && !isKind:
			schema["enum"] = ids[name]
		case ids[before] != nil:
			schema["enum"] = ids[before]
		}
	})
}
