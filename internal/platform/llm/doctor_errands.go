package llm

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// CheckErrands tries each configured model for embeddings and speech, outside the ledger.
func (c *Client) CheckErrands(ctx context.Context, voice string) (findings []Finding) {
	config := c.current().config
	config.Ledger = nil
	trial := assemble(config, c.transport, c.pace, c.seats, c.metrics)
	caller := Caller{Purpose: "doctor", Background: true}
	tries := []func() error{
		func() error { _, err := trial.Embed(ctx, caller, []string{"ready"}); return err },
		func() error { _, err := trial.Transcribe(ctx, caller, silence()); return err },
		func() error { _, err := trial.speak(ctx, caller, trial.current().voice, voice, "Ready."); return err },
	}
	for i, m := range config.errandModels() {
		if m.name == "" {
			continue
		}
		finding := Finding{Part: []string{"embedding model", "speech to text", "text to speech"}[i], Model: m.name, Health: OK, Detail: "It answered."}
		if err := tries[i](); err != nil {
			finding.Health, finding.Detail = Failed, "It failed: "+strings.TrimPrefix(err.Error(), m.name+": ")+"."
			finding.Fix = fmt.Sprintf("Check %[1]s_MODEL, %[1]s_URL and %[1]s_KEY, and that the server is running.", m.setting)
		}
		findings = append(findings, finding)
	}
	return findings
}

// silence is half a second of it, as WAV.
func silence() Audio {
	const rate, size = 16000, 16000
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file = append(file, "WAVEfmt "...)
	// The header's size, then PCM in one channel, the rates, and 16 bits.
	for _, field := range []uint32{16, 1 | 1<<16, rate, 2 * rate, 2 | 16<<16} {
		file = binary.LittleEndian.AppendUint32(file, field)
	}
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), size)
	return Audio{MediaType: "audio/wav", Data: slices.Concat(file, make([]byte, size))}
}
