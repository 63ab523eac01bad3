package main

import (
	"context"
	"fmt"
	"strings"

	"meno/internal/peer/exercise"
	"meno/internal/peer/source"
	"meno/internal/platform/config"
	"meno/internal/platform/llm"
)

// checkExercises reads the owner's folder and bucket, as the server would.
func checkExercises(ctx context.Context, cfg config.Config) (findings []llm.Finding) {
	sources, err := exerciseSources(cfg)
	if err != nil {
		return []llm.Finding{finding("exercise bucket", err, "", "")}
	}
	if folder := sources["folder"]; folder != nil {
		findings = append(findings, checkSource(ctx, folder, "exercise folder", cfg.Exercises.Folder, "Set MENO_EXERCISES to a folder that you can read."))
	}
	if bucket := sources["bucket"]; bucket != nil {
		findings = append(findings, checkSource(ctx, bucket, "exercise bucket", cfg.Exercises.Bucket.String(), "Check MENO_EXERCISES_BUCKET and the MENO_S3 settings."))
	}
	return findings
}

func checkSource(ctx context.Context, from source.Source, part, place, fix string) llm.Finding {
	files, err := from.Files(ctx)
	if err != nil {
		return finding(part, err, "", fix)
	}
	var bad []string
	for _, file := range files {
		if file.Err == nil {
			_, file.Err = exercise.Read(file.Data)
		}
		if file.Err != nil {
			first, _, _ := strings.Cut(file.Err.Error(), "\n")
			bad = append(bad, file.Path+": "+first)
		}
	}
	if len(bad) > 0 {
		err = fmt.Errorf("%d of %d files in %s cannot be used. The first is %s", len(bad), len(files), place, bad[0])
	}
	return finding(part, err, fmt.Sprintf("%s can be read. Exercises: %d.", place, len(files)), "The rest are served. “meno exercise check” lists every fault.")
}
