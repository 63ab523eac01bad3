package config

import (
	"strings"
	"testing"
)

func FuzzLoad(f *testing.F) {
	settings := Settings()
	for _, seed := range []string{"127.0.0.1:80", "https://a.example, http://b.example:1", "postgres://u:p@h/d", "s3://a/b", "10.0.0.0/8,::1", "2m", "on", "-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		source := Source{}
		for _, s := range settings {
			if source[s.Name] = value; s.Secret {
				source[s.Name] += "/hush" + value
			}
		}
		if _, err := Load(source); err != nil && !strings.Contains(value, "hush") && strings.Contains(err.Error(), "hush") {
			t.Errorf("a secret is printed: %v", err)
		}
	})
}
