package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"meno/internal/platform/op"
	"meno/internal/platform/s3"
)

// A parser stores a value, or says what it must be, in words that follow the setting's name.
type parser = func(value string) error

func text(to *string) parser {
	return func(value string) error {
		*to = value
		return nil
	}
}

func oneOf(to *string, choices ...string) parser {
	return func(value string) error {
		if *to = strings.ToLower(value); !slices.Contains(choices, *to) {
			return fmt.Errorf("must be one of %s", strings.Join(choices, ", "))
		}
		return nil
	}
}

func atLeast(least int, to *int) parser {
	return between(least, 2_000_000_000, to)
}

func between(least, most int, to *int) parser {
	return func(value string) error {
		n, err := strconv.ParseInt(value, 10, 32)
		if *to = int(n); err != nil || *to < least || *to > most {
			return fmt.Errorf("must be a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func duration(to *time.Duration) parser {
	return func(value string) (err error) {
		if *to, err = time.ParseDuration(value); err != nil || *to <= 0 {
			return errors.New("must be a length of time such as 30s or 2m")
		}
		return nil
	}
}

func level(to *slog.Level) parser {
	return func(value string) error {
		if to.UnmarshalText([]byte(value)) != nil {
			return errors.New("must be one of debug, info, warn, error")
		}
		return nil
	}
}

// folder expands ~, because no shell does that for a .env file.
func folder(to *string) parser {
	return func(value string) error {
		*to = value
		if value == "~" || strings.HasPrefix(value, "~/") {
			home, err := os.UserHomeDir()
			if err != nil {
				return errors.New("must be a full path, as this user has no home folder")
			}
			*to = filepath.Join(home, value[1:])
		}
		return nil
	}
}

func hostAndPort(to *string) parser {
	return func(value string) error {
		*to = value
		_, port, _ := net.SplitHostPort(value)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return errors.New("must be a host and port such as 127.0.0.1:6366")
		}
		return nil
	}
}

func postgresURL(to *string) parser {
	return func(value string) error {
		*to = value
		if !strings.HasPrefix(value, "postgres://") && !strings.HasPrefix(value, "postgresql://") {
			return errors.New("must start with postgres://, or be empty for SQLite")
		}
		return nil
	}
}

func bucket(to *s3.Place) parser {
	return func(value string) (err error) {
		*to, err = s3.ParsePlace(value)
		return err
	}
}

func networks(to *[]netip.Prefix) parser {
	return func(value string) error {
		for word := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
			network, err := netip.ParsePrefix(word)
			if address, addressErr := netip.ParseAddr(word); addressErr == nil {
				network, err = address.Unmap().Prefix(address.Unmap().BitLen())
			}
			if err != nil {
				return errors.New("must be addresses or networks, such as 127.0.0.1,10.0.0.0/8")
			}
			*to = append(*to, network)
		}
		return nil
	}
}

func site(to **url.URL) parser {
	return func(value string) error {
		if *to = parseOrigin(value); *to == nil {
			return errors.New("must be an address with no path, such as https://meno.example.org")
		}
		return nil
	}
}

func origins(to *[]string) parser {
	return func(value string) error {
		for item := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
			origin := parseOrigin(item)
			if origin == nil {
				return errors.New("must list each site in full, such as https://a.example.org,http://localhost:5173")
			}
			*to = append(*to, origin.String())
		}
		return nil
	}
}

// parseOrigin returns a site as a browser writes it in the Origin header, or nil.
func parseOrigin(value string) *url.URL {
	u, err := url.Parse(strings.ToLower(value))
	if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") || u.User != nil ||
		strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil
	}
	usualPort, ok := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	if !ok {
		return nil
	}
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(u.Host, usualPort)}
}

// service takes the address of something that is sent secrets, so plain HTTP is only for this machine.
func service(to *string) parser {
	return func(value string) error {
		*to = value
		if u, err := url.Parse(value); err != nil || u.Host == "" || u.Scheme != "https" && (u.Scheme != "http" || !op.IsLoopbackHost(u.Host)) {
			return errors.New("must be an address that starts with https://")
		}
		return nil
	}
}
