package llm

import (
	"errors"
	"fmt"
	"time"
)

// The ways in which a request fails. Test for them with errors.Is.
var (
	ErrNotConnected = errors.New("no model is connected")
	ErrCapped       = errors.New("today's model calls are used up")
	ErrQuota        = errors.New("the provider's quota or credit is used up")
	ErrBusy         = errors.New("the model is busy")
	ErrDown         = errors.New("the model is not answering")
	ErrBadReply     = errors.New("the model's reply cannot be used")
	ErrTooLong      = errors.New("the request is too long for the model")
)

// Error details a failure. It keeps none of the provider's own words, which
// can echo the key or the prompt, so it is safe to log.
type Error struct {
	Model  string
	Status int // the provider's HTTP status, if it gave one
	// Until is when to try again. It is always set for ErrQuota and ErrBusy.
	Until time.Time

	fault    fault
	mustWait bool // no call may be made before Until
}

func (e *Error) Error() string {
	detail := string(e.fault)
	if e.Status != 0 {
		detail += fmt.Sprintf(", HTTP %d", e.Status)
	}
	return fmt.Sprintf("%s: %v (%s)", e.Model, e.Unwrap(), detail)
}

// Unwrap returns the one of the Err values that describes the failure.
func (e *Error) Unwrap() error {
	switch e.fault {
	case faultQuota:
		return ErrQuota
	case faultRate, faultPace, faultCrowded, faultLoading:
		return ErrBusy
	case faultEmpty, faultOverthought, faultCutOff, faultFiltered, faultInvalid, faultToolLoop, faultLateReasoning:
		return ErrBadReply
	case faultOverflow:
		return ErrTooLong
	default:
		return ErrDown
	}
}

// A fault is the exact cause of a failure, named as in logs and metrics.
type fault string

const (
	faultUnreachable fault = "unreachable"
	faultCertificate fault = "bad_certificate"
	faultNotAPI      fault = "not_a_model_server"
	faultKey         fault = "key_refused"
	faultPrivacy     fault = "data_policy"
	faultNoModel     fault = "unknown_model"
	faultNoImages    fault = "images_refused"
	faultRefused     fault = "request_refused"
	faultOverflow    fault = "context_overflow"
	faultServer      fault = "server_error"
	faultBroken      fault = "broken_stream"
	faultSilent      fault = "first_token_timeout"
	faultSlow        fault = "reply_timeout"
	faultDeadline    fault = "caller_deadline"

	faultQuota   fault = "quota"
	faultRate    fault = "rate_limited"
	faultPace    fault = "over_pace"
	faultCrowded fault = "too_many_waiting"
	faultLoading fault = "model_loading"

	faultEmpty         fault = "empty"
	faultOverthought   fault = "only_reasoning"
	faultCutOff        fault = "cut_off"
	faultFiltered      fault = "filtered"
	faultInvalid       fault = "invalid_json"
	faultToolLoop      fault = "too_many_tool_calls"
	faultLateReasoning fault = "late_reasoning"
)

// ofServer reports a fault that every model shares, as they have one address and one key.
func (f fault) ofServer() bool { return f == faultKey || f == faultNotAPI || f == faultCertificate }

// failure returns err as an *Error, or nil if it is not the model's failure.
func failure(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// PausedUntil says when a request that failed for want of quota, allowance or pace is worth making again.
// Allowances are renewed at midnight UTC. For any other outcome it gives the zero time.
func PausedUntil(err error, now time.Time) time.Time {
	const day = 24 * time.Hour
	if errors.Is(err, ErrCapped) {
		return now.Truncate(day).Add(day)
	}
	if errors.Is(err, ErrQuota) || errors.Is(err, ErrBusy) {
		return failure(err).Until
	}
	return time.Time{}
}

// Excuse tells a learner, in one sentence, why a model that is connected did not help.
func Excuse(err error) string {
	switch {
	case errors.Is(err, ErrCapped), errors.Is(err, ErrQuota):
		return "The AI model has been used up for now."
	case errors.Is(err, ErrBadReply), errors.Is(err, ErrTooLong):
		return "The AI model's reply could not be used."
	}
	return "The AI model isn't answering just now."
}
