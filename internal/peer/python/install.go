package python

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const leftOverAge = time.Minute

// Step is one wheel's turn to be installed.
type Step struct {
	File        string
	Done, Total int
}

// Install stores each wheel that is missing or damaged, after checking its hash. It takes them from a
// folder if one is named, and then does not use the network.
func (p *Pack) Install(ctx context.Context, from string, report func(Step)) error {
	c, err := p.contents()
	if err != nil {
		return err
	}
	sizes, wanted := map[string]int{}, map[string]bool{receiptKey: true, attemptKey: true}
	var lacking []wheel
	for _, w := range c.wheels {
		wanted[w.key()] = true
		if data, err := p.o.Blobs.Get(ctx, w.key()); err == nil && w.matches(data) {
			sizes[w.SHA256] = len(data)
		} else {
			lacking = append(lacking, w)
		}
	}
	fetch := func(w wheel) ([]byte, error) { return p.download(ctx, c.pyodideVersion, w) }
	if from != "" {
		if err := checkFolder(from, lacking); err != nil {
			return err
		}
		fetch = func(w wheel) ([]byte, error) { return os.ReadFile(filepath.Clean(filepath.Join(from, w.File))) }
	}
	for _, w := range lacking {
		report(Step{File: w.File, Done: len(sizes), Total: len(c.wheels)})
		data, err := fetch(w)
		if err != nil {
			return fmt.Errorf("could not get %s: %w", w.File, err)
		}
		if !w.matches(data) {
			return fmt.Errorf("%s is not the expected file, so it was not kept: its SHA-256 should be %s", w.File, w.SHA256)
		}
		if err := p.o.Blobs.Put(ctx, w.key(), data); err != nil {
			return err
		}
		sizes[w.SHA256] = len(data)
	}
	if err := p.save(ctx, receiptKey, sizes); err != nil {
		return err
	}
	return p.o.Blobs.Sweep(ctx, folder, leftOverAge, func(_ context.Context, key string) (bool, error) { return wanted[key], nil })
}

// checkFolder names all that is missing at once, since fetching it may take a journey.
func checkFolder(from string, wheels []wheel) error {
	if _, err := os.ReadDir(from); err != nil {
		return err
	}
	var missing []string
	for _, w := range wheels {
		if _, err := os.Stat(filepath.Join(from, w.File)); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, w.File)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%s lacks these files:\n  %s", from, strings.Join(missing, "\n  "))
	}
	return nil
}

func (w wheel) key() string { return folder + strings.ToLower(w.File) }

func (w wheel) matches(data []byte) bool { return fmt.Sprintf("%x", sha256.Sum256(data)) == w.SHA256 }
