package account_test

import (
	"cmp"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op"
)

const day = 24 * time.Hour

type fixture struct {
	db       *db.DB
	accounts *account.Accounts
	time     time.Time
}

func each(t *testing.T, test func(t *testing.T, f *fixture)) {
	t.Helper()
	dbtest.Each(t, []fs.FS{account.Migrations}, func(t *testing.T, d *db.DB) {
		f := &fixture{db: d, time: time.Date(2026, 9, 1, 23, 0, 0, 0, time.UTC)}
		f.accounts = account.New(d, f.now)
		test(t, f)
	})
}

func (f *fixture) now() time.Time { return f.time }

func (f *fixture) wait(d time.Duration) { f.time = f.time.Add(d) }

func (f *fixture) guest(t *testing.T) account.Token {
	t.Helper()
	token, err := f.accounts.CreateGuest(t.Context(), account.Sharing{})
	if err != nil {
		t.Fatal(err)
	}
	return token
}

func (f *fixture) use(t *testing.T, secret string) op.Session {
	t.Helper()
	session, err := f.accounts.Authenticate(t.Context(), secret)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func (f *fixture) want(t *testing.T, want int, query string, args ...any) {
	t.Helper()
	var got int
	if err := f.db.Row(t.Context(), query, args...).Scan(&got); err != nil || got != want {
		t.Errorf("%s = %d (%v), want %d", query, got, err, want)
	}
}

func TestOnlyTheTokenSignsIn(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		token := f.guest(t)
		if got := f.use(t, token.Secret); !reflect.DeepEqual(got, op.Session{AccountID: token.AccountID, Role: account.Guest}) {
			t.Errorf("got %+v", got)
		}
		var stored string
		if err := f.db.Row(t.Context(), `SELECT hash FROM tokens`).Scan(&stored); err != nil {
			t.Fatal(err)
		}
		for _, wrong := range []string{stored, token.AccountID, token.Secret + "x", "\x00\xff"} {
			if got := f.use(t, wrong); !reflect.DeepEqual(got, op.Session{}) {
				t.Errorf("%q signed in as %+v", wrong, got)
			}
		}
	})
}

func TestUseRenewsATokenOnceADay(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		token := f.guest(t)
		for i, step := range []struct {
			after          time.Duration
			valid, renewed bool
		}{
			{23 * time.Hour, true, false},
			{179 * day, true, true},
			{time.Hour, true, false},
			{179 * day, true, true},
			{180 * day, false, false},
		} {
			f.wait(step.after)
			if got := f.use(t, token.Secret); (got.AccountID != "") != step.valid || got.RenewedUntil.IsZero() == step.renewed {
				t.Errorf("step %d: got %+v", i, got)
			}
		}
	})
}

func TestOnlyLongExpiredGuestsLapse(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		gone, member := f.guest(t), f.guest(t)
		if _, err := f.db.Exec(t.Context(), `UPDATE accounts SET role = 'learner' WHERE id = $1`, member.AccountID); err != nil {
			t.Fatal(err)
		}
		f.wait(2 * day)
		f.guest(t) // expired too, but more recently
		f.wait(209 * day)
		f.guest(t)
		if lapsed, err := f.accounts.Lapsed(t.Context(), time.Time{}); err != nil || !slices.Equal(lapsed, []string{gone.AccountID}) {
			t.Errorf("got %v, %v", lapsed, err)
		}
	})
}

func TestHowLongAnIdleTokenLasts(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		for _, c := range []struct {
			role   string
			shared bool
			idle   time.Duration
		}{{account.Learner, false, 180 * day}, {account.Learner, true, 30 * time.Minute}, {account.Teacher, false, 30 * day}} {
			var token account.Token
			err := f.db.Write(t.Context(), func(tx *db.Tx) error {
				id, err := account.Create(t.Context(), tx, account.Person{}, f.time)
				if err = cmp.Or(err, account.SetRole(t.Context(), tx, id, c.role)); err == nil {
					token, err = account.IssueToken(t.Context(), tx, account.Visit{AccountID: id, Way: "code", Shared: c.shared}, f.time)
				}
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
			for i, wait := range []time.Duration{c.idle - time.Second, c.idle - time.Second, c.idle} {
				if f.wait(wait); (f.use(t, token.Secret).Role == c.role) != (i < 2) {
					t.Errorf("%+v: wrong after wait %d", c, i)
				}
			}
		}
	})
}

func TestACodeIsReadHoweverItIsTyped(t *testing.T) {
	code := account.NewCode(account.PersonalCodeChars)
	for _, typed := range []string{code, strings.ToLower(strings.ReplaceAll(code, "-", "")), " " + strings.ReplaceAll(code, "-", " – ")} {
		if got, chars := account.ReadCode(typed); got != code || chars != account.PersonalCodeChars {
			t.Errorf("%q was read as %q", typed, got)
		}
	}
}
