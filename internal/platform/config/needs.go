package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// needs lists, for each setting, those without which it cannot work.
var needs = map[string]string{ //nolint:gosec // names, not values
	"MENO_TLS_CERT":            "MENO_TLS_KEY",
	"MENO_TLS_KEY":             "MENO_TLS_CERT",
	"MENO_SMTP_URL":            "MENO_MAIL_FROM MENO_PUBLIC_URL",
	"MENO_GOOGLE_CLIENT_ID":    "MENO_GOOGLE_CLIENT_SECRET MENO_PUBLIC_URL",
	"MENO_MICROSOFT_CLIENT_ID": "MENO_MICROSOFT_CLIENT_SECRET MENO_PUBLIC_URL",
	"MENO_APPLE_CLIENT_ID":     "MENO_APPLE_TEAM_ID MENO_APPLE_KEY_ID MENO_APPLE_KEY_FILE MENO_PUBLIC_URL",
	"MENO_OIDC_ISSUER":         "MENO_OIDC_CLIENT_ID MENO_PUBLIC_URL",
	"MENO_OIDC_CLIENT_ID":      "MENO_OIDC_ISSUER",
	"MENO_TOKEN_ISSUER":        "MENO_TOKEN_AUDIENCE",
	"MENO_TWILIO_ACCOUNT_SID":  "MENO_TWILIO_AUTH_TOKEN MENO_TWILIO_FROM",
	"MENO_EXERCISES_BUCKET":    "MENO_S3_URL",
	"MENO_FILES_BUCKET":        "MENO_S3_URL MENO_S3_ACCESS_KEY",
	"MENO_S3_ACCESS_KEY":       "MENO_S3_SECRET_KEY",
	"MENO_S3_SECRET_KEY":       "MENO_S3_ACCESS_KEY",
}

// missing names each setting that another one needs.
func missing(sources []Source) (errs []error) {
	given := func(name string) bool { return Setting{Name: name}.from(sources) != "" }
	for _, name := range slices.Sorted(maps.Keys(needs)) {
		if absent := slices.DeleteFunc(strings.Fields(needs[name]), given); given(name) && len(absent) > 0 {
			errs = append(errs, fmt.Errorf("%s needs %s", name, strings.Join(absent, " and ")))
		}
	}
	return errs
}
