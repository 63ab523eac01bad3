package s3_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"meno/internal/platform/s3"
	"meno/internal/platform/s3/s3test"
)

func TestPlaces(t *testing.T) {
	for address, want := range map[string]string{
		"s3://school": "s3://school/", "s3://school/": "s3://school/", "s3://school/year 1/python": "s3://school/year 1/python/",
		"school/python": "", "https://school/python": "", "s3://": "", "s3://key:secret@school": "",
	} {
		if place, err := s3.ParsePlace(address); (err != nil) != (want == "") || err == nil && place.String() != want {
			t.Errorf("%s is %v, %v", address, place, err)
		}
	}
}

func TestABadAddressIsRefusedUnquoted(t *testing.T) {
	for _, address := range []string{"", "localhost:9000", "ftp://localhost", "http://key:hunter2@localhost", "http://localhost/school", "http://"} {
		if _, err := s3.New(s3.Config{URL: address}, s3.Place{}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func open(t *testing.T, c s3.Config, bucket string) *s3.Folder {
	t.Helper()
	folder, err := s3.New(c, s3.Place{Bucket: bucket})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func listError(ctx context.Context, folder *s3.Folder) error {
	for _, err := range folder.List(ctx) {
		if err != nil {
			return err
		}
	}
	return nil
}

func TestFailuresAreExplainedWithoutKeys(t *testing.T) {
	server := s3test.Start(t)
	good := server.Config
	// Keys that other tools would pick up must not turn an anonymous caller into this one.
	for _, pair := range [][2]string{{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}, {"MINIO_ROOT_USER", "MINIO_ROOT_PASSWORD"}} {
		t.Setenv(pair[0], good.AccessKey)
		t.Setenv(pair[1], good.SecretKey)
	}
	at := func(handler http.HandlerFunc) s3.Config {
		other := httptest.NewServer(handler)
		if t.Cleanup(other.Close); handler == nil {
			other.Close()
		}
		return s3.Config{URL: other.URL, AccessKey: good.AccessKey, SecretKey: good.SecretKey}
	}
	for want, folder := range map[string]*s3.Folder{
		"refuses access":             open(t, s3.Config{URL: good.URL}, s3test.Bucket),
		"know MENO_S3_ACCESS_KEY":    open(t, s3.Config{URL: good.URL, AccessKey: "meno-access-2", SecretKey: good.SecretKey}, s3test.Bucket),
		"refuses MENO_S3_SECRET_KEY": open(t, s3.Config{URL: good.URL, AccessKey: good.AccessKey, SecretKey: "hunter2-wrong"}, s3test.Bucket),
		"no such bucket":             open(t, good, "another"),
		"cannot be reached":          open(t, at(nil), s3test.Bucket),
		"is not S3's":                open(t, at(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Welcome!") }), s3test.Bucket),
		"answers 502 Bad Gateway": open(t, at(func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.Header.Get("Authorization"), http.StatusBadGateway)
		}), s3test.Bucket),
	} {
		got := fmt.Sprint(listError(t.Context(), folder))
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") || strings.Contains(got, good.AccessKey) {
			t.Errorf("want %q and no key, got: %s", want, got)
		}
	}

	folder := open(t, good, s3test.Bucket)
	if _, _, err := folder.Read(t.Context(), "absent", 10); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent object: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := listError(ended, folder); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled listing passes for an empty bucket: %v", err)
	}
}
