// Package config owns the settings: one table of them, read from flags, the environment and .env.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/joho/godotenv"

	"meno/internal/platform/busy"
	"meno/internal/platform/llm"
	"meno/internal/platform/mail"
	"meno/internal/platform/s3"
)

// Config holds the value of every setting. [Settings] says what each one means.
type Config struct {
	Addr         string
	Data         string // empty only if this user has no home folder
	DatabaseURL  string
	PublicURL    *url.URL // nil if not set
	CORSOrigins  []string
	MetricsToken string
	// Token is whom meno mcp acts as.
	Token        string
	LogLevel     slog.Level
	LogFormat    string
	Model        llm.Config
	Voice        string
	HTTPS        HTTPS
	SignIn       SignIn
	Mail         mail.Config
	RoomPatience time.Duration
	PythonMirror string
	// ClockAhead moves Meno's clock, and AutoGraph lets the model look for concepts unasked.
	ClockAhead time.Duration
	AutoGraph  bool
	Safety     Safety
	Limits     Limits
	Exercises  Exercises
	S3         s3.Config
	// FilesBucket takes the place of the data folder's files, if it is set.
	FilesBucket    s3.Place
	TrustedProxies []netip.Prefix
}

// Exercises is where the owner keeps exercises for Teach. Each is off while it is empty.
type Exercises struct {
	Folder string
	Bucket s3.Place
}

// HTTPS is how Meno serves TLS itself. With no files it signs a certificate of its own.
type HTTPS struct {
	On        bool
	Cert, Key string
}

// SignIn holds the ways to sign in that need an outside service. Each is off while it is empty.
type SignIn struct {
	Google, Microsoft, Apple, OIDC Provider
	// The Apple fields make its client secret.
	AppleTeam, AppleKeyID, AppleKeyFile string
	OIDCName                            string
	// TokenIssuer's ID tokens are taken as bearer tokens.
	TokenIssuer, TokenAudience string
	Phone                      Phone
}

// Provider is Meno's registration with an OpenID Connect provider.
type Provider struct{ Issuer, ClientID, ClientSecret string }

// Phone is who sends one-time codes: Twilio, or a webhook.
type Phone struct {
	TwilioURL, TwilioAccount, TwilioToken, TwilioFrom string
	WebhookURL, WebhookToken                          string
}

// Safety is what a learner in trouble is told, and who else screens their words.
type Safety struct {
	Helpline        string
	ModerationModel string
	ModerationURL   string
	ModerationKey   string
}

// Limits are the sizes, rates and daily caps.
type Limits struct {
	MessageChars     int
	ExpressionChars  int
	ExpressionDepth  int
	ExpressionDigits int
	PhotoMB          int
	PhotoMegapixels  int
	AudioMB          int
	DocumentMB       int
	DocumentPages    int
	UnpackedMB       int
	LibraryMB        int
	Guesses          int
	TextsPerDay      int
	Load             busy.Limits
	Rates
}

// Rates are the limits that MENO_LIMITS=off lifts. Zero means no limit.
type Rates struct {
	TurnsPerMinute    int
	GuestsPerHour     int
	LearnerCalls      int
	RemoteGuestsCalls int
	InstallCalls      int
	MarksPerMinute    int
}

// Source is one place that settings come from, by their MENO_ names.
type Source map[string]string

// Load reads each setting from the first source that has it. An empty value means the default.
// The error names every setting that is wrong.
func Load(sources ...Source) (Config, error) {
	var (
		loading values
		errs    []error
	)
	for _, s := range table(&loading) {
		value := s.from(sources)
		if value == "" {
			continue
		}
		if err := s.parse(value); err != nil {
			errs = append(errs, s.fault(value, err))
		}
	}
	if loading.limits == "off" {
		loading.Limits.Rates = Rates{}
	}
	loading.AutoGraph = loading.autoGraph == "on"
	loading.HTTPS.On = loading.https == "on" || loading.HTTPS.Cert != ""
	if loading.Data == "" {
		loading.Data = defaultFolder()
	}
	return loading.Config, errors.Join(append(errs, missing(sources)...)...)
}

// values is a Config while it is loading.
type values struct {
	Config
	limits, https, autoGraph string
}

func (s Setting) from(sources []Source) string {
	for _, source := range sources {
		if value, ok := source[s.Name]; ok {
			if value = strings.TrimSpace(value); value != "" {
				return value
			}
			break
		}
	}
	return s.Default
}

func (s Setting) fault(value string, err error) error {
	// Any address might have a password in it.
	if s.Secret || strings.Contains(value, "@") {
		return fmt.Errorf("%s %w", s.Name, err)
	}
	return fmt.Errorf("%s %w, not %q", s.Name, err, value)
}

// Environment is the source for a list such as [os.Environ] returns.
func Environment(pairs []string) Source {
	source := Source{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		source[name] = value
	}
	return source
}

// File is the source for a .env file, which need not exist.
func File(path string) (Source, error) {
	text, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		// A folder called .env is somebody's Python environment.
		if info, statErr := os.Stat(path); errors.Is(err, fs.ErrNotExist) || statErr == nil && info.IsDir() {
			return Source{}, nil
		}
		return nil, fmt.Errorf("read settings: %w", err)
	}
	source, err := godotenv.Unmarshal(strings.TrimPrefix(string(text), "\uFEFF")) // Notepad's mark
	if err != nil {
		// The parser's error quotes the rest of the file, keys included.
		return nil, fmt.Errorf("%s cannot be read: each line must be NAME=value or a # comment, with any quotes closed", path)
	}
	return source, nil
}

// defaultFolder is where this system keeps a user's application data.
func defaultFolder() string {
	home, err := os.UserHomeDir()
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(xdg):
		return filepath.Join(xdg, "meno")
	case err != nil:
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "meno")
	case runtime.GOOS == "windows":
		return filepath.Join(home, "AppData", "Local", "meno")
	}
	return filepath.Join(home, ".local", "share", "meno")
}
