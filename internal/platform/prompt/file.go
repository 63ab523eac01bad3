package prompt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// file is a prompt or a fragment, as it ships.
type file struct {
	name, text string
	shape      Shape

	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	Toolset     string `yaml:"toolset"`
	// Fragment marks a text that prompts include, and that is no request by itself.
	Fragment  bool       `yaml:"fragment"`
	Arguments []argument `yaml:"arguments"`
	// Material is the template of what follows the instructions. It is out of an override's reach, so none can lose it.
	Material string `yaml:"material"`
}

type argument struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	Required    bool   `yaml:"required"`
	// Kind names the [Reader] of a client's text, if it is not taken as it is.
	Kind string `yaml:"kind"`
	// Fills is the template's name for what the reader gives, if that is another thing than the client gave.
	Fills string `yaml:"fills"`
}

func (a argument) variable() string { return cmp.Or(a.Fills, a.Name) }

func (f *file) variables() (names []string) {
	for _, a := range f.Arguments {
		names = append(names, a.variable())
	}
	slices.Sort(names)
	return names
}

func (folder Folder) read() (files []*file, err error) {
	paths, err := fs.Glob(folder.Files, "prompts/*.md")
	if err != nil {
		return nil, err
	}
	for _, at := range paths {
		f, err := readFile(folder.Files, at)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", at, err)
		}
		f.shape, files = folder.Shapes[f.name], append(files, f)
	}
	for name := range folder.Shapes {
		if !slices.ContainsFunc(files, func(f *file) bool { return f.name == name }) {
			return nil, fmt.Errorf("there is a shape for the prompt %s, but no file", name)
		}
	}
	return files, nil
}

func readFile(files fs.FS, at string) (*file, error) {
	data, err := fs.ReadFile(files, at)
	if err != nil {
		return nil, err
	}
	rest, opened := strings.CutPrefix(unixLines(string(data)), "---\n")
	front, text, closed := strings.Cut(rest, "\n---\n")
	if !opened || !closed {
		return nil, errors.New("it must start with front matter, between two lines of ---")
	}
	f := &file{name: strings.TrimSuffix(path.Base(at), ".md"), text: text}
	decoder := yaml.NewDecoder(strings.NewReader(front))
	decoder.KnownFields(true)
	if err := decoder.Decode(f); err != nil {
		return nil, err
	}
	if f.Title == "" || f.Description == "" || f.Toolset == "" || slices.ContainsFunc(f.Arguments, func(a argument) bool { return a.Name == "" || a.Description == "" }) {
		return nil, errors.New("it needs a title, a description and a toolset, and each argument a name and a description")
	}
	return f, nil
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
