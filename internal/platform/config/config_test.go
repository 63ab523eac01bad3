package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/busy"
)

func load(t *testing.T, sources ...Source) Config {
	t.Helper()
	c, err := Load(sources...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestDefaults(t *testing.T) {
	base := t.TempDir()
	t.Setenv("XDG_DATA_HOME", base)
	c := load(t)
	want := Limits{8000, 2000, 100, 10000, 20, 50, 25, 100, 2000, 500, 1000, 10, 200, busy.Limits{Working: 500, Open: 20000, BodyMB: 256}, Rates{60, 120, 300, 300, 3000, 600}}
	if c.Addr != "127.0.0.1:6366" || c.Data != filepath.Join(base, "meno") || c.Limits != want {
		t.Errorf("got %+v", c)
	}
}

func TestTheFirstSourceWinsEvenWithAnEmptyValue(t *testing.T) {
	c := load(t,
		Source{"MENO_ADDR": ":1"},
		Environment([]string{"MENO_ADDR=:2", "MENO_MODEL=", "MENO_MODEL_KEY=a=b"}),
		Source{"MENO_MODEL": "big", "MENO_MODEL_TIMEOUT": " 90s "})
	if c.Addr != ":1" || c.Model.Model != "" || c.Model.Key != "a=b" || c.Model.ReplyTimeout != 90*time.Second {
		t.Errorf("got %+v", c)
	}
}

func TestLimitsOffKeepsSizes(t *testing.T) {
	c := load(t, Source{"MENO_LIMITS": "off", "MENO_LIMIT_TURNS": "5"})
	if c.Limits.Rates != (Rates{}) || c.Limits.MessageChars != 8000 {
		t.Errorf("got %+v", c.Limits)
	}
}

func TestSitesAreWrittenAsBrowsersSendThem(t *testing.T) {
	c := load(t, Source{"MENO_PUBLIC_URL": "https://Meno.Example.org:443/", "MENO_CORS_ORIGINS": "http://a.test:80, http://b.test:8080/"})
	if c.PublicURL.String() != "https://meno.example.org" || !slices.Equal(c.CORSOrigins, []string{"http://a.test", "http://b.test:8080"}) {
		t.Errorf("got %v and %v", c.PublicURL, c.CORSOrigins)
	}
}

func TestABadValueNamesItsSettingAndNoSecret(t *testing.T) {
	for name, values := range map[string][]string{
		"MENO_ADDR":                {"6366", "localhost:99999", "http://localhost:1"},
		"MENO_DATABASE_URL":        {"mysql://hunter2"},
		"MENO_PUBLIC_URL":          {"example.org", "https://example.org/meno", "ftp://example.org", "https://me:hunter2@example.org"},
		"MENO_CORS_ORIGINS":        {"*", "https://*.example.org", "https://a.test,b.test"},
		"MENO_MODEL_TIMEOUT":       {"30", "-1s"},
		"MENO_LIMITS":              {"maybe"},
		"MENO_LIMIT_MESSAGE_CHARS": {"0", "many", "99999999999999"},
		"MENO_LIMIT_TURNS":         {"-1"},
		"MENO_TOKEN_ISSUER":        {"http://issuer.example.org", "issuer.example.org"},
		"MENO_LOG_LEVEL":           {"loud"},
	} {
		for _, value := range values {
			_, err := Load(Source{name: value})
			if err == nil || !strings.HasPrefix(err.Error(), name+" must") || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s=%s: got %v", name, value, err)
			}
		}
	}
}

func TestFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), ".env")
	read := func(text string) (Source, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return File(path)
	}
	for _, absent := range []string{path, t.TempDir()} {
		if source, err := File(absent); err != nil || len(source) != 0 {
			t.Errorf("no file: got %v, %v", source, err)
		}
	}
	if source, err := read("\uFEFFMENO_MODEL=big\r\n# note\r\nMENO_MODEL_KEY='a$B'\r\n"); err != nil || source["MENO_MODEL"] != "big" || source["MENO_MODEL_KEY"] != "a$B" {
		t.Errorf("got %v, %v", source, err)
	}
	if _, err := read(`MENO_MODEL_KEY="hunter2`); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a broken file: got %v", err)
	}
}

func TestHalfAConfigurationIsRefused(t *testing.T) {
	_, err := Load(Source{"MENO_SMTP_URL": "smtp://me:hunter2@mail.test", "MENO_MAIL_FROM": "meno@mail.test", "MENO_TLS_CERT": "cert.pem"})
	if err == nil || err.Error() != "MENO_SMTP_URL needs MENO_PUBLIC_URL\nMENO_TLS_CERT needs MENO_TLS_KEY" {
		t.Errorf("got %v", err)
	}
	for name, needed := range needs {
		for each := range strings.FieldsSeq(name + " " + needed) {
			if !slices.ContainsFunc(Settings(), func(s Setting) bool { return s.Name == each }) {
				t.Errorf("%s is not a setting", each)
			}
		}
	}
}
