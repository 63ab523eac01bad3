package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"meno/internal/classroom/sample"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/qr"
	"meno/internal/platform/server"
)

// addresses are where a running Meno is found.
type addresses struct {
	// local is for this machine, and site for links and cards.
	local, site string
	// lan is for other devices, the likeliest first.
	lan []string
}

// listen opens the port: to the whole network with lan, and behind TLS if that is on.
func listen(ctx context.Context, cfg config.Config, lan bool) (_ net.Listener, at addresses, err error) {
	host, port, _ := net.SplitHostPort(cfg.Addr)
	if lan && op.IsLoopbackHost(host) {
		host = ""
	}
	listener, err := server.Listen(ctx, net.JoinHostPort(host, port))
	if err != nil {
		return nil, at, err
	}
	bound := listener.Addr().(*net.TCPAddr)
	ips := []net.IP{bound.IP}
	if bound.IP.IsUnspecified() {
		ips, _ = server.LANAddresses() // with none, the greeting says so
	}
	hosts := []string{"localhost", "127.0.0.1"}
	for _, ip := range ips {
		hosts, at.lan = append(hosts, ip.String()), append(at.lan, server.URL(&net.TCPAddr{IP: ip, Port: bound.Port}, cfg.HTTPS.On))
	}
	at.local = server.URL(bound, cfg.HTTPS.On)
	switch at.site = at.local; {
	case cfg.PublicURL != nil:
		at.site, hosts = cfg.PublicURL.String(), append(hosts, cfg.PublicURL.Hostname())
	case len(at.lan) > 0:
		at.site = at.lan[0]
	}
	secured, err := secure(listener, cfg, hosts)
	if err != nil {
		return nil, at, errors.Join(fmt.Errorf("HTTPS: %w", err), listener.Close())
	}
	return secured, at, nil
}

func secure(listener net.Listener, cfg config.Config, hosts []string) (net.Listener, error) {
	switch {
	case !cfg.HTTPS.On:
		return listener, nil
	case cfg.HTTPS.Cert != "":
		return server.WithTLS(listener, cfg.HTTPS.Cert, cfg.HTTPS.Key)
	case cfg.Data == "":
		return nil, errNoFolder
	}
	file := filepath.Join(cfg.Data, "https.pem")
	if err := cmp.Or(db.PrepareFolder(cfg.Data), server.SelfSign(file, hosts, time.Now())); err != nil {
		return nil, err
	}
	return server.WithTLS(listener, file, file)
}

// configuredSite is where links lead when a command that is not the server makes them.
func configuredSite(cfg config.Config) string {
	if cfg.PublicURL != nil {
		return cfg.PublicURL.String()
	}
	host, port, _ := net.SplitHostPort(cfg.Addr)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return (&url.URL{Scheme: map[bool]string{false: "http", true: "https"}[cfg.HTTPS.On], Host: net.JoinHostPort(host, port)}).String()
}

// greeting is all that serving prints. Scripts read its first line.
func (s serveCommand) greeting(at addresses, ownerLink string, terminal bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Meno is ready at %s\n", at.local)
	switch {
	case s.LAN && at.site == at.local && op.IsLoopbackHost(strings.SplitN(at.local, "//", 2)[1]):
		text.WriteString("\nThis machine is on no network, so no other device can reach it. Connect it, and start Meno again.\n")
	case s.LAN:
		code, _ := qr.Blocks(at.site, terminal) // an address is never too long for one
		fmt.Fprintf(&text, "\nOn other devices, open %s or scan this:\n\n%s", at.site, code)
		if others := slices.DeleteFunc(slices.Clone(at.lan), func(a string) bool { return a == at.site }); len(others) > 0 {
			fmt.Fprintf(&text, "\nIf that does not open, try %s, and set MENO_PUBLIC_URL to the one that does.\n", strings.Join(others, " or "))
		}
	}
	if ownerLink != "" {
		fmt.Fprintf(&text, "\nThis Meno has no owner yet. To become its owner, and set up a class, a family or a model, open this link. It works once.\n")
		// What a guest has done here is tied to the address that they used.
		if local := at.local + strings.TrimPrefix(ownerLink, at.site); local != ownerLink {
			fmt.Fprintf(&text, "On this machine: %s\nFrom any other:  ", local)
		}
		fmt.Fprintln(&text, ownerLink)
	}
	if s.Demo {
		fmt.Fprintf(&text, "\nThe owner will find “%s” under Classes. Its learners are scripts.\n", sample.Name)
	}
	return text.String()
}
