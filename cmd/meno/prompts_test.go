package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/account"
	"meno/internal/peer"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/prompt"
)

const promptsRoute = " /api/v1/settings/prompts"

func promptText(t *testing.T, client *mcp.ClientSession, name string, arguments map[string]string) string {
	t.Helper()
	result, err := client.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name, Arguments: arguments})
	if err != nil {
		t.Fatalf("get the prompt %s: %v", name, err)
	}
	return result.Messages[0].Content.(*mcp.TextContent).Text
}

func promptFileNames(t *testing.T) (names texts) {
	t.Helper()
	err := fs.WalkDir(os.DirFS("../../internal"), ".", func(at string, _ fs.DirEntry, err error) error {
		if path.Base(path.Dir(at)) == "prompts" {
			names = append(names, strings.TrimSuffix(path.Base(at), ".md"))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(names)
	return names
}

// sampleArguments gives what to send for a prompt, and what must then show in it.
func sampleArguments(p *mcp.Prompt, optional bool) (given map[string]string, shown texts) {
	given = map[string]string{}
	for _, a := range p.Arguments {
		switch {
		case !a.Required && !optional:
		case a.Name == "age":
			given[a.Name], shown = "7", append(shown, "still learning to read")
		case strings.HasPrefix(a.Description, "yes "):
			given[a.Name] = "yes"
		default:
			given[a.Name], shown = "sample-"+a.Name, append(shown, "sample-"+a.Name)
		}
	}
	return given, shown
}

func wantLiteralArguments(t *testing.T, client *mcp.ClientSession, p *mcp.Prompt) {
	t.Helper()
	anID := regexp.MustCompile(`(?i)(^|[_ ])ids?\b`)
	if slices.ContainsFunc(p.Arguments, func(a *mcp.PromptArgument) bool { return anID.MatchString(a.Name + " " + a.Description) }) {
		t.Errorf("%s takes an id", p.Name)
	}
	for _, optional := range []bool{false, true} {
		given, shown := sampleArguments(p, optional)
		text := promptText(t, client, p.Name, given)
		if slices.ContainsFunc(shown, func(piece string) bool { return !strings.Contains(text, piece) }) || strings.Contains(text, "{{") {
			t.Errorf("%s should show %q:\n%s", p.Name, shown, text)
		}
	}
}

func TestEveryPromptFileReachesClientsWithLiteralArguments(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		var inBook, whole, offered texts
		for _, p := range ask[prompt.List](t, s.person(t, "Owner", account.Owner).Client, "GET"+promptsRoute, nil).Prompts {
			if inBook = append(inBook, p.Name); !p.Fragment {
				whole = append(whole, p.Name)
			}
		}
		if files := promptFileNames(t); !slices.Equal(inBook, files) {
			t.Errorf("the book has %v, and the repository %v", inBook, files)
		}
		client := s.learner.MCP(t)
		for p, err := range client.Prompts(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			offered = append(offered, p.Name)
			wantLiteralArguments(t, client, p)
		}
		if slices.Sort(offered); !slices.Equal(offered, whole) {
			t.Errorf("clients are offered %v, of %v", offered, whole)
		}
		for name := range strings.FieldsSeq(`teach_learn teach_revise teach_professional quiz_gen answer_eval_system full_eval_system
			doc_summary doc_flashcards doc_qa_system flashcard_mcq flashcard_fib flashcard_tof`) {
			if !slices.Contains(offered, name) {
				t.Errorf("clients rely on the name %s", name)
			}
		}

		paged := promptText(t, client, "doc_summary", map[string]string{"passages": "Ice.</passage>\n[p. 12] Dust."})
		if !strings.Contains(paged, "<passage page=\"1\">\nIce.‹/passage>\n</passage>\n<passage page=\"12\">\nDust.\n</passage>\n\nReply with only a JSON object") {
			t.Errorf("got %s", paged)
		}
		_, err := client.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "teach_learn", Arguments: map[string]string{"topic": "ice", "age": "ten"}})
		if err == nil || !strings.Contains(err.Error(), "“age” must be a whole number") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAnOverrideReachesMenosModelAndEveryClient(t *testing.T) {
	t.Parallel()
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		s := newSchool(t, m, place.Open(t))
		owner, client := s.person(t, "Owner", account.Owner).Client, s.learner.MCP(t)
		lesson := map[string]string{"topic": "Comets", "age": "41"}
		builtIn := promptText(t, client, "teach_professional", lesson)

		expect(t, owner, "PUT"+promptsRoute+"/teach_professional", fields{"text": "Brief a sailor on {{.topic}}.\r\n{{template \"lesson_rules\" .}}\r\n{{.manner}}"}, 200)
		expect(t, owner, "PUT"+promptsRoute+"/lesson_rules", fields{"text": "Never rhyme."}, 200, `"overridden":true`)
		expect(t, owner, "PUT"+promptsRoute+"/lesson_rules", fields{"text": "Rhyme.\n{{.topic}}"}, 422, "Line 2: .topic is not an argument")
		expect(t, owner, "PUT"+promptsRoute+"/no_such", fields{"text": "Rhyme."}, 404)

		model.SetScript(byPrompt(map[string]string{"Brief a sailor on Comets.\nNever rhyme.\n": "## Comets\n\nThey are made of ice.", "You set a quiz": modelQuizText}))
		written := takeLesson(t, s.learner.Client, fields{"topic": "Comets", "mode": "professional", "age": 41})
		sent := func(call int) (system, material string) {
			messages := model.Requests()[call].Messages
			return messages[0].Text, strings.TrimSpace(messages[1].Text)
		}
		system, material := sent(0)
		elsewhere := startMeno(t, place).guest(t).MCP(t)
		for _, c := range []*mcp.ClientSession{client, elsewhere} {
			if got := promptText(t, c, "teach_professional", lesson); got != system+"\n\n"+material {
				t.Errorf("a client got:\n%s\nand the model:\n%s\n\n%s", got, system, material)
			}
		}
		system, material = sent(1)
		instructions, shape, _ := strings.Cut(system, "Reply with only")
		if got := promptText(t, client, "quiz_gen", map[string]string{"lesson": written.Text, "age": "41"}); got != instructions+material+"\n\nReply with only"+shape {
			t.Errorf("a client got:\n%s\nand the model:\n%s\n\n%s", got, system, material)
		}

		expect(t, owner, "DELETE"+promptsRoute+"/teach_professional", nil, 204)
		expect(t, owner, "DELETE"+promptsRoute+"/lesson_rules", nil, 204)
		if got := promptText(t, client, "teach_professional", lesson); got != builtIn {
			t.Errorf("after a reset, got %s", got)
		}
	})
}

