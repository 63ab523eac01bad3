// Package child starts meno as a server in a process of its own, for whatever measures it from outside.
package child

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Server is a meno that is ready.
type Server struct {
	URL string
	// Invitation makes the owner, if there is none yet.
	Invitation string
	cmd        *exec.Cmd
}

// Start runs a command that serves, with its log in a file, and waits for its greeting.
func Start(cmd *exec.Cmd, logFile string) (*Server, error) {
	log, err := os.Create(logFile) //nolint:gosec // the caller's scratch folder
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stderr = log
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the server: %w", err)
	}
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	greeting := make([]byte, 4096)
	length, _ := out.Read(greeting) // it is one write
	line, rest, _ := strings.Cut(string(greeting[:length]), "\n")

	s := &Server{cmd: cmd}
	_, rest, _ = strings.Cut(rest, "#")
	s.Invitation, _, _ = strings.Cut(rest, "\n")
	var ready bool
	if s.URL, ready = strings.CutPrefix(strings.TrimSpace(line), "Meno is ready at "); !ready {
		s.Kill()
		said, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("the server did not start: %s%s", line, said)
	}
	return s, nil
}

// Process is for looking at what it uses.
func (s *Server) Process() *os.Process { return s.cmd.Process }

// Kill ends it at once.
func (s *Server) Kill() {
	_ = s.cmd.Process.Kill() // it may have ended already
	_ = s.cmd.Wait()
}

// Stop lets it finish, for as long as patience lasts.
func (s *Server) Stop(patience time.Duration) {
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		patience = 0
	}
	defer time.AfterFunc(patience, func() { _ = s.cmd.Process.Kill() }).Stop()
	_ = s.cmd.Wait()
}
