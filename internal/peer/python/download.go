package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	mirrorOff    = "off"
	maxWheel     = 100 << 20
	downloadTime = 9 * time.Minute
)

var errOff = errors.New("downloads are switched off by MENO_PYTHON_MIRROR: use “meno python install --from FOLDER”")

func (p *Pack) download(ctx context.Context, pyodideVersion string, w wheel) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	switch {
	case p.o.Mirror == mirrorOff:
		return nil, errOff
	case w.requirement != "":
		return fromPip(ctx, w)
	}
	mirror := cmp.Or(p.o.Mirror, "https://cdn.jsdelivr.net/pyodide/v"+pyodideVersion+"/full")
	data, err := get(ctx, strings.TrimSuffix(mirror, "/")+"/"+w.File)
	if err != nil {
		return nil, fmt.Errorf("%w. Check the connection, or name another mirror with MENO_PYTHON_MIRROR", err)
	}
	return data, nil
}

func get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxWheel))
}

// fromPip uses the machine's own pip, and so its index, proxy and certificates. Only a wheel is taken,
// so none of the package's code runs here.
func fromPip(ctx context.Context, w wheel) ([]byte, error) {
	pip, err := findPip(ctx)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "meno-pip-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	pinned := filepath.Join(scratch, "requirements.txt")
	if err := os.WriteFile(pinned, []byte(w.requirement+" --hash=sha256:"+w.SHA256+"\n"), 0o600); err != nil {
		return nil, err
	}
	said, err := runPip(ctx, pip, "download", "--quiet", "--disable-pip-version-check", "--no-input", "--no-deps",
		"--only-binary", ":all:", "--ignore-requires-python", "--require-hashes", "--requirement", pinned, "--dest", scratch)
	if err != nil {
		said = strings.Join(strings.Fields(said), " ")
		return nil, fmt.Errorf("pip failed (%w): %s", err, strings.ToValidUTF8(said[max(0, len(said)-600):], ""))
	}
	return os.ReadFile(filepath.Clean(filepath.Join(scratch, w.File)))
}

func findPip(ctx context.Context) ([]string, error) {
	for _, pip := range [][]string{{"pip3"}, {"pip"}, {"python3", "-m", "pip"}, {"py", "-m", "pip"}} {
		if _, err := runPip(ctx, pip, "--version"); err == nil {
			return pip, nil
		}
	}
	return nil, cmp.Or(ctx.Err(), errors.New("this machine has no pip: install Python 3 with pip, or use “meno python install --from FOLDER”"))
}

func runPip(ctx context.Context, pip []string, args ...string) (said string, err error) {
	cmd := exec.CommandContext(ctx, pip[0], slices.Concat(pip[1:], args)...) //nolint:gosec // every word is Meno's own
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	return string(output), err
}