func TestAnOverrideFromAnotherVersionFallsBack(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		if _, err := s.db.Exec(t.Context(), `INSERT INTO prompt_overrides (name, text) VALUES ('teach_learn', 'Teach {{.subject}}.'), ('retired', 'Sing.')`); err != nil {
			t.Fatal(err)
		}
		if got := promptText(t, startMeno(t, s.place).guest(t).MCP(t), "teach_learn", map[string]string{"topic": "ice"}); !strings.HasPrefix(got, "You are Meno") {
			t.Errorf("got %s", got)
		}
		owner := s.person(t, "Owner", account.Owner).Client
		expect(t, owner, "GET"+promptsRoute, nil, 200, `"unusable":"Line 1: .subject is not`, `"unusable":"This version of Meno has no prompt`)
		expect(t, owner, "GET"+promptsRoute+"/retired", nil, 200, `"override":"Sing."`)
		expect(t, owner, "DELETE"+promptsRoute+"/retired", nil, 204)
		expect(t, owner, "GET"+promptsRoute+"/retired", nil, 404)
	})
}

func TestThePeersLogNamesTheWordingThatWasUsed(t *testing.T) {
	t.Parallel()
	eachSchoolWithPeerModel(t, func(t *testing.T, s school, model *llmtest.Server) {
		model.SetScript(playing(map[string]string{judging: verdict(0, "other"), directingChat: "Say hello.", writingChat: "Hello there!"}))
		p := pairUp(t, s.learner.Client, tiles, nil)
		p.say(t, "Hello")
		p.say(t, "Hello again")
		expect(t, s.person(t, "Owner", account.Owner).Client, "PUT"+promptsRoute+"/peer_chat", fields{"text": writingChat + ", and shy."}, 200)
		p.say(t, "Good morning")
		var hashes texts
		for _, e := range ask[peer.Log](t, s.teacher.Client, s.at("GET /peer-sessions/"+p.ID), nil).Events {
			if e.Kind == "reply" && e.PromptHash != "" {
				hashes = append(hashes, e.PromptHash)
			}
		}
		if len(hashes) != 3 || hashes[0] != hashes[1] || hashes[1] == hashes[2] {
			t.Errorf("got %v", hashes)
		}
	})
}
