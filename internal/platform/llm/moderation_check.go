package llm

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Check tries the endpoint with a harmless sentence, since a provider may hold a flagged one against
// the owner's account. A nil Moderator reports that there is none.
func (m *Moderator) Check(ctx context.Context) Finding {
	const part = "moderation"
	if m == nil {
		return Finding{Part: part, Health: OK, Detail: "No endpoint is set, so the built-in rules screen every message."}
	}
	start := time.Now()
	// A longer wait than a turn's tells a slow endpoint from a dead one.
	_, err := m.moderate(ctx, "What is half of twelve?", 10*m.timeout)
	took := time.Since(start).Round(time.Millisecond)

	finding := Finding{Part: part, Model: m.model, Health: OK, Detail: fmt.Sprintf("It answered after %v.", took)}
	if failed := failure(err); failed != nil {
		finding.Health = Failed
		finding.Detail, finding.Fix = m.advise(failed.fault)
	} else if took > m.timeout {
		finding.Health = Warning
		finding.Fix = fmt.Sprintf("A turn waits only %v for it. If it is as slow a second time, choose a nearer or faster endpoint.", m.timeout)
	}
	return finding
}

func (m *Moderator) advise(f fault) (detail, fix string) {
	switch f {
	case faultKey:
		return "The endpoint refused the key, or wants one.", fmt.Sprintf("Set %s to a current key for %s.", settingModerationKey, m.url)
	case faultNoModel:
		return "The endpoint has no model of this name.", fmt.Sprintf("Check %s. OpenAI's is omni-moderation-latest.", settingModerationModel)
	case faultUnreachable, faultSlow:
		return fmt.Sprintf("Nothing answers at %s.", m.url), fmt.Sprintf("Check that this machine can reach it, and check %s.", settingModerationURL)
	case faultQuota, faultRate:
		return "The account has no credit left, or is over its limit.", "Try again in a minute, then add credit or raise the limit with the provider."
	default:
		return fmt.Sprintf("%s/moderations gave no usable answer (%s).", m.url, strings.ReplaceAll(string(f), "_", " ")),
			fmt.Sprintf("Many providers have no moderation. Set %s and %s to one that has, or unset %s.",
				settingModerationURL, settingModerationKey, settingModerationModel)
	}
}
