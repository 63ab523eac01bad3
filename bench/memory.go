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
	figures := []figure{
		megabytes("Idle memory, no model", alone.resident).atMost(50),
		megabytes("Idle memory, model connected", connected.resident).atMost(50),
	}
	if connected.mapped > 0 {
		figures = append(figures,
			megabytes("Of that, the binary's and the system's files", connected.mapped),
			megabytes("Of that, the process's own", connected.resident-connected.mapped))
	}
	return figures, nil
}

// footprint is a process's memory in bytes. Only Linux says how much of it is mapped from files.
type footprint struct{ resident, mapped int }

func megabytes(name string, bytes int) figure {
	return figure{name: name, value: float64(bytes) / 1e6, format: "%.1f MB"}
}

func memoryAfterUse(ctx context.Context, r *rig, name string, settings ...string) (footprint, error) {
	s, err := r.serve(ctx, name, settings...)
	if err != nil {
		return footprint{}, err
	}
	defer s.stop()
	if _, _, err := weighScripts(ctx, s.URL, solveScript); err != nil {
		return footprint{}, err
	}
	l, err := s.guest(ctx, asWebApp)
	if err != nil {
		return footprint{}, err
	}
	if _, err := l.takeLessons(ctx); err != nil {
		return footprint{}, err
	}
	time.Sleep(2 * time.Second)
	return footprintOf(ctx, s.Process().Pid)
}

func footprintOf(ctx context.Context, pid int) (footprint, error) {
	if runtime.GOOS == "linux" { // where a container may have no ps
		statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		if err != nil {
			return footprint{}, err
		}
		var virtual, resident, mapped int
		_, err = fmt.Sscan(string(statm), &virtual, &resident, &mapped)
		return footprint{resident * os.Getpagesize(), mapped * os.Getpagesize()}, err
	}
	output, err := exec.CommandContext(ctx, "ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return footprint{}, fmt.Errorf("ask ps for the resident size: %w", err)
	}
	kibibytes, err := strconv.Atoi(strings.TrimSpace(string(output)))
	return footprint{resident: kibibytes * 1024}, err
}
