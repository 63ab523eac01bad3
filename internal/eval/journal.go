package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The files in a run's folder.
const (
	resultsFile = "results.jsonl"
	reportFile  = "report.md"
)

// ErrNothingToResume is for a run that was never begun.
var ErrNothingToResume = errors.New("there is no earlier run of these cases with this model")

// suffix ends the name of every folder of a run of these cases with these models.
func (r *Run) suffix() string {
	parts := append([]string{r.Judge}, r.Models...)
	for _, s := range r.Suites {
		for _, c := range s.Cases {
			parts = append(parts, s.Name, c.ID(), c.digest())
		}
	}
	return "-" + r.Command + "-" + digest(parts...)[:8]
}

// Begin makes the run's folder inside out, unless it is being resumed.
func (r *Run) Begin(out string, now time.Time) error {
	if r.folder != "" {
		return nil
	}
	r.folder, r.records = filepath.Join(out, now.UTC().Format("20060102-150405.000")+r.suffix()), map[place]Record{}
	if err := os.MkdirAll(r.folder, 0o750); err != nil {
		return fmt.Errorf("make a folder for the results: %w", err)
	}
	return nil
}

// Resume takes up the latest run in out of the same cases with the same models.
func (r *Run) Resume(out string) error {
	entries, err := os.ReadDir(out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("look for the run to resume: %w", err)
	}
	suffix := r.suffix()
	for _, entry := range entries { // in order of name, and so of time
		if strings.HasSuffix(entry.Name(), suffix) {
			r.folder = filepath.Join(out, entry.Name())
		}
	}
	if r.folder == "" {
		return fmt.Errorf("%w in %s", ErrNothingToResume, out)
	}
	saved, err := os.ReadFile(filepath.Join(r.folder, resultsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("read the saved results: %w", err)
	}
	r.records = map[place]Record{}
	for line := range bytes.Lines(saved) {
		var record Record
		if json.Unmarshal(line, &record) == nil { // a line torn by a crash is played again
			r.records[place{record.Model, record.Suite, record.ID}] = record
		}
	}
	return nil
}

// save appends a result to the run's file.
func (r *Run) save(record Record) error {
	line, err := json.Marshal(record)
	if err == nil {
		err = appendLine(filepath.Join(r.folder, resultsFile), line, record.Calls > 0)
	}
	if err != nil {
		return fmt.Errorf("save a result: %w", err)
	}
	r.records[place{record.Model, record.Suite, record.ID}] = record
	return nil
}

// appendLine starts a new line if the last was torn. What was paid for is flushed to the disk.
func appendLine(path string, line []byte, paidFor bool) (err error) {
	file, err := os.OpenFile(filepath.Clean(path), os.O_APPEND|os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	last := []byte{'\n'}
	if _, _ = file.ReadAt(last, info.Size()-1); last[0] != '\n' { // an empty file has no last byte
		line = append([]byte{'\n'}, line...)
	}
	if _, err := file.Write(append(line, '\n')); err != nil || !paidFor {
		return err
	}
	return file.Sync()
}

// recordsOf lists the results that one suite has with one model, in the suite's order.
func (r *Run) recordsOf(model string, s Suite) []Record {
	var records []Record
	for _, c := range s.Cases {
		if record, ok := r.records[place{model, s.Name, c.ID()}]; ok {
			records = append(records, record)
		}
	}
	return records
}
