package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// startUp times meno from its launch to its first answer.
func startUp(ctx context.Context, r *rig) ([]figure, error) {
	const starts = 11
	fresh, existing := make(timings, starts), make(timings, starts)
	for i := range starts {
		name := fmt.Sprint("startup-", i)
		for _, took := range []timings{fresh, existing} {
			var err error
			if took[i], err = timeStart(ctx, r, name); err != nil {
				return nil, err
			}
		}
	}
	return []figure{
		milliseconds("Start-up, new data folder: p50", fresh.percentile(50)).atMost(300),
		milliseconds("Start-up, existing data folder: p50", existing.percentile(50)).atMost(300),
	}, nil
}

// timeStart leaves some lessons in the data folder, for the next start to find.
func timeStart(ctx context.Context, r *rig, name string) (time.Duration, error) {
	began := time.Now()
	s, err := r.serve(ctx, name)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	if _, err := send(ctx, http.MethodGet, s.URL+"/healthz", nil, nil); err != nil {
		return 0, err
	}
	took := time.Since(began)
	l, err := s.guest(ctx, asWebApp)
	if err == nil {
		_, err = l.takeLessons(ctx)
	}
	return took, err
}
