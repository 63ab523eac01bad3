package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

// solveScript starts the name of the Solve screen's script.
const solveScript = "Solve-"

const quotedScript = "\\s*[\"'`](\\.{0,2}/[\\w./-]+\\.m?js)[\"'`]"

var (
	pageScript   = regexp.MustCompile(`\b(?:src|href)=` + quotedScript)
	staticImport = regexp.MustCompile(`\b(?:from|import)` + quotedScript)
	anyImport    = regexp.MustCompile(`\b(?:from|import|import\(|URL\()` + quotedScript) // URL is how a worker is named
)

// scriptSizes weighs JavaScript as the server sends it. Solve is charged for the first page and for
// all that its own script may load, however late.
func scriptSizes(ctx context.Context, r *rig) ([]figure, error) {
	s, err := r.serve(ctx, "scripts")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	first, all, err := weighScripts(ctx, s.URL, solveScript)
	if err != nil {
		return nil, err
	}
	return []figure{
		figure{name: "Gzipped JavaScript, first page", value: float64(first) / 1e3, format: "%.1f kB"}.atMost(150),
		figure{name: "Gzipped JavaScript, Solve", value: float64(all) / 1e3, format: "%.1f kB"}.atMost(300),
	}, nil
}

// weighScripts gives the bytes sent for the first page, and for that with the screen whose script's name starts so.
func weighScripts(ctx context.Context, site, screen string) (first, withScreen int, err error) {
	page, _, err := download(ctx, site+"/", "html")
	if err != nil {
		return 0, 0, err
	}
	sources := map[string][]byte{}
	if first, err = loadScripts(ctx, site, linked("/", page, pageScript), staticImport, sources); err != nil {
		return 0, 0, err
	}
	var lazy []string
	for script, source := range sources {
		lazy = append(lazy, linked(script, source, anyImport)...)
	}
	if lazy = slices.DeleteFunc(lazy, func(script string) bool { return !strings.HasPrefix(path.Base(script), screen) }); len(lazy) == 0 {
		return 0, 0, fmt.Errorf("the page leads to no script named %s", screen)
	}
	more, err := loadScripts(ctx, site, lazy, anyImport, sources)
	return first, first + more, err
}

// loadScripts adds to sources some scripts and all that they import, and returns the bytes sent for the new ones.
func loadScripts(ctx context.Context, site string, queue []string, imports *regexp.Regexp, sources map[string][]byte) (total int, err error) {
	for ; len(queue) > 0; queue = queue[1:] {
		script := queue[0]
		if _, seen := sources[script]; seen {
			continue
		}
		source, sent, err := download(ctx, site+script, "javascript")
		if err != nil {
			return 0, err
		}
		sources[script], total = source, total+sent
		queue = append(queue, linked(script, source, imports)...)
	}
	return total, nil
}

func linked(from string, source []byte, link *regexp.Regexp) (paths []string) {
	for _, match := range link.FindAllSubmatch(source, -1) {
		target := string(match[1])
		if !path.IsAbs(target) {
			target = path.Join(path.Dir(from), target)
		}
		paths = append(paths, target)
	}
	return paths
}

func download(ctx context.Context, url, kind string) (content []byte, sent int, err error) {
	r, err := send(ctx, http.MethodGet, url, http.Header{"Accept-Encoding": {"gzip"}}, nil)
	switch {
	case err != nil:
		return nil, 0, err
	case !strings.Contains(r.header.Get("Content-Type"), kind):
		return nil, 0, fmt.Errorf("%s is %s, not %s", url, r.header.Get("Content-Type"), kind)
	case r.header.Get("Content-Encoding") != "gzip":
		return r.body, len(r.body), nil
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(r.body))
	if err == nil {
		content, err = io.ReadAll(unzipped)
	}
	return content, len(r.body), err
}
