// Package prompt owns the book of prompts: reading the features' files, filling them in for Meno's own model and
// for MCP clients, and the owner's overrides. docs/prompts.md describes a file.
package prompt

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"meno/internal/platform/llm"
)

// Folder is a feature's prompts.
type Folder struct {
	// Files holds prompts/NAME.md.
	Files fs.FS
	// Shapes says in words what JSON each prompt's reply must be. A client has no schema to hold its model to.
	Shapes map[string]Shape
}

// Shape describes a reply.
type Shape func() (string, error)

// Book is every prompt, as it is worded now.
type Book struct {
	files   map[string]*file
	current atomic.Pointer[edition]
}

// New reads the files' front matter. Their templates are parsed when one is first needed.
func New(folders ...Folder) (*Book, error) {
	b := &Book{files: map[string]*file{}}
	for _, folder := range folders {
		files, err := folder.read()
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			if b.files[f.name] != nil {
				return nil, fmt.Errorf("two prompts are named %s", f.name)
			}
			b.files[f.name] = f
		}
	}
	b.current.Store(b.edit(nil))
	return b, nil
}

func (b *Book) names() []string { return slices.Sorted(maps.Keys(b.files)) }

// Values fill a prompt in. There is one for each of its arguments, though it may be empty.
type Values map[string]string

// Flag is the value of a yes-or-no argument.
func Flag(yes bool) string {
	if yes {
		return "yes"
	}
	return ""
}

// Request is a prompt that has been filled in.
type Request struct {
	// Instructions change little from call to call. They go first, so that a server can reuse its reading of them.
	Instructions string
	Material     string
	// Hash names the wording of the instructions, whatever filled them in.
	Hash string
}

// In puts the prompt in a call: the instructions as its system prompt, and the material as its last message.
func (r Request) In(call llm.Request, images ...llm.Image) llm.Request {
	call.System, call.Messages = r.Instructions, append(slices.Clip(call.Messages), llm.Message{Role: llm.User, Text: r.Material, Images: images})
	return call
}

// Fill writes a request for Meno's own model. No override can make it fail. A name or a set of values that does not
// match the file is a mistake in the code, and panics.
func (b *Book) Fill(name string, values Values) Request {
	request, err := b.fill(name, values)
	if err != nil {
		panic(fmt.Errorf("fill in the prompt %s: %w", name, err))
	}
	return request
}

func (b *Book) fill(name string, values Values) (Request, error) {
	f := b.files[name]
	if f == nil {
		return Request{}, errors.New("it is not in the book")
	}
	// An override may use any argument, so the code must give even those that the built-in text does not.
	if given, wanted := slices.Sorted(maps.Keys(values)), f.variables(); !slices.Equal(given, wanted) {
		return Request{}, fmt.Errorf("it was given %q, and takes %q", given, wanted)
	}
	p, err := b.current.Load().parsed()
	if err != nil {
		return Request{}, err
	}
	var instructions, material strings.Builder
	err = errors.Join(p.templates.ExecuteTemplate(&instructions, name, values), p.templates.ExecuteTemplate(&material, materialOf(name), values))
	return Request{strings.TrimSpace(instructions.String()), material.String(), p.hashes[name]}, err
}

func hash(wording string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(wording))) }
