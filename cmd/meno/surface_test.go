package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"meno/internal/account"
	"meno/internal/platform/config"
)

// surface is all that a program may rely on, a fact to a line.
type surface map[string]bool

func (s surface) add(format string, args ...any) { s[fmt.Sprintf(format, args...)] = true }

func object(value any) fields {
	f, _ := value.(fields)
	return f
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

// addSchema lists each field with its type. What must be sent is a demand on the caller, and what is always given a promise.
func (s surface) addSchema(at string, schema, named fields, within ...string) {
	if ref, ok := schema["$ref"].(string); ok {
		if name := ref[strings.LastIndex(ref, "/")+1:]; !slices.Contains(within, name) {
			s.addSchema(at, object(named[name]), named, append(slices.Clip(within), name)...)
		}
		return
	}
	if kind := schema["type"]; kind != nil {
		s.add("%s: %v", at, kind)
	}
	for _, value := range list(schema["enum"]) {
		s.add("%s: may be %v", at, value)
	}
	for _, name := range list(schema["required"]) {
		if strings.Contains(at, " in") {
			s.add("%s: needs %s", at, name)
		} else {
			s.add("%s: has %s", at, name)
		}
	}
	for name, property := range object(schema["properties"]) {
		s.addSchema(at+"."+name, object(property), named, within...)
	}
	if items := object(schema["items"]); items != nil {
		s.addSchema(at+"[]", items, named, within...)
	}
}

func restSurface(t *testing.T, m school) surface {
	s, document := surface{}, ask[fields](t, m.nobody, "GET /openapi.json", nil)
	named := object(object(document["components"])["schemas"])
	for path, methods := range object(document["paths"]) {
		for method, declared := range object(methods) {
			o := object(declared)
			name := o["operationId"].(string)
			s.add("%s: %s %s", name, strings.ToUpper(method), path)
			for _, p := range list(o["parameters"]) {
				s.addSchema(fmt.Sprintf("%s in %s %s", name, object(p)["in"], object(p)["name"]), object(object(p)["schema"]), named)
			}
			for media, content := range object(object(o["requestBody"])["content"]) {
				s.addSchema(name+" in "+media[strings.Index(media, "/")+1:], object(object(content)["schema"]), named)
			}
			for status, response := range object(o["responses"]) {
				if status[0] == '2' {
					s.add("%s: status %s", name, status)
					s.addSchema(name+" out", object(object(object(object(response)["content"])["application/json"])["schema"]), named)
				}
			}
		}
	}
	return s
}

// mcpSurface leaves out the tools' outputs, which are their operations'.
func mcpSurface(t *testing.T, m school) surface {
	s, owner := surface{}, m.person(t, "Owner", account.Owner)
	listed := func(method, key string) []any {
		return list(object(decodeFields(t, owner.Do(t, "POST /mcp", rpc(method, fields{}), overMCP))["result"])[key])
	}
	for _, tool := range listed("tools/list", "tools") {
		input := object(object(tool)["inputSchema"])
		s.addSchema(fmt.Sprint("tool ", object(tool)["name"], " in"), input, object(input["$defs"]))
	}
	for _, prompt := range listed("prompts/list", "prompts") {
		s.add("prompt %s: text", object(prompt)["name"])
		for _, argument := range list(object(prompt)["arguments"]) {
			if s.add("prompt %s: takes %s", object(prompt)["name"], object(argument)["name"]); object(argument)["required"] == true {
				s.add("prompt %s: needs %s", object(prompt)["name"], object(argument)["name"])
			}
		}
	}
	for _, resource := range resources {
		s.add("resource %s: %s", resource.URI, resource.Read)
	}
	return s
}

func commandSurface(*testing.T, school) surface {
	s := surface{}
	for _, command := range kong.Must(&commands{}).Model.Leaves(false) {
		name, _, _ := strings.Cut(command.Path(), " (")
		s.add("meno %s: command", name)
		for _, flag := range command.Flags {
			if s.add("meno %s: takes --%s", name, flag.Name); flag.Required {
				s.add("meno %s: needs --%s", name, flag.Name)
			}
		}
	}
	for _, setting := range config.Settings() {
		s.add("%s: setting", setting.Name)
	}
	return s
}

// breaks lists what has gone from a surface, and what is newly demanded of those who use it.
func (s surface) breaks(old surface) (found texts) {
	subjects := map[string]bool{}
	for fact := range old {
		subject, rest, _ := strings.Cut(fact, ": ")
		if subjects[subject] = true; !s[fact] && !strings.HasPrefix(rest, "needs ") {
			found = append(found, "gone: "+fact)
		}
	}
	for fact := range s {
		if subject, _, demanded := strings.Cut(fact, ": needs "); demanded && !old[fact] && subjects[subject] {
			found = append(found, "new: "+fact)
		}
	}
	return slices.Sorted(slices.Values(found))
}

func readSurface(text string) surface {
	s := surface{}
	for fact := range strings.Lines(text) {
		s[strings.TrimSpace(fact)] = true
	}
	return s
}

func TestTheSurfacesOnlyGrow(t *testing.T) {
	t.Parallel()
	m := schoolOnSQLite(t)
	for name, take := range map[string]func(*testing.T, school) surface{"openapi": restSurface, "mcp": mcpSurface, "commands": commandSurface} {
		file := "testdata/surfaces/" + name + ".txt"
		kept, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		now, old := take(t, m), readSurface(string(kept))
		switch broken := now.breaks(old); {
		case len(broken) > 0:
			t.Errorf("%s would break programs that were written against it:\n%s", name, strings.Join(broken, "\n"))
		case maps.Equal(now, old):
		case os.Getenv("MENO_REWRITE") != "":
			writeFile(t, file, strings.Join(slices.Sorted(maps.Keys(now)), "\n")+"\n")
		default:
			t.Errorf("%s has grown: run this test with MENO_REWRITE=1, and commit %s", name, file)
		}
	}
}

func TestWhatBreaksASurface(t *testing.T) {
	t.Parallel()
	old := readSurface("a in: object\na in: needs x\na out.y: string\n")
	for now, want := range map[string]string{
		"a in: object\na out.y: string\nb in: needs z":                "",
		"a in: object\na in: needs x\na out.y: integer":               "gone: a out.y: string",
		"a in: object\na in: needs x\na out.y: string\na in: needs w": "new: a in: needs w",
	} {
		if got := strings.Join(readSurface(now).breaks(old), "; "); got != want {
			t.Errorf("%q breaks %q, want %q", now, got, want)
		}
	}
}
