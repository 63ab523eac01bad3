package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"sync"
	"time"
)

// WithTLS serves HTTPS on a listener. The files are read again when the certificate's changes, so
// that a renewal needs no restart.
func WithTLS(listener net.Listener, certFile, keyFile string) (net.Listener, error) {
	files := &certificateFiles{cert: certFile, key: keyFile}
	if _, err := files.current(nil); err != nil {
		return nil, fmt.Errorf("read the certificate and its key: %w", err)
	}
	return tls.NewListener(listener, &tls.Config{GetCertificate: files.current, NextProtos: []string{"h2", "http/1.1"}}), nil
}

type certificateFiles struct {
	cert, key string

	mu      sync.Mutex
	loaded  *tls.Certificate
	changed time.Time
}

// current keeps the last good pair while a renewal is half written.
func (f *certificateFiles) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	info, err := os.Stat(f.cert)
	if err == nil && !info.ModTime().Equal(f.changed) {
		var pair tls.Certificate
		if pair, err = tls.LoadX509KeyPair(f.cert, f.key); err == nil {
			f.loaded, f.changed = &pair, info.ModTime()
		}
	}
	if f.loaded == nil {
		return nil, err
	}
	return f.loaded, nil
}

// Apple's devices refuse a certificate that lasts much longer.
const selfSignedLifetime = 397 * 24 * time.Hour

// SelfSign makes sure that a file holds a key and a certificate for the hosts. One that still serves is
// kept, because each device must accept a new one.
func SelfSign(file string, hosts []string, now time.Time) error {
	if old, err := tls.LoadX509KeyPair(file, file); err == nil && now.AddDate(0, 1, 0).Before(old.Leaf.NotAfter) &&
		!slices.ContainsFunc(hosts, func(host string) bool { return old.Leaf.VerifyHostname(host) != nil }) {
		return nil
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Meno"}, NotBefore: now.Add(-24 * time.Hour), NotAfter: now.Add(selfSignedLifetime - 24*time.Hour),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return fmt.Errorf("make a key: %w", err)
	}
	certificate, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	secret, keyErr := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(signErr, keyErr); err != nil {
		return fmt.Errorf("make a certificate: %w", err)
	}
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...)
	if err := os.WriteFile(file, both, 0o600); err != nil {
		return fmt.Errorf("keep the certificate: %w", err)
	}
	return nil
}
