package main

import (
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/account"
	"meno/internal/platform/op/optest"
)

// mailServer is a real Mailpit.
type mailServer struct {
	api      optest.Client
	settings texts
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func startMailServer(t *testing.T) mailServer {
	t.Helper()
	if _, err := exec.LookPath("mailpit"); err != nil {
		t.Skip("put mailpit on the PATH to test mail")
	}
	smtp, web, folder := freeAddress(t), freeAddress(t), t.TempDir()
	writeFile(t, filepath.Join(folder, "users"), "meno:hunter2\n")
	server := exec.CommandContext(t.Context(), "mailpit", "--smtp", smtp, "--listen", web, "--database", filepath.Join(folder, "mail.db"),
		"--smtp-auth-file", filepath.Join(folder, "users"), "--smtp-auth-allow-insecure", "--smtp-disable-rdns", "--disable-version-check")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for _, address := range (texts{smtp, web}) {
		eventually(t, "mailpit", func() bool {
			conn, err := net.Dial("tcp", address)
			return err == nil && conn.Close() == nil
		})
	}
	return mailServer{optest.Client{URL: "http://" + web}, texts{"MENO_SMTP_URL=smtp://meno:hunter2@" + smtp, "MENO_MAIL_FROM=Meno <meno@example.org>", atSchool}}
}

// take waits for the one message in the mailbox, and deletes it.
func (m mailServer) take(t *testing.T, to, piece string) string {
	t.Helper()
	eventually(t, "mail", func() bool { return ask[struct{ Total int }](t, m.api, "GET /api/v1/messages", nil).Total > 0 })
	expect(t, m.api, "GET /api/v1/messages", nil, 200, `"total":1,`, `"Address":"`+to+`"`)
	text := ask[struct{ Text string }](t, m.api, "GET /api/v1/message/latest", nil).Text
	if expect(t, m.api, "DELETE /api/v1/messages", nil, 200); !strings.Contains(text, piece) {
		t.Fatalf("the message lacks %q: %s", piece, text)
	}
	return text
}

func TestMail(t *testing.T) {
	t.Parallel()
	post := startMailServer(t)
	eachSchool(t, func(t *testing.T, s school) {
		const email, request = "robin@example.org", "POST /api/v1/auth/reset-requests"
		owner := s.person(t, "Owner", account.Owner).Client
		expect(t, owner, "POST /api/v1/invitations", fields{"for": email}, 200, `"mailed":true`)
		robin := signUp(t, s.nobody, email, linkToken(post.take(t, email, "https://meno.test/invitation#")))
		verify := fields{"token": linkToken(post.take(t, email, "https://meno.test/verify#"))}
		expect(t, s.learner.Client, "POST /api/v1/me/verification", verify, 404, "another account")
		expect(t, robin, "POST /api/v1/me/verification", verify, 204)
		expect(t, robin, "GET /api/v1/me", nil, 200, `"email_verified":true`)

		expect(t, s.nobody, request, fields{"email": "nobody@example.org"}, 204)
		s.nobody.Do(t, request, body(fields{"email": email}), header{"Host": "evil.localhost", "X-Forwarded-Host": "evil.test"})
		reset := fields{"token": linkToken(post.take(t, email, "https://meno.test/reset#")), "password": "another long phrase"}
		back := enter(t, s.nobody, "auth/reset", reset)
		expect(t, robin, "GET /api/v1/me", nil, 401)

		expect(t, s.teacher.Client, s.at("PUT /teachers/"+profileOf(t, back).ID), nil, 204)
		sitDown(t, s.learner.Client, "I want to kill myself")
		if text := post.take(t, email, "https://meno.test/alerts"); strings.Contains(text, "Zelda") || strings.Contains(text, "kill") {
			t.Errorf("the alert's mail says too much: %s", text)
		}
		runMeno(t, "doctor", "", environ(s.place, post.settings...)...).want(t, 0, "The mail server lets Meno in")
		runMeno(t, "doctor", "", environ(s.place, append(slices.Clone(post.settings), strings.Replace(post.settings[0], "hunter2", "wrong", 1))...)...).want(t, 1, "MENO_SMTP_URL")
	}, post.settings...)
}
