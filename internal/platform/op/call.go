package op

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"meno/internal/platform/busy"
	"meno/internal/platform/outage"
)

// call is one use of an operation, as a door hands it over.
type call struct {
	*operation
	door   string
	caller Caller
	// arguments is not called until the caller is allowed, so a stranger's body is never read.
	arguments func() (arguments, error)
	key       string // for idempotency

	// These are nil where the door has no such thing.
	emit      func(event string, data []byte)
	setCookie func(token string, expires time.Time)

	// wrote is nil unless the call is an account's write.
	wrote func(accountID string)
	// download is the handler's output, if that is a file.
	download Download
}

type callKey struct{}

// invoke is the path from every door to every handler. It returns the output as JSON.
func (a *API) invoke(ctx context.Context, c *call) (output []byte, err error) {
	defer func(start time.Time) { a.record(ctx, c, time.Since(start), err) }(time.Now())
	defer catchPanic(&err)
	ctx, finishChores := busy.WithChores(ctx)
	defer finishChores()

	if !c.Who(c.caller) {
		if !c.caller.SignedIn() {
			return nil, errSignIn
		}
		return nil, Errorf(Forbidden, "Your account is not allowed to do that.")
	}
	if err := c.caller.scopes.allow(c.operation); err != nil {
		return nil, err
	}
	args, err := c.arguments()
	if err != nil {
		return nil, err
	}
	in, err := c.input.decode(args, a.options.MessageChars)
	if err != nil {
		return nil, err
	}
	if !c.ReadOnly && c.caller.SignedIn() {
		c.wrote = a.options.Wrote
	}
	run := func(ctx context.Context) ([]byte, error) {
		if err := c.Limit.take(c.caller, a.options.Now()); err != nil {
			return nil, err
		}
		return c.run(ctx, in)
	}
	if c.key != "" && c.takesKey() {
		return a.once(ctx, c, in, run)
	}
	return run(ctx)
}

func (c *call) run(ctx context.Context, in any) (output []byte, err error) {
	defer catchPanic(&err) // here too, so that the idempotency key is settled
	ctx = context.WithValue(ctx, callKey{}, c)
	out, err := c.handle(ctx, c.caller, in)
	// A cascade locks a row before its children, and other writes may do the reverse. Deleting is safe to repeat.
	if c.method == http.MethodDelete && outage.Of(err) == outage.Clash {
		out, err = c.handle(ctx, c.caller, in)
	}
	if err != nil {
		return nil, err
	}
	if c.wrote != nil {
		c.wrote(c.caller.ID)
	}
	if download, ok := out.(Download); ok {
		c.download = download
		return nil, nil
	}
	return encode(out)
}

func catchPanic(err *error) {
	if value := recover(); value != nil {
		*err = PanicError(value)
	}
}

// PanicError describes a recovered panic for the log. Only the runtime's own words are kept,
// because any other value might hold a learner's text.
func PanicError(value any) error {
	if err, ok := value.(runtime.Error); ok {
		return fmt.Errorf("panic: %w\n%s", err, debug.Stack())
	}
	return fmt.Errorf("panic with a %T\n%s", value, debug.Stack())
}

// record logs and counts a call, with nothing of its input or output.
func (a *API) record(ctx context.Context, c *call, took time.Duration, err error) {
	status, level := c.Status, slog.LevelInfo
	if c.ReadOnly {
		level = slog.LevelDebug
	}
	var cause slog.Attr
	if err != nil {
		details := detailsOf(err)
		status, cause = details.Status, slog.String("code", string(details.Code))
		if details.Code == internal || outage.Of(err) != "" {
			level, cause = slog.LevelError, slog.String("error", err.Error())
		}
	}
	a.durations.WithLabelValues(c.Name, c.door, strconv.Itoa(status)).Observe(took.Seconds())
	a.options.Log.LogAttrs(ctx, level, "operation", slog.String("name", c.Name), slog.String("door", c.door),
		slog.Int("status", status), slog.Float64("ms", float64(took.Microseconds())/1000), cause)
}

// Call is the door for code in this process that acts as somebody. The input and output are as in JSON.
func (a *API) Call(ctx context.Context, caller Caller, name string, input, output any) error {
	o := a.find(name)
	data, err := json.Marshal(input)
	if o == nil || err != nil {
		return fmt.Errorf("there is no operation %q that takes a %T", name, input)
	}
	c := &call{operation: o, door: "local", caller: caller, arguments: func() (arguments, error) { return parseArguments(data) }}
	if data, err = a.invoke(ctx, c); err != nil || output == nil {
		return err
	}
	return json.Unmarshal(data, output)
}
