package source

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"meno/internal/peer/exercise"
	"meno/internal/platform/s3"
	"meno/internal/platform/s3/s3test"
)

// look writes each file as path=data, or path!error.
func look(t *testing.T, s Source) string {
	t.Helper()
	files, err := s.Files(t.Context())
	if err != nil {
		return "error: " + err.Error()
	}
	var told []string
	for _, f := range files {
		switch {
		case f.Err != nil:
			told = append(told, fmt.Sprintf("%s!%.28s", f.Path, f.Err))
		case len(f.Data) > exercise.MostBytes:
			told = append(told, fmt.Sprintf("%s=most+%d", f.Path, len(f.Data)-exercise.MostBytes))
		default:
			told = append(told, f.Path+"="+string(f.Data))
		}
	}
	return strings.Join(told, " ")
}

func TestAFolder(t *testing.T) {
	folder := Folder{fstest.MapFS{
		"b.md": {Data: []byte("B")}, "loops/a.MD": {Data: []byte("A")}, "huge.md": {Data: make([]byte, 2*exercise.MostBytes)},
		"README.md": {}, ".git/c.md": {}, "notes.txt": {}, "link.md": {Data: []byte("nowhere"), Mode: os.ModeSymlink},
	}}
	if got := look(t, folder); !strings.HasPrefix(got, "b.md=B huge.md=most+1 link.md!") || !strings.HasSuffix(got, " loops/a.MD=A") {
		t.Error(got)
	}
	if got := look(t, Folder{os.DirFS(t.TempDir() + "/absent")}); !strings.HasPrefix(got, "error:") {
		t.Errorf("an absent folder gives %q", got)
	}
}

type watched struct {
	*s3test.Server
	bucket *Bucket
}

func watch(t *testing.T, server *s3test.Server, c s3.Config, prefix string) watched {
	t.Helper()
	folder, err := s3.New(c, s3.Place{Bucket: s3test.Bucket, Prefix: prefix})
	if err != nil {
		t.Fatal(err)
	}
	return watched{server, NewBucket(folder)}
}

func (w watched) want(t *testing.T, files string, downloads ...string) {
	t.Helper()
	if got := look(t, w.bucket); got != files {
		t.Errorf("got  %s\nwant %s", got, files)
	}
	if got := w.Downloads(); !slices.Equal(slices.Sorted(slices.Values(got)), downloads) {
		t.Errorf("downloaded %q, want %q", got, downloads)
	}
}

func TestABucket(t *testing.T) {
	server := s3test.Start(t)

	t.Run("downloads only what changed", func(t *testing.T) {
		w := watch(t, server, server.Config, "y1/")
		w.want(t, "")
		for key, text := range map[string]string{"y1/a.md": "A", "y1/é + ü/b 1.md": "B", "y1/README.md": "", "y1/x.csv": "", "y10/c.md": "C"} {
			w.Put(t, key, text)
		}
		w.want(t, "a.md=A é + ü/b 1.md=B", "y1/a.md", "y1/é + ü/b 1.md")
		w.Put(t, "y1/a.md", "A")
		w.want(t, "a.md=A é + ü/b 1.md=B")
		w.Put(t, "y1/a.md", "Z")
		w.want(t, "a.md=Z é + ü/b 1.md=B", "y1/a.md")
		w.Delete(t, "y1/é + ü/b 1.md")
		w.Put(t, "y1/huge.md", strings.Repeat("x", 2*exercise.MostBytes))
		w.want(t, "a.md=Z huge.md=most+1", "y1/huge.md")

		w.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			w.WriteHeader(http.StatusServiceUnavailable)
			return true
		})
		w.want(t, "error: list s3://school/y1/: the S3 server answers 503 Service Unavailable")
		w.Intercept(nil)
		w.want(t, "a.md=Z huge.md=most+1")
	})

	t.Run("tries a refused object again, with no keys", func(t *testing.T) {
		w := watch(t, server, s3.Config{URL: server.Config.URL}, "open/")
		w.Put(t, "open/a.md", "A")
		w.Put(t, "open/b.md", "B")
		w.Publish(t, "open/a*")
		w.want(t, "a.md=A b.md!the S3 server refuses access", "open/a.md", "open/b.md")
		w.Publish(t, "open/*")
		w.want(t, "a.md=A b.md=B", "open/b.md")
	})

	t.Run("does not wait for a stalled object", func(t *testing.T) {
		w := watch(t, server, server.Config, "slow/")
		w.Put(t, "slow/a.md", "A")
		w.want(t, "a.md=A", "slow/a.md")
		w.Put(t, "slow/b.md", "B")
		w.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			stalls := strings.HasSuffix(r.URL.Path, "b.md")
			if stalls {
				<-r.Context().Done()
			}
			return stalls
		})
		usual := w.bucket.bounds
		w.bucket.bounds.download = time.Second
		w.want(t, "a.md=A b.md!the S3 server took too long:", "slow/b.md")
		w.bucket.bounds.look, w.bucket.bounds.download = 2*time.Second, time.Hour
		w.want(t, "error: s3://school/slow/ has not all been downloaded yet: context deadline exceeded", "slow/b.md")
		w.Intercept(nil)
		w.bucket.bounds = usual
		w.want(t, "a.md=A b.md=B", "slow/b.md")
	})

	t.Run("drops an object that goes after the listing", func(t *testing.T) {
		w := watch(t, server, server.Config, "gone/")
		w.Put(t, "gone/a.md", "A")
		w.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			if strings.HasSuffix(r.URL.Path, "a.md") {
				server.Delete(t, "gone/a.md")
			}
			return false
		})
		defer w.Intercept(nil)
		w.want(t, "", "gone/a.md")
	})

	t.Run("refuses too much before downloading any", func(t *testing.T) {
		for _, key := range []string{"big/a.md", "big/b.md", "big/c.png"} {
			server.Put(t, key, "12345")
		}
		for _, tighten := range []func(*bounds){func(b *bounds) { b.objects = 2 }, func(b *bounds) { b.files = 1 }, func(b *bounds) { b.bytes = 9 }} {
			w := watch(t, server, server.Config, "big/")
			tighten(&w.bucket.bounds)
			if got := look(t, w.bucket); !strings.Contains(got, "name a smaller folder") || len(w.Downloads()) > 0 {
				t.Errorf("within %+v: %s", w.bucket.bounds, got)
			}
		}
	})
}
