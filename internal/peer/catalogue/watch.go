package catalogue

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"meno/internal/peer/exercise"
	"meno/internal/peer/source"
)

// watched is a source, and what was last found in it.
type watched struct {
	name string
	from source.Source

	mu      sync.Mutex
	found   []Entry
	failure error
}

// entries keeps the last good listing while the source is down, and adds that as a fault.
func (w *watched) entries() []Entry {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failure != nil {
		return append(slices.Clip(w.found), Entry{Origin: w.name, Faults: exercise.Faults{{Message: w.failure.Error()}}})
	}
	return w.found
}

// Watches gives, for each source, a chore that looks at it once more. Each fault is logged when it first shows.
func (c *Catalogue) Watches() (chores []func(context.Context) error) {
	for _, w := range c.watched {
		chores = append(chores, func(ctx context.Context) error {
			before := w.entries()
			files, err := w.from.Files(ctx)
			found := c.entries(w.name, files)
			w.mu.Lock()
			if w.failure = err; err == nil {
				w.found = found
			}
			w.mu.Unlock()
			for _, e := range w.entries() {
				if ctx.Err() == nil && len(e.Faults) > 0 && !slices.ContainsFunc(before, func(old Entry) bool { return old.Path == e.Path && slices.Equal(old.Faults, e.Faults) }) {
					c.o.Log.WarnContext(ctx, "an exercise cannot be used", "source", w.name, "file", e.Path, "line", e.Faults[0].Line, "fault", e.Faults[0].Message)
				}
			}
			return nil
		})
	}
	return chores
}

// entries reads files, in the order of the numbers that start their names.
func (c *Catalogue) entries(origin string, files []source.File) (entries []Entry) {
	slices.SortStableFunc(files, func(a, b source.File) int { return cmp.Compare(sortable(a.Path), sortable(b.Path)) })
	for _, file := range files {
		entry, err := Entry{ID: idOf(origin, file.Path), Origin: origin, Path: file.Path}, file.Err
		if twin := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == entry.ID }); twin >= 0 {
			err = fmt.Errorf("its name is too like that of %s, so rename one of them", entries[twin].Path)
		}
		if err == nil {
			entry.Exercise, err = c.parsed.get(fmt.Sprintf("file %x", sha256.Sum256(file.Data)), func() (*exercise.Exercise, error) { return exercise.Read(file.Data) })
		}
		switch {
		case err == nil:
			entry.Module = cmp.Or(entry.Exercise.Module, moduleOf(file.Path))
		case !errors.As(err, &entry.Faults):
			entry.Faults = exercise.Faults{{Message: err.Error()}}
		}
		entries = append(entries, entry)
	}
	return entries
}

var (
	digits    = regexp.MustCompile(`\d{1,9}`)
	numbering = regexp.MustCompile(`^\d+[-_. ]+`)
	notInID   = regexp.MustCompile(`[^\pL\pN]+`)
)

func sortable(name string) string {
	return digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string {
		n, _ := strconv.Atoi(number)
		return fmt.Sprintf("%09d", n)
	})
}

// idOf lets a shipped exercise be renumbered, or moved to another module. Any other is known by its whole path.
func idOf(origin, name string) string {
	if name = strings.TrimSuffix(name, path.Ext(name)); origin == Shipped {
		return numbering.ReplaceAllString(path.Base(name), "")
	}
	return strings.Trim(notInID.ReplaceAllString(strings.ToLower(origin+"-"+name), "-"), "-")
}

const noModule = "More exercises"

// moduleOf makes "Syntax and Data Types" of a file in "2-syntax-and-data-types".
func moduleOf(name string) string {
	words := strings.FieldsFunc(numbering.ReplaceAllString(path.Base(path.Dir(name)), ""), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
	for i, word := range words {
		if letters := []rune(word); i == 0 || !slices.Contains([]string{"and", "of", "the", "to", "in", "with"}, word) {
			words[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
		}
	}
	return cmp.Or(strings.Join(words, " "), noModule)
}
