package python

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"meno/internal/account"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/jobs"
	"meno/internal/platform/op"
	"meno/web"
)

// mirror is a folder of small wheels, which is served as Pyodide's distribution and is pip's only index.
type mirror struct {
	folder, url string
	lock        fs.FS
	pure        map[string]wheel
	requests    atomic.Int32
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileOf(name string) string { return name + "-1.0-py3-none-any.whl" }

func newMirror(t *testing.T) *mirror {
	m := &mirror{folder: t.TempDir()}
	var lock bytes.Buffer
	zipper := gzip.NewWriter(&lock)
	must(t, json.NewEncoder(zipper).Encode(map[string]any{"packages": map[string]wheel{
		"numpy": m.add(t, "numpy"), "six": m.add(t, "six"), "scipy": m.add(t, "scipy"),
		"pandas": m.add(t, "pandas", "numpy", "six"), "matplotlib": m.add(t, "matplotlib", "numpy"), "plotly": m.add(t, "plotly"),
	}}))
	must(t, zipper.Close())
	m.lock = fstest.MapFS{"pyodide/1.0/pyodide-lock.json.gz": {Data: lock.Bytes()}}
	seaborn := m.add(t, "seaborn", "pandas")
	seaborn.requirement = "seaborn==1.0"
	m.pure = map[string]wheel{"seaborn": seaborn}

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.requests.Add(1)
		http.FileServer(http.Dir(m.folder)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	t.Setenv("PIP_NO_INDEX", "1")
	t.Setenv("PIP_FIND_LINKS", m.folder)
	if program := os.Getenv("MENO_TEST_PYTHON"); program != "" {
		t.Setenv("PATH", filepath.Dir(program)) // which has a pip, where the machine may not
	}
	return m
}

func (m *mirror) add(t *testing.T, name string, depends ...string) wheel {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range [][2]string{{"METADATA", "Metadata-Version: 2.1\nName: " + name + "\nVersion: 1.0\n"}, {"WHEEL", "Wheel-Version: 1.0\n"}} {
		w, err := archive.Create(name + "-1.0.dist-info/" + file[0])
		must(t, err)
		fmt.Fprint(w, file[1])
	}
	must(t, archive.Close())
	must(t, os.WriteFile(filepath.Join(m.folder, fileOf(name)), data.Bytes(), 0o600))
	return wheel{File: fileOf(name), SHA256: fmt.Sprintf("%x", sha256.Sum256(data.Bytes())), Depends: depends}
}

func (m *mirror) spoil(t *testing.T, name string) {
	must(t, os.WriteFile(filepath.Join(m.folder, fileOf(name)), []byte("something else"), 0o600))
}

func (m *mirror) pack(data string, o PackOptions) *Pack {
	o.Blobs, o.Mirror = blob.Open(data), m.url
	p := NewPack(o)
	p.contents = func() (contents, error) { return readContents(m.lock, m.pure) }
	return p
}

// install wants an error that says a thing, or none, and the pack to count as installed only then.
func install(t *testing.T, p *Pack, from, complaint string) {
	t.Helper()
	err := p.Install(t.Context(), from, func(Step) {})
	if (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
		t.Fatalf("got %v, want %q", err, complaint)
	}
	if installed, err := p.Installed(t.Context()); err != nil || installed != (complaint == "") {
		t.Fatalf("installed: %v, %v", installed, err)
	}
}

func fetch(p *Pack, address string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	p.ServeHTTP(response, httptest.NewRequest(http.MethodGet, address, nil))
	return response
}

func TestInstallAndServe(t *testing.T) {
	m, data := newMirror(t), t.TempDir()
	p := m.pack(data, PackOptions{})
	m.spoil(t, "six")
	install(t, p, "", fileOf("six")+" is not the expected file")
	m.add(t, "six")
	install(t, p, "", "")
	if got := m.requests.Load(); got != 6 {
		t.Errorf("%d downloads, want one for each of five wheels and one more for six", got)
	}

	wheels, err := p.stored(t.Context())
	must(t, err)
	for _, w := range wheels {
		want, _ := os.ReadFile(filepath.Join(m.folder, w.Name))
		if got := fetch(p, w.URL); !bytes.Equal(got.Body.Bytes(), want) || w.Bytes != len(want) || !strings.Contains(got.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %d, %v", w.URL, got.Code, got.Header())
		}
	}
	if six := wheels[len(wheels)-1]; len(wheels) != 6 || !slices.Equal(six.Libraries, []string{"pandas", "seaborn"}) {
		t.Errorf("got %+v", wheels)
	}
	for _, address := range []string{"/pyodide/wheels/0/" + fileOf("six"), "/pyodide/wheels/installed.json"} {
		if got := fetch(p, address).Code; got != http.StatusNotFound {
			t.Errorf("%s: %d", address, got)
		}
	}

	t.Run("a damaged wheel is not served, and is fetched again", func(t *testing.T) {
		p := m.pack(data, PackOptions{})
		must(t, p.o.Blobs.Put(t.Context(), folder+wheels[0].Name, []byte("damaged")))
		before := fetch(p, wheels[0].URL).Code
		install(t, p, "", "")
		if after := fetch(p, wheels[0].URL).Code; before != http.StatusNotFound || after != http.StatusOK {
			t.Errorf("%d, then %d", before, after)
		}
	})
	t.Run("the stored folder installs another Meno offline", func(t *testing.T) {
		t.Setenv("PATH", "")
		before := m.requests.Load()
		install(t, m.pack(t.TempDir(), PackOptions{}), filepath.Join(data, blob.FolderName, folder), "")
		if m.requests.Load() != before {
			t.Error("it used the mirror")
		}
	})
	t.Run("a Meno that wants another wheel has no pack", func(t *testing.T) {
		m.pure["six"] = wheel{File: fileOf("six"), SHA256: "other"}
		if installed, err := p.Installed(t.Context()); installed || err != nil {
			t.Error(installed, err)
		}
	})
}

func TestInstallSaysWhatIsWrong(t *testing.T) {
	m := newMirror(t)
	p := m.pack(t.TempDir(), PackOptions{})
	install(t, p, t.TempDir(), fileOf("numpy")+"\n  "+fileOf("pandas"))
	must(t, os.Remove(filepath.Join(m.folder, fileOf("numpy"))))
	install(t, p, "", "answered 404")
	m.add(t, "numpy")
	m.spoil(t, "seaborn")
	install(t, p, "", "pip failed")
	install(t, p, m.folder, "is not the expected file")
	t.Setenv("PATH", "")
	install(t, p, "", "has no pip")
	p.o.Mirror = mirrorOff
	install(t, p, "", "switched off")
}

// work runs the queue until it is empty.
func work(t *testing.T, queue *jobs.Queue) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { queue.Run(ctx) })
	must(t, queue.Drain(ctx))
}

