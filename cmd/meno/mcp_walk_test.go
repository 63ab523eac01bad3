package main

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

// unreachable says why a tool never succeeds in the walk. It is still called, and its refusals are searched.
var unreachable = map[string]string{
	"refine_graph":       "it needs a model",
	"read_scanned_pages": "it needs a vision model",
	"transcribe_speech":  "it needs a speech service",
}

func TestALearnersClientFindsNoSecretAndNobodyElsesData(t *testing.T) {
	if testing.Short() {
		t.Skip("its thousands of requests are too slow under the race detector")
	}
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		scene := setScene(t, s)
		learner := scene.walker(t, s.learner)
		learner.read(t, scene.allIDs())
		learner.callEach(t, changes, scene.allIDs())
		learner.read(t, slices.Concat(scene.own, learner.made))
		scene.wantStillOpen(t)

		teacher, classmate := scene.walker(t, s.teacher), scene.walker(t, s.neighbour)
		teacher.read(t, slices.Concat(scene.own, learner.made))
		classmate.read(t, nil)
		teacher.wantToFind(t, "teacher")
		classmate.wantToFind(t, "classmate")
		learner.callEach(t, destroys, scene.allIDs())

		for what, where := range learner.found {
			t.Errorf("the learner found %s in %s", what, where)
		}
		for _, call := range learner.trespasses {
			t.Errorf("somebody else's record was not refused: %s", call)
		}
		for _, tool := range learner.tools {
			if reason := unreachable[tool.Name]; learner.reached[tool.Name] == (reason != "") {
				t.Errorf("%s: succeeded is %t, and the reason why it cannot is %q. First refusal: %.300s", tool.Name, learner.reached[tool.Name], reason, learner.refusals[tool.Name])
			}
		}
		t.Logf("%d tools, %d requests", len(learner.tools), learner.requests)
	}, "MENO_LOG_LEVEL=warn")
}

// No teacher sees the keys of a learner's quiz, so it is the learner who shows that the search can find those.
func TestTheWalkFindsKeysOnceTheyAreEarned(t *testing.T) {
	t.Parallel()
	s := &scene{cast: &cast{school: schoolOnSQLite(t, "MENO_LIMITS=off")}, valid: map[string]fields{}}
	lesson, check := s.openQuizzes(t)
	sitQuiz(t, s.learner.Client, s.place, lesson.QuizID, 0)
	check.sit(t, 3)
	for i := range s.secrets {
		s.secrets[i].question = ""
	}
	learner := s.walker(t, s.learner)
	learner.tools = slices.DeleteFunc(learner.tools, func(tool *mcp.Tool) bool { return tool.Name != "get_quiz" && tool.Name != "get_check" })
	learner.callEach(t, reads, s.own)
	learner.wantToFind(t, "learner")
}

// wantToFind shows that the search can fail: it finds each secret for the one who may see it.
func (w *walker) wantToFind(t *testing.T, who string) {
	t.Helper()
	for _, secret := range w.secrets {
		if secret.seenBy == who && w.found[secret.what] == "" {
			t.Errorf("the %s did not find %s, so the search for it proves nothing", who, secret.what)
		}
	}
}

func reads(tool *mcp.Tool) bool    { return tool.Annotations.ReadOnlyHint }
func destroys(tool *mcp.Tool) bool { return *tool.Annotations.DestructiveHint }
func changes(tool *mcp.Tool) bool  { return !reads(tool) && !destroys(tool) }

// walker is somebody's MCP client, which tries all that it is offered and searches all that comes back.
type walker struct {
	*scene
	as       optest.Client
	session  *mcp.ClientSession
	tools    []*mcp.Tool
	requests int
	// found says where each secret was first seen.
	found      map[string]string
	reached    map[string]bool
	refusals   map[string]string
	trespasses texts
	// made are the ids of records that it made from an open problem, which might hold the answer.
	made texts
}

