package op

import (
	"net/netip"
	"strconv"
	"testing"
	"time"
)

func TestAnAddressIsOneIPv4HostOrOneIPv6Network(t *testing.T) {
	limit, now := PerAddress(1, "guests"), time.Now()
	for _, step := range []struct {
		address string
		allowed bool
	}{
		{"192.0.2.1", true}, {"192.0.2.1", false}, {"192.0.2.2", true},
		{"2001:db8::1", true}, {"2001:db8::2", false}, {"2001:db8:0:1::1", true},
	} {
		caller := Caller{ID: strconv.FormatBool(step.allowed), address: netip.MustParseAddr(step.address)}
		if err := limit.take(caller, now); (err == nil) != step.allowed {
			t.Errorf("%s: got %v", step.address, err)
		}
	}
}

func TestARefusalSaysHowLongToWait(t *testing.T) {
	limit, now, ada := PerLearner(1, "turns"), time.Now(), Caller{ID: "ada"}
	if err := limit.take(ada, now); err != nil {
		t.Fatal(err)
	}
	got := detailsOf(limit.take(ada, now.Add(40500*time.Millisecond)))
	if got.RetryAfter != 20 || got.Detail != "That is over the limit of 1 turns a minute for each learner. Please try again in 20 seconds." {
		t.Errorf("got %+v", got)
	}
}

func TestALimitsMemoryIsBounded(t *testing.T) {
	limit, now := PerLearner(1, "turns"), time.Now()
	for i := range maxWindows + 100 {
		if err := limit.take(Caller{ID: strconv.Itoa(i)}, now); err != nil {
			t.Fatal(err)
		}
	}
	if len(limit.windows) > maxWindows {
		t.Errorf("it holds %d windows", len(limit.windows))
	}
	if err := limit.take(Caller{ID: "later"}, now.Add(time.Minute)); err != nil || len(limit.windows) != 1 {
		t.Errorf("a minute later it holds %d windows (%v)", len(limit.windows), err)
	}
}
