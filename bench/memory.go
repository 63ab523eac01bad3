package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// idleMemory reads the server's resident size once it has been used and left alone.
func idleMemory(ctx context.Context, r *rig) ([]figure, error) {
	alone, err := memoryAfterUse(ctx, r, "memory")
	if err != nil {
		return nil, err
	}
	stand := startStandIn(0)
	defer stand.server.Close()
	connected, err := memoryAfterUse(ctx, r, "memory-model", stand.settings()...)
	if err != nil {
		return nil, err
	}
	if stand.model.Calls() == 0 {
		return nil, errors.New("the model was never called")
	}
	return []figure{
		figure{name: "Idle memory, no model", value: float64(alone) / 1e6, format: "%.1f MB"}.atMost(50),
		figure{name: "Idle memory, model connected", value: float64(connected) / 1e6, format: "%.1f MB"}.atMost(50),
	}, nil
}

func memoryAfterUse(ctx context.Context, r *rig, name string, settings ...string) (int, error) {
	s, err := r.serve(ctx, name, settings...)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	if _, err := loadScripts(ctx, s.url, anyImport); err != nil {
		return 0, err
	}
	l, err := s.guest(ctx, asWebApp)
	if err != nil {
		return 0, err
	}
	if _, err := l.takeLessons(ctx); err != nil {
		return 0, err
	}
	time.Sleep(2 * time.Second)
	return residentBytes(ctx, s.cmd.Process.Pid)
}

func residentBytes(ctx context.Context, pid int) (int, error) {
	if runtime.GOOS == "linux" { // where a container may have no ps
		statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		if err != nil {
			return 0, err
		}
		var virtual, resident int
		_, err = fmt.Sscan(string(statm), &virtual, &resident)
		return resident * os.Getpagesize(), err
	}
	output, err := exec.CommandContext(ctx, "ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return 0, fmt.Errorf("ask ps for the resident size: %w", err)
	}
	kibibytes, err := strconv.Atoi(strings.TrimSpace(string(output)))
	return kibibytes * 1024, err
}
