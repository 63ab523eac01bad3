//go:build limits

package limits

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
)

var (
	examples = flag.String("examples", "10", "random requests for each operation and caller")
	phases   = flag.String("phases", "coverage,fuzzing", "the phases of Schemathesis to run")
)

var leftOut = []string{
	// These call an address from the input, or a service outside. An address that was made up must never be contacted.
	"connect_model", "test_model", "list_models", "install_python",
	"send_phone_code", "request_reset", "resend_verification", "start_provider_sign_in", "finish_provider_sign_in",
	// These end the token or the account, after which every answer would be 401.
	"sign_out", "delete_my_account", "set_login",
	// Schemathesis crashes on a response of several YAML documents.
	"export_peer_logs",
}

// TestNoServerError runs on PostgreSQL if MENO_TEST_DATABASE_URL is set, since that is the stricter about what it stores.
func TestNoServerError(t *testing.T) {
	settings := []string{"MENO_LIMITS=off"}
	if os.Getenv("MENO_TEST_DATABASE_URL") != "" {
		settings = append(settings, "MENO_DATABASE_URL="+dbtest.Postgres(t).URL)
	}
	s := serve(t, build(t), t.TempDir(), settings...)
	nobody := caller{T: t, Client: optest.Client{URL: s.URL}}
	learner, owner := enrol(nobody, s.Invitation)

	// Signing in may retire the token that came with it, and deleting goes last so that the rest find their records.
	const doors = "^/api/v1/auth/"
	for _, pass := range []struct {
		name   string
		member member
		choice []string
	}{
		{"nobody", member{caller: nobody}, []string{"--include-path-regex", doors}},
		{"learner", learner, []string{"--exclude-path-regex", doors, "--exclude-method", "DELETE"}},
		{"owner", owner, []string{"--exclude-path-regex", doors, "--exclude-method", "DELETE"}},
		{"learner deleting", learner, []string{"--include-method", "DELETE"}},
		{"owner deleting", owner, []string{"--include-method", "DELETE"}},
	} {
		t.Run(pass.name, func(t *testing.T) {
			c := pass.member
			c.T = t
			schemathesis(c, pass.choice)
			if c.Token != "" && c.do("GET /me", nil).Status != http.StatusOK {
				t.Error("an operation ended the token, so those after it were not reached")
			}
		})
	}
}

func schemathesis(c member, choice []string) {
	document := optest.Decode[description](c.T, c.Do(c.T, "GET /openapi.json", "", nil))
	refuseAddresses(c.T, document)
	document.supply(c.ids)
	file := filepath.Join(c.TempDir(), "openapi.json")
	if err := os.WriteFile(file, must(json.Marshal(document)), 0o600); err != nil {
		c.Fatal(err)
	}
	args := append([]string{
		"run", file, "--url", c.URL, "--checks", "not_a_server_error", "--phases", *phases, "--max-examples", *examples,
		"--max-redirects", "0", "--request-timeout", "60", "--no-shrink", "--suppress-health-check", "all", "--generation-database", "none",
		"--generation-with-security-parameters", "false", "--no-color",
	}, choice...)
	for _, name := range leftOut {
		args = append(args, "--exclude-operation-id", name)
	}
	if c.Token != "" {
		args = append(args, "--header", "Authorization: Bearer "+c.Token)
	}
	cmd := exec.CommandContext(c.Context(), must(filepath.Abs("../bin/schemathesis/bin/schemathesis")), args...)
	var complaints strings.Builder
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.TempDir(), []string{"PYTHONUTF8=1"}, c.Output(), &complaints
	// If its worker crashes, it skips the operations that are left and calls the phase a pass.
	if err := cmd.Run(); err != nil || strings.Contains(complaints.String(), "Traceback") {
		c.Errorf("Schemathesis: %v\n%s", err, &complaints)
	}
}

// refuseAddresses stops the run if an operation that seems to take an address has not been left out.
func refuseAddresses(t *testing.T, document description) {
	address := regexp.MustCompile(`(^|_)(url|uri|host|issuer|endpoint|webhook|mirror)s?$`)
	document.eachInput(func(operation, _, name string, _ fields) {
		if address.MatchString(strings.ToLower(name)) && !slices.Contains(leftOut, operation) {
			t.Fatalf("%s takes %q: add it to leftOut", operation, name)
		}
	})
}
