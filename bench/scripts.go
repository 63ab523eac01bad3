package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"
)

const quotedScript = "\\s*[\"'`](\\.{0,2}/[\\w./-]+\\.m?js)[\"'`]"

var (
	pageScript   = regexp.MustCompile(`\b(?:src|href)=` + quotedScript)
	staticImport = regexp.MustCompile(`\b(?:from|import)` + quotedScript)
	anyImport    = regexp.MustCompile(`\b(?:from|import|import\(|URL\()` + quotedScript) // URL is how a worker is named
)

// scriptSizes weighs JavaScript as the server sends it. The first page does not load all of
// its lazy imports, and Solve may load any of them, so Solve is charged for the whole app.
func scriptSizes(ctx context.Context, r *rig) ([]figure, error) {
	s, err := r.serve(ctx, "scripts")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	first, err := loadScripts(ctx, s.url, staticImport)
	if err != nil {
		return nil, err
	}
	all, err := loadScripts(ctx, s.url, anyImport)
	if err != nil {
		return nil, err
	}
	return []figure{
		figure{name: "Gzipped JavaScript, first page", value: float64(first) / 1e3, format: "%.1f kB"}.atMost(150),
		figure{name: "Gzipped JavaScript, Solve", value: float64(all) / 1e3, format: "%.1f kB"}.atMost(300),
	}, nil
}

// loadScripts fetches the page's scripts and all that they import, and returns the bytes sent.
func loadScripts(ctx context.Context, site string, imports *regexp.Regexp) (int, error) {
	page, _, err := download(ctx, site+"/", "html")
	if err != nil {
		return 0, err
	}
	queue, seen, total := linked("/", page, pageScript), map[string]bool{}, 0
	if len(queue) == 0 {
		return 0, errors.New("the page names no script")
	}
	for ; len(queue) > 0; queue = queue[1:] {
		script := queue[0]
		if seen[script] {
			continue
		}
		source, sent, err := download(ctx, site+script, "javascript")
		if err != nil {
			return 0, err
		}
		seen[script], total = true, total+sent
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