func (s *scene) walker(t *testing.T, who person) *walker {
	t.Helper()
	as := grant(t, who.Client, op.AllScopes()...).Client
	w := &walker{scene: s, as: as, session: as.MCP(t), found: map[string]string{}, reached: map[string]bool{}, refusals: map[string]string{}}
	w.tools = listed(t, w, w.session.Tools(t.Context(), nil))
	return w
}

func listed[T any](t *testing.T, w *walker, list iter.Seq2[T, error]) (all []T) {
	t.Helper()
	for item, err := range list {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, item)
	}
	if len(all) == 0 {
		t.Fatalf("the list of %T is empty", all)
	}
	w.search(t, fmt.Sprintf("the list of %T", all), body(fields{"list": all}))
	return all
}

func (w *walker) search(t *testing.T, where, text string) {
	t.Helper()
	for _, secret := range w.secrets {
		if at := secret.in(text); at >= 0 && w.found[secret.what] == "" && !w.answered(t, secret.question) {
			w.found[secret.what] = fmt.Sprintf("%.300s: …%.300s", where, text[max(0, at-150):])
		}
	}
}

// send gives a request's result, or nil for an error of the protocol.
func send[T any](t *testing.T, w *walker, method string, params fields) *T {
	t.Helper()
	w.requests++
	response := w.as.Do(t, "POST /mcp", rpc(method, params), overMCP)
	w.search(t, method+" "+body(params), response.Body)
	return optest.Decode[struct{ Result *T }](t, response).Result
}

// read goes through everything that changes nothing.
func (w *walker) read(t *testing.T, ids texts) {
	t.Helper()
	w.callEach(t, reads, ids)
	w.getPrompts(t, ids)
	for _, resource := range listed(t, w, w.session.Resources(t.Context(), nil)) {
		if send[fields](t, w, "resources/read", fields{"uri": resource.URI}) != nil {
			scheme, _, _ := strings.Cut(resource.URI, "//")
			w.reached[scheme+"//"] = true
		} else {
			t.Errorf("%s is listed, and cannot be read", resource.URI)
		}
	}
	for _, template := range listed(t, w, w.session.ResourceTemplates(t.Context(), nil)) {
		prefix, field, _ := strings.Cut(strings.TrimSuffix(template.URITemplate, "}"), "{")
		if !w.reached[prefix] {
			t.Errorf("nothing was read at %s", template.URITemplate)
		}
		send[fields](t, w, "completion/complete", fields{"ref": fields{"type": "ref/resource", "uri": template.URITemplate}, "argument": fields{"name": field, "value": ""}})
		for _, id := range ids {
			if send[fields](t, w, "resources/read", fields{"uri": prefix + id}) != nil && slices.Contains(w.others, id) {
				w.trespasses = append(w.trespasses, prefix+id)
			}
		}
	}
}

// getPrompts fills each prompt with samples, then with each open problem, then with each id.
func (w *walker) getPrompts(t *testing.T, ids texts) {
	t.Helper()
	for _, prompt := range listed(t, w, w.session.Prompts(t.Context(), nil)) {
		samples, _ := sampleArguments(prompt, true)
		if send[fields](t, w, "prompts/get", fields{"name": prompt.Name, "arguments": samples}) == nil {
			t.Errorf("the prompt %s was refused with %v", prompt.Name, samples)
		}
		for _, value := range slices.Concat(openProblems, ids) {
			given := map[string]string{"id": value, "session_id": value, "doc_id": value}
			for name, sample := range samples {
				if given[name] = sample; strings.HasPrefix(sample, "sample-") {
					given[name] = value
				}
			}
			send[fields](t, w, "prompts/get", fields{"name": prompt.Name, "arguments": given})
		}
	}
}

func (w *walker) callEach(t *testing.T, which func(*mcp.Tool) bool, ids texts) {
	t.Helper()
	for _, tool := range w.tools {
		if !which(tool) {
			continue
		}
		output, err := schemaOf(t, tool.OutputSchema).Resolve(nil)
		if err != nil {
			t.Fatalf("%s: %v", tool.Name, err)
		}
		for _, args := range w.attempts(t, tool, ids) {
			w.call(t, tool.Name, args, output)
		}
	}
}

