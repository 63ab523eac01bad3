package load

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
)

// use is what a server has used so far, by its own metrics.
type use struct {
	cpuSeconds, allocated, resident float64
	// unworded counts the turns that should have had the model's wording, and did not.
	unworded float64
}

func (c *scratch) use(ctx context.Context) (u use, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/metrics", nil)
	if err != nil {
		return u, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return u, fmt.Errorf("read the server's metrics: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return u, fmt.Errorf("read the server's metrics: %s", response.Status)
	}
	wanted := map[string]*float64{
		"process_cpu_seconds_total": &u.cpuSeconds, "process_resident_memory_bytes": &u.resident, "go_memstats_alloc_bytes_total": &u.allocated,
		`meno_wordings_total{outcome="failed"}`: &u.unworded, `meno_wordings_total{outcome="held"}`: &u.unworded,
	}
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		if name, text, _ := strings.Cut(lines.Text(), " "); wanted[name] != nil {
			value, _ := strconv.ParseFloat(text, 64)
			*wanted[name] += value
		}
	}
	return u, lines.Err()
}

// peakMemory is the most bytes that a process has had resident. Only Linux says; elsewhere it is 0.
func peakMemory(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024
}
