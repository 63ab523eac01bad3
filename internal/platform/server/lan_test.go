package server

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTheLikeliestAddressComesFirst(t *testing.T) {
	var all []lanAddress
	for _, pair := range []string{"lo 127.0.0.1", "docker0 172.17.0.1", "eth1 169.254.3.4", "eth0 203.0.113.9", "wlan0 fd00::1", "wlan0 192.168.1.20"} {
		device, ip, _ := strings.Cut(pair, " ")
		all = append(all, lanAddress{device, net.ParseIP(ip)})
	}
	if got := fmt.Sprint(likeliest(all)); got != "[192.168.1.20 203.0.113.9 172.17.0.1]" {
		t.Errorf("got %s", got)
	}
}

func TestACertificateIsKeptWhileItServes(t *testing.T) {
	file, now := filepath.Join(t.TempDir(), "https.pem"), time.Now()
	sign := func(at time.Time, hosts ...string) string {
		if err := SelfSign(file, hosts, at); err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(file)
		return string(text)
	}
	first := sign(now, "localhost", "192.168.1.20")
	if sign(now.AddDate(0, 6, 0), "localhost") != first {
		t.Error("a good certificate was replaced")
	}
	moved := sign(now, "localhost", "192.168.1.21")
	if moved == first || sign(now.AddDate(1, 0, 10), "localhost") == moved {
		t.Error("a certificate for another address, or one about to expire, was kept")
	}
}
