//go:build cluster

package cluster

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/s3/s3test"
)

// install is Meno's replicas, and what is around them.
type install struct {
	replicas []*replica
	// nobody goes through the load balancer, as does whoever signs in from there.
	nobody optest.Client
	place  dbtest.Place
	s3     *s3test.Server // nil where files are in the data folder
	model  *llmtest.Server
}

// onPostgres starts replicas together on an empty database and bucket, each with an empty data folder of its own.
func onPostgres(t *testing.T, replicas int, settings ...string) *install {
	t.Helper()
	in := &install{place: dbtest.Postgres(t), s3: s3test.Start(t)}
	folders := make([]string, replicas)
	for i := range folders {
		folders[i] = t.TempDir()
	}
	c := in.s3.Config
	in.start(t, folders, append([]string{
		"MENO_DATABASE_URL=" + in.place.URL, "MENO_FILES_BUCKET=s3://" + s3test.Bucket + "/files",
		"MENO_S3_URL=" + c.URL, "MENO_S3_ACCESS_KEY=" + c.AccessKey, "MENO_S3_SECRET_KEY=" + c.SecretKey,
	}, settings...))
	return in
}

// onSQLite starts one process, with everything in a folder.
func onSQLite(t *testing.T, folder string, settings ...string) *install {
	t.Helper()
	in := &install{place: dbtest.Place{Folder: folder}}
	in.start(t, []string{folder}, settings)
	return in
}

func (in *install) start(t *testing.T, folders, settings []string) {
	t.Helper()
	in.model = llmtest.Start(t, helpfully)
	connected := []string{"MENO_MODEL_URL=" + in.model.URL, "MENO_MODEL=stand-in", "MENO_VISION_MODEL=eyes", "MENO_AUTO_GRAPH=off", "MENO_LIMITS=off"}
	for _, folder := range folders {
		in.replicas = append(in.replicas, newReplica(t, folder, slices.Concat(connected, settings)...)) // a later setting wins
	}
	start(t, in.replicas...)
	balancer := httptest.NewServer(roundRobin(in.replicas))
	t.Cleanup(func() {
		balancer.CloseClientConnections()
		balancer.Close()
	})
	in.nobody = optest.Client{URL: balancer.URL}
}

// proxyAddress is where the load balancer calls from. The tests themselves call from 127.0.0.1.
const proxyAddress = "127.0.0.2"

// roundRobin sends each request to the next replica that is serving, and answers 502 if that breaks off.
func roundRobin(replicas []*replica) http.Handler {
	var turn atomic.Int64
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(proxyAddress)}}
	return &httputil.ReverseProxy{
		Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}, // or it would itself retry a request that has a key
		Director: func(r *http.Request) { //nolint:staticcheck // unlike Rewrite, it adds to X-Forwarded-For, as most balancers do
			r.URL.Scheme = ""
			for range replicas {
				if url := replicas[int(turn.Add(1))%len(replicas)].url.Load(); url != nil {
					r.URL.Scheme, r.URL.Host, _ = strings.Cut(*url, "://")
					return
				}
			}
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
}

// logged counts the lines of all the replicas' logs that hold each piece.
func (in *install) logged(pieces ...string) (lines int) {
	for _, r := range in.replicas {
		for _, line := range r.log.lines() {
			if !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(line, piece) }) {
				lines++
			}
		}
	}
	return lines
}

// done counts the jobs of a kind that have been done.
func (in *install) done(kind string) int {
	return in.logged(fmt.Sprintf(`"kind":%q,"outcome":"done"`, kind))
}

// outages counts the times that jobs of a kind have been put off for an outage.
func (in *install) outages(kind string) int {
	return in.logged(fmt.Sprintf(`"kind":%q,"outcome":"later"`, kind), `"error":`)
}

// count counts the rows of something such as "documents WHERE status = 'ready'".
func (in *install) count(t *testing.T, from string) (rows int) {
	t.Helper()
	database, err := db.Open(t.Context(), in.place.Folder, in.place.URL)
	must(t, err)
	defer func() { must(t, database.Close()) }()
	must(t, database.Row(t.Context(), `SELECT COUNT(*) FROM `+from).Scan(&rows))
	return rows
}

func (in *install) awaitJobs(t *testing.T) {
	t.Helper()
	eventually(t, "the jobs to finish", func() bool { return in.count(t, "river_job") == 0 })
}
