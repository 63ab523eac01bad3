package main

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// engineTurns times turns with no model, and the disk sync that each must wait for.
func engineTurns(ctx context.Context, r *rig) ([]figure, error) {
	s, err := r.serve(ctx, "turn")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	var figures []figure
	for _, m := range []manner{plainJSON, asWebApp} {
		took, err := timeLessons(ctx, s, m)
		if err != nil {
			return nil, err
		}
		name := "Turn with no model, " + string(m)
		figures = append(figures,
			milliseconds(name+": p50", took.percentile(50)).atMost(3),
			milliseconds(name+": p99", took.percentile(99)))
	}
	syncs, err := timeSyncs(r.folder)
	if err != nil {
		return nil, err
	}
	return append(figures, milliseconds("The disk alone, 4 kB written and synced: p50", syncs.percentile(50))), nil
}

func timeLessons(ctx context.Context, s *server, m manner) (timings, error) {
	const guests = 100
	var all timings
	for range guests {
		l, err := s.guest(ctx, m)
		if err != nil {
			return nil, err
		}
		took, err := l.takeLessons(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, took...)
	}
	return all, nil
}

func timeSyncs(folder string) (timings, error) {
	file, err := os.Create(filepath.Join(folder, "sync"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	took, page := make(timings, 200), make([]byte, 4096)
	for i := range took {
		began := time.Now()
		if _, err := file.WriteAt(page, 0); err != nil {
			return nil, err
		}
		if err := file.Sync(); err != nil {
			return nil, err
		}
		took[i] = time.Since(began)
	}
	return took, nil
}
