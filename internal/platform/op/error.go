package op

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/outage"
)

// Code is a kind of failure. Features speak in these, and know nothing of HTTP statuses.
type Code string

// The kinds of failure that a feature can report.
const (
	Invalid         Code = "invalid"         // the input was read, and cannot be accepted
	Unauthenticated Code = "unauthenticated" // nobody is signed in
	Forbidden       Code = "forbidden"       // this caller may not do this at all
	NotFound        Code = "not_found"       // also for somebody else's record
	Conflict        Code = "conflict"        // the record's state does not allow it
	Limited         Code = "limited"         // too often
	Unavailable     Code = "unavailable"     // something that Meno needs is down
)

// The kinds that only the doors report.
const (
	malformed   Code = "malformed"
	wrongMethod Code = "wrong_method"
	tooLarge    Code = "too_large"
	cancelled   Code = "cancelled"
	internal    Code = "internal"
)

var statuses = map[Code]int{
	Invalid:         http.StatusUnprocessableEntity,
	Unauthenticated: http.StatusUnauthorized,
	Forbidden:       http.StatusForbidden,
	NotFound:        http.StatusNotFound,
	Conflict:        http.StatusConflict,
	Limited:         http.StatusTooManyRequests,
	Unavailable:     http.StatusServiceUnavailable,
	malformed:       http.StatusBadRequest,
	wrongMethod:     http.StatusMethodNotAllowed,
	tooLarge:        http.StatusRequestEntityTooLarge,
	cancelled:       499, // nginx's status for a caller that left; only the log sees it
	internal:        http.StatusInternalServerError,
}

// Error is a failure that the caller is told about.
type Error struct {
	Code Code
	// Detail is a whole sentence that a learner can act on. It is never logged.
	Detail string
	// RetryAfter is how long to wait, if waiting will help.
	RetryAfter time.Duration

	// scope is the one that the caller's token lacks.
	scope Toolset
}

// Errorf returns an [Error]. It may be wrapped on its way out.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Detail }

// ProblemDetails is an error as it is sent (RFC 9457).
type ProblemDetails struct {
	Title      string `json:"title" doc:"The name of the HTTP status."`
	Status     int    `json:"status" doc:"The HTTP status."`
	Detail     string `json:"detail" doc:"What went wrong and what to do, fit to show to a learner."`
	Code       Code   `json:"code" doc:"The kind of failure, such as invalid, not_found, conflict or limited."`
	RetryAfter int    `json:"retry_after,omitempty" doc:"Seconds to wait before trying again."`
}

func detailsOf(err error) ProblemDetails {
	e, ok := errors.AsType[*Error](err)
	switch {
	case ok:
	case outage.Of(err) != "":
		e = &Error{Code: Unavailable, Detail: string(outage.Of(err)), RetryAfter: 5 * time.Second}
	case errors.Is(err, context.Canceled):
		e = &Error{Code: cancelled, Detail: "The request was stopped before it finished."}
	default:
		e = &Error{Code: internal, Detail: "Something went wrong in Meno. It is not your fault. Please try again."}
	}
	return ProblemDetails{
		Title:      http.StatusText(statuses[e.Code]),
		Status:     statuses[e.Code],
		Detail:     e.Detail,
		Code:       e.Code,
		RetryAfter: int(math.Ceil(e.RetryAfter.Seconds())),
	}
}

// WriteError answers an HTTP request with err as problem details.
func WriteError(w http.ResponseWriter, err error) {
	details := detailsOf(err)
	if details.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(details.RetryAfter))
	}
	if details.Code == Unauthenticated && w.Header().Get("WWW-Authenticate") == "" {
		w.Header().Set("WWW-Authenticate", `Bearer realm="Meno"`)
	}
	writeJSON(w, details.Status, "application/problem+json", details.encode())
}

func (p ProblemDetails) encode() []byte {
	body, _ := json.Marshal(p) //nolint:errchkjson // strings and numbers always encode
	return body
}

// Changed is the result of a write that must have changed a row, or else fails with missing.
func Changed(rows int64, err, missing error) (None, error) {
	if err == nil && rows == 0 {
		err = missing
	}
	return None{}, err
}

// Found turns a read's finding no row into missing.
func Found(err, missing error) error {
	if errors.Is(err, db.ErrNoRows) {
		return missing
	}
	return err
}
