package signs

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// rules is the files in rules/, ready to match.
type rules struct {
	signs      map[Concern]*phrasebook
	harmless   *phrasebook
	lists      map[string]pattern
	vocabulary *vocabulary
}

// readRules reads the files in order of name. A list must be defined before it is used.
func readRules(files fs.FS) (*rules, error) {
	r := &rules{
		signs:    map[Concern]*phrasebook{SelfHarm: newPhrasebook(), Abuse: newPhrasebook()},
		harmless: newPhrasebook(), lists: map[string]pattern{}, vocabulary: newVocabulary(),
	}
	names, err := fs.Glob(files, "rules/*.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		heading := ""
		// An indented line continues the one before.
		for line := range strings.Lines(strings.NewReplacer("\r\n ", " ", "\n ", " ").Replace(string(data))) {
			line = strings.TrimSpace(line)
			if title, ok := strings.CutPrefix(line, "== "); ok {
				heading = title
			} else if line != "" && line[0] != '#' {
				if err := r.add(heading, line); err != nil {
					return nil, fmt.Errorf("%s: %q: %w", name, line, err)
				}
			}
		}
	}
	return r, nil
}

func (r *rules) add(heading, line string) error {
	switch heading {
	case "spellings":
		return r.vocabulary.addSpellings(line)
	case "one slip allowed":
		r.vocabulary.allowSlips(strings.Fields(line))
		return nil
	case "ordinary words":
		r.vocabulary.learn(strings.Fields(line)...)
		return nil
	}
	if name, body, ok := strings.Cut(line, " = "); ok {
		if !strings.HasPrefix(name, "@") || r.lists[name] != nil {
			return errors.New("a list needs a new name that starts with @")
		}
		list, err := r.parse(body)
		r.lists[name] = list
		return err
	}
	section := r.signs[Concern(heading)]
	if heading == "harmless" {
		if section = r.harmless; strings.Contains(line, "...") {
			return errors.New("a harmless phrase cannot hold a long gap, which would excuse any sign inside it")
		}
	}
	if section == nil {
		return fmt.Errorf("no phrase belongs under the heading %q", heading)
	}
	phrase, err := r.parse(line)
	if err != nil {
		return err
	}
	if phrase.match(nil, start) != 0 {
		return errors.New("a phrase needs at least one word that is not optional")
	}
	section.add(phrase)
	return nil
}
