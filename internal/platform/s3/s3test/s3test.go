// Package s3test runs a real MinIO on loopback, behind a proxy that sees what Meno asks of it.
package s3test

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"meno/internal/platform/s3"
)

// Bucket is the one that a server starts with.
const Bucket = "school"

// Server is a MinIO that lasts as long as a test.
type Server struct {
	// Config leads through the proxy, with keys that may do anything.
	Config s3.Config
	direct *minio.Client

	mu        sync.Mutex
	downloads []string
	intercept func(http.ResponseWriter, *http.Request) bool
}

// Start skips the test if MinIO is not installed.
func Start(t *testing.T) *Server {
	t.Helper()
	if _, err := exec.LookPath("minio"); err != nil {
		t.Skip("put minio on the PATH to test S3")
	}
	s := &Server{Config: s3.Config{AccessKey: "meno-access", SecretKey: "hunter2-hunter2"}}
	address := s.launch(t)
	var err error
	s.direct, err = minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(s.Config.AccessKey, s.Config.SecretKey, ""), MaxRetries: 1})
	must(t, err)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if err = s.direct.MakeBucket(t.Context(), Bucket, minio.MakeBucketOptions{}); err == nil || time.Now().After(deadline) {
			break
		}
	}
	must(t, err)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address}) // it keeps Host, which is signed
	forward.ErrorLog = log.New(io.Discard, "", 0)                                          // a caller that is killed is no news
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if intercept := s.note(r); intercept == nil || !intercept(w, r) {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	s.Config.URL = proxy.URL
	return s
}

func (s *Server) launch(t *testing.T) (address string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address = listener.Addr().String()
	must(t, listener.Close())
	server := exec.CommandContext(t.Context(), "minio", "server", "--quiet", "--address", address, t.TempDir())
	server.Env = []string{
		"HOME=" + t.TempDir(), "MINIO_ROOT_USER=" + s.Config.AccessKey, "MINIO_ROOT_PASSWORD=" + s.Config.SecretKey,
		"MINIO_UPDATE=off", "MINIO_CALLHOME_ENABLE=off", "MINIO_BROWSER=off",
	}
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	return address
}

func (s *Server) note(r *http.Request) func(http.ResponseWriter, *http.Request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if key, found := strings.CutPrefix(r.URL.Path, "/"+Bucket+"/"); found && key != "" && r.Method == http.MethodGet {
		s.downloads = append(s.downloads, key)
	}
	return s.intercept
}

// Downloads lists the keys that were asked for since it was last called.
func (s *Server) Downloads() (keys []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	keys, s.downloads = s.downloads, nil
	return keys
}

// Intercept shows each request to a function first, which reports whether it has answered. Nil ends that.
func (s *Server) Intercept(answer func(http.ResponseWriter, *http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = answer
}

// Put stores an object.
func (s *Server) Put(t *testing.T, key, text string) {
	t.Helper()
	_, err := s.direct.PutObject(t.Context(), Bucket, key, strings.NewReader(text), int64(len(text)), minio.PutObjectOptions{})
	must(t, err)
}

// Delete removes an object.
func (s *Server) Delete(t *testing.T, key string) {
	t.Helper()
	must(t, s.direct.RemoveObject(t.Context(), Bucket, key, minio.RemoveObjectOptions{}))
}

// Publish lets anybody list the bucket, and read the keys that fit a pattern such as "public/*".
func (s *Server) Publish(t *testing.T, pattern string) {
	t.Helper()
	must(t, s.direct.SetBucketPolicy(t.Context(), Bucket, fmt.Sprintf(`{"Version": "2012-10-17", "Statement": [
		{"Effect": "Allow", "Principal": "*", "Action": "s3:ListBucket", "Resource": "arn:aws:s3:::%[1]s"},
		{"Effect": "Allow", "Principal": "*", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::%[1]s/%[2]s"}]}`, Bucket, pattern)))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