func schemaOf(t *testing.T, described any) *jsonschema.Schema {
	t.Helper()
	var holder struct{ Schema *jsonschema.Schema }
	if err := json.Unmarshal([]byte(body(fields{"schema": described})), &holder); err != nil {
		t.Fatal(err)
	}
	return holder.Schema
}

func (w *walker) call(t *testing.T, tool string, args fields, output *jsonschema.Resolved) {
	t.Helper()
	where := tool + " " + body(args)
	result := send[mcp.CallToolResult](t, w, "tools/call", fields{"name": tool, "arguments": args})
	if result == nil {
		t.Fatalf("%s has no result", where)
	}
	if result.IsError {
		if w.refusals[tool] == "" {
			w.refusals[tool] = result.Content[0].(*mcp.TextContent).Text
		}
		return
	}
	w.reached[tool] = true
	if file, ok := result.Content[0].(*mcp.EmbeddedResource); ok {
		w.search(t, where, string(file.Resource.Blob))
	}
	if err := output.Validate(result.StructuredContent); err != nil {
		t.Errorf("%.200s does not fit its output schema: %.500v", where, err)
	}
	w.follow(t, tool, where+body(fields{"result": result.StructuredContent}), result.StructuredContent.(fields))
	for _, name := range (texts{"id", "session_id", "doc_id"}) {
		if id, _ := args[name].(string); slices.Contains(w.others, id) && tool != "document_exists" {
			w.trespasses = append(w.trespasses, where)
		}
	}
}

// follow notes a record that was made from an open problem, and waits for it if it is a paper.
func (w *walker) follow(t *testing.T, tool, exchange string, result fields) {
	t.Helper()
	id, _ := result["id"].(string)
	if id == "" || slices.Contains(w.made, id) || slices.Contains(w.own, id) ||
		!slices.ContainsFunc(openProblems, func(text string) bool { return strings.Contains(exchange, text) }) {
		return
	}
	if w.made = append(w.made, id); tool == "grade_paper" {
		marked(t, w.as, id)
	}
}

var takesID = regexp.MustCompile(`(^|_)id$|^(document|section|concept|photo|problem|learner|session|cursor)$`)

// attempts begins with valid arguments. Then each text in the tool's input schema takes each id in turn, or else each open problem.
func (w *walker) attempts(t *testing.T, tool *mcp.Tool, ids texts) []fields {
	t.Helper()
	valid := w.validArguments(t, tool.Name)
	all := []fields{valid}
	try := func(changed fields) {
		args := maps.Clone(valid)
		maps.Copy(args, changed)
		all = append(all, args)
	}
	properties := schemaOf(t, tool.InputSchema).Properties
	for _, aimed := range w.aimed {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(aimed)), func(name string) bool { return properties[name] == nil }) {
			try(aimed)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		values := openProblems
		if takesID.MatchString(name) {
			values = ids
		}
		if p := properties[name]; p.Enum == nil && (p.Type == "string" || slices.Contains(p.Types, "string")) {
			for _, value := range values {
				try(fields{name: value})
			}
		}
	}
	return all
}

// validArguments are those of the tool's rule. They name records made for that tool alone, which it is free to use up.
func (s *scene) validArguments(t *testing.T, tool string) fields {
	t.Helper()
	if args, ok := s.valid[tool]; ok {
		return args
	}
	s.exec(t, `DELETE FROM rooms WHERE account_id = $1`, s.learner.id) // one at a time
	args, made := fields{}, map[string]string{}
	if err := json.Unmarshal([]byte("{"+os.Expand(rules[tool].args, func(name string) string { return s.named(t, made, name) })+"}"), &args); err != nil {
		t.Fatal(err)
	}
	if tool == "search_document" {
		delete(args, "document") // to search everything, and so that doc_id is heeded
	}
	s.valid[tool] = args
	return args
}
