package signin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

const phoneCodeLife = 10 * time.Minute

// PhoneNumber is a number with its country's code.
type PhoneNumber struct {
	Phone string `json:"phone" maxLength:"40" doc:"With its country code, such as +44 7700 900123."`
}

type phoneEntry struct {
	PhoneNumber
	Code string `json:"code" maxLength:"20"`
	Name string `json:"name,omitempty" maxLength:"80" doc:"For a new account."`
	OutsideEntry
}

// phone gives a number in E.164.
func (d *Doors) phone(in PhoneNumber) (string, error) {
	if d.texter == nil {
		return "", op.Errorf(op.NotFound, "This Meno is not set up to sign in by phone.")
	}
	number := strings.NewReplacer("(0)", "", "(", "", ")", "", "-", "", ".", "").Replace(strings.Join(strings.Fields(in.Phone), ""))
	if rest, ok := strings.CutPrefix(number, "00"); ok {
		number = "+" + rest
	}
	digits, ok := strings.CutPrefix(number, "+")
	if !ok || len(digits) < 7 || len(digits) > 15 || digits[0] == '0' || strings.Trim(digits, "0123456789") != "" {
		return "", op.Errorf(op.Invalid, "Type the number with its country code, such as +44 7700 900123.")
	}
	return number, nil
}

func (d *Doors) textCode(ctx context.Context, caller op.Caller, in PhoneNumber) (op.None, error) {
	number, err := d.phone(in)
	if err != nil {
		return op.None{}, err
	}
	err = d.spend(ctx,
		allowance{caller.Network(), "texts", 60, time.Hour, "codes an hour from one address"},
		allowance{number, "texts", 3, guessPeriod, "codes in 15 minutes to one phone"},
		allowance{"install", "texts", d.o.Limits.TextsPerDay, 24 * time.Hour, "codes a day in all"})
	if err != nil {
		return op.None{}, err
	}
	drawn, err := rand.Int(rand.Reader, big.NewInt(1_000_000))
	if err != nil {
		return op.None{}, err
	}
	code, t := fmt.Sprintf("%06d", drawn), ticket{purpose: phoning, subject: account.Hash(number)}
	err = d.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM tickets WHERE purpose = $1 AND subject = $2`, phoning, t.subject)
		return cmp.Or(err, t.store(ctx, tx, number+" "+code, d.o.Now(), phoneCodeLife))
	})
	if err != nil {
		return op.None{}, err
	}
	switch err := d.texter.send(ctx, number, code); {
	case errors.Is(err, errNoSuchPhone):
		return op.None{}, op.Errorf(op.Invalid, "That number can't be sent a text. Check it, or sign in another way.")
	case err != nil:
		return op.None{}, d.unavailable(ctx, "The service that sends texts", err)
	}
	return op.None{}, nil
}

func (d *Doors) signInByPhone(ctx context.Context, caller op.Caller, in phoneEntry) (account.SignIn, error) {
	number, err := d.phone(in.PhoneNumber)
	if err != nil {
		return account.SignIn{}, err
	}
	err = d.guess(ctx, func() error {
		return d.o.DB.Write(ctx, func(tx *db.Tx) error {
			_, err := d.ticket(ctx, tx, takeTicket, number+" "+strings.Join(strings.Fields(in.Code), ""), phoning)
			if errors.Is(err, errTicket) {
				return op.Errorf(op.Unauthenticated, "That code is wrong, or over ten minutes old. Check it, or ask for a new one.")
			}
			return err
		})
	}, d.fromAddress(caller),
		allowance{number, "guesses", 5, guessPeriod, "wrong codes in 15 minutes"},
		allowance{number, "guesses today", 20, 24 * time.Hour, "wrong codes a day"})
	if err != nil {
		return account.SignIn{}, err
	}
	return d.enterAs(ctx, caller, in.OutsideEntry, identity{way: phoning, issuer: phoning, subject: number, name: shortName(in.Name)})
}
