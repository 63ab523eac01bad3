package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// module is a linked module, and those of its folders that hold linked code or lie above it.
type module struct {
	path, version, dir string
	folders            map[string]bool
}

// notice is a file that must go wherever a module's code does.
type notice struct{ name, text string }

var noticeName = regexp.MustCompile(`^(?i:(un)?licen[cs]e|copying|copyright|notice|patents)(-[\w-]+)?(\.md|\.txt)?$`)

// embedded are the licences of programs that a module carries as WebAssembly, in folders that hold no Go.
var embedded = map[string][]string{
	"github.com/gen2brain/heic": {"lib/LICENSE.libde265", "lib/LICENSE.libheif"},
}

// leftOut are files that cover nothing more of the binary.
var leftOut = map[string]string{
	"modernc.org/memory/LICENSE-LOGO":         "a picture",
	"modernc.org/sqlite/LICENSE-3RD-PARTY.md": "copies of other modules' licences; the linked ones are read at their source",
}

// linked lists the modules in meno on any of the systems it is built for, so that the list is the same on all.
func linked(ctx context.Context, root string) ([]module, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}|{{.Version}}|{{$.ImportPath}}|{{.Dir}}{{end}}{{end}}`
	modules := map[string]module{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		var complaint bytes.Buffer
		list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", format, "./cmd/meno")
		list.Dir, list.Stderr = root, &complaint
		list.Env = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=0")
		output, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("list the packages for %s: %w\n%s", system, err, &complaint)
		}
		for line := range strings.Lines(string(output)) {
			fields := strings.SplitN(strings.TrimSpace(line), "|", 4)
			m, ok := modules[fields[0]]
			if !ok {
				m = module{fields[0], fields[1], fields[3], map[string]bool{".": true}}
				modules[m.path] = m
			}
			for folder := path.Clean("." + strings.TrimPrefix(fields[2], m.path)); folder != "."; folder = path.Dir(folder) {
				m.folders[folder] = true
			}
		}
	}
	return slices.SortedFunc(maps.Values(modules), func(a, b module) int { return cmp.Compare(a.path, b.path) }), nil
}

func (m module) notices() ([]notice, error) {
	var files []string
	for _, folder := range slices.Sorted(maps.Keys(m.folders)) {
		entries, err := os.ReadDir(filepath.Join(m.dir, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if file := path.Join(folder, entry.Name()); !entry.IsDir() && noticeName.MatchString(entry.Name()) && leftOut[path.Join(m.path, file)] == "" {
				files = append(files, file)
			}
		}
	}
	var found []notice
	for _, file := range append(files, embedded[m.path]...) {
		text, err := os.ReadFile(filepath.Clean(filepath.Join(m.dir, file)))
		if err != nil {
			return nil, err
		}
		found = append(found, notice{path.Join(m.path, file), strings.Trim(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")})
	}
	return found, nil
}