func TestTheOwnersButton(t *testing.T) {
	m := newMirror(t)
	m.pure["seaborn"] = m.add(t, "seaborn") // pip is tried above
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		d := place.Open(t)
		must(t, d.Migrate(t.Context(), jobs.Migrations))
		queue, now := jobs.New(d, nil, nil), db.Now()
		p := m.pack(t.TempDir(), PackOptions{DB: d, Jobs: queue, Now: func() time.Time { return now }})
		owner, learner := op.Caller{ID: "o", Role: account.Owner}, op.Caller{ID: "l"}
		want := func(call op.Handler[op.None, PythonPack], as op.Caller, status, complaint string) {
			t.Helper()
			got, err := call(t.Context(), as, op.None{})
			if err != nil || got.Status != status || !strings.Contains(got.Error, complaint) || complaint == "" && got.Error != "" {
				t.Fatalf("got %+v, %v; want %s, %q", got, err, status, complaint)
			}
		}
		want(p.get, learner, "absent", "")
		m.spoil(t, "numpy")
		want(p.begin, owner, "installing", "")
		want(p.get, learner, "installing", "")
		now = now.Add(time.Hour)
		want(p.get, owner, "failed", "stopped before")
		work(t, queue)
		want(p.get, owner, "failed", "is not the expected file")
		want(p.get, learner, "failed", "")
		m.add(t, "numpy")
		want(p.begin, owner, "installing", "")
		work(t, queue)
		want(p.get, learner, "installed", "")
	})
}

func TestNativeTestsUseThePacksVersions(t *testing.T) {
	c, err := readContents(web.Pyodide(), pureWheels)
	must(t, err)
	pins, err := os.ReadFile("requirements-test.txt")
	must(t, err)
	for line := range strings.Lines(string(pins)) {
		prefix := strings.Replace(strings.TrimSpace(line), "==", "-", 1) + "-"
		if line[0] != '#' && !slices.ContainsFunc(c.wheels, func(w wheel) bool { return strings.HasPrefix(w.File, prefix) }) {
			t.Errorf("the pack has no %s", line)
		}
	}
	for _, w := range c.wheels {
		must(t, blob.Open(t.TempDir()).Put(t.Context(), w.key(), nil))
	}
}
