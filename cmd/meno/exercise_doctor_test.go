package main

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/platform/config"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/s3/s3test"
)

const doublingExercise = "---\ntitle: Doubling\n---\n## Task\nDouble a number.\n## Evaluation\n```python\ntest_cases = [[\"3\"], [\"10\"]]\n```\n" +
	"## Suggested Answer\n```python\nprint(int(input()) * 2)\n```\n## Agent Input\n```python\nprint(input() * 2)\n```\n"

func TestExerciseSourcesAreMadeWithoutLookingAtThem(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the S3 server was called") }))
	defer server.Close()
	for want, settings := range map[int]config.Source{
		0: {"MENO_S3_URL": server.URL},
		2: {"MENO_S3_URL": server.URL, "MENO_EXERCISES_BUCKET": "s3://school", "MENO_EXERCISES": filepath.Join(t.TempDir(), "absent")},
	} {
		cfg, err := config.Load(settings)
		if err != nil {
			t.Fatal(err)
		}
		if sources, err := exerciseSources(cfg); err != nil || len(sources) != want || want > 0 && (sources["folder"] == nil || sources["bucket"] == nil) {
			t.Errorf("%v gives %v, %v", settings, sources, err)
		}
	}
}

func TestDoctorReadsTheExerciseFolder(t *testing.T) {
	place, folder := dbtest.Place{Folder: t.TempDir()}, t.TempDir()
	doctor := func(settings ...string) outcome { return runMeno(t, "doctor", "", environ(place, settings...)...) }
	writeFile(t, filepath.Join(folder, "good.md"), doublingExercise)
	doctor("MENO_EXERCISES="+folder).want(t, 0, "exercise folder", "Exercises: 1.")
	writeFile(t, filepath.Join(folder, "bad.md"), "Notes")
	doctor("MENO_EXERCISES="+folder).want(t, 1, "1 of 2 files", "bad.md: Line 1:")
	doctor("MENO_EXERCISES="+filepath.Join(folder, "absent")).want(t, 1, "Set MENO_EXERCISES")
	doctor("MENO_EXERCISES_BUCKET=school", "MENO_S3_SECRET_KEY=x").want(t, 1, "must look like s3://", "needs MENO_S3_URL", "needs MENO_S3_ACCESS_KEY")
}

func TestDoctorReadsTheExerciseBucket(t *testing.T) {
	server := s3test.Start(t)
	server.Put(t, "python/doubling.md", doublingExercise)
	doctor := func(secret string) outcome {
		return runMeno(t, "doctor", "", environ(dbtest.Place{Folder: t.TempDir()}, "MENO_EXERCISES_BUCKET=s3://school/python",
			"MENO_S3_URL="+server.Config.URL, "MENO_S3_ACCESS_KEY="+server.Config.AccessKey, "MENO_S3_SECRET_KEY="+secret)...)
	}
	doctor(server.Config.SecretKey).want(t, 0, "s3://school/python/ can be read. Exercises: 1.")
	refused := doctor("wrong-hunter2")
	if refused.want(t, 1, "refuses MENO_S3_SECRET_KEY"); strings.Contains(refused.out+refused.err, "hunter2") {
		t.Errorf("a secret was printed: %s", refused.out)
	}
}

func TestDoctorWritesToTheFilesBucket(t *testing.T) {
	server := s3test.Start(t)
	doctor := func(bucket string) outcome {
		return runMeno(t, "doctor", "", environ(dbtest.Place{Folder: t.TempDir()}, "MENO_FILES_BUCKET="+bucket,
			"MENO_S3_URL="+server.Config.URL, "MENO_S3_ACCESS_KEY="+server.Config.AccessKey, "MENO_S3_SECRET_KEY="+server.Config.SecretKey)...)
	}
	doctor("s3://school/files").want(t, 0, "s3://school/files/ can be written.")
	doctor("s3://absent").want(t, 1, "files bucket", "The bucket must exist.")
}
