package account

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"meno/internal/platform/db"
)

// Codes are read from paper by children. The alphabet has no vowels, so that none spells a word,
// and nothing that looks like something else.
const (
	codeAlphabet = "2346789BCDFGHJKMNPQRTVWXY"
	// ClassCodeChars and PersonalCodeChars differ, so that one box can take either.
	ClassCodeChars    = 6
	PersonalCodeChars = 9
	// spareCodes is how many unused codes a learner may have. Only hashes are kept, so each printing makes a new one.
	spareCodes = 5
)

// NewCode draws a code, and writes it in groups of three.
func NewCode(chars int) string {
	var code []byte
	for draw := []byte{0}; len(code) < chars; {
		if rand.Read(draw); int(draw[0]) < 256-256%len(codeAlphabet) {
			code = append(code, codeAlphabet[int(draw[0])%len(codeAlphabet)])
		}
	}
	return string(bytes.Join(slices.Collect(slices.Chunk(code, 3)), []byte("-")))
}

// ReadCode gives a code as NewCode wrote it, whatever its case and spacing.
func ReadCode(typed string) (code string, chars int) {
	var groups []string
	kept := slices.DeleteFunc([]rune(strings.ToUpper(typed)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for group := range slices.Chunk(kept, 3) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-"), len(kept)
}

// IssueCode gives a learner another personal code. Those that they have used keep working.
func IssueCode(ctx context.Context, tx *db.Tx, id string, now time.Time) (string, error) {
	code := NewCode(PersonalCodeChars)
	_, err := tx.Exec(ctx, `INSERT INTO personal_codes (hash, account_id, created_at) VALUES ($1, $2, $3)`, Hash(code), id, now)
	if err == nil {
		_, err = tx.Exec(ctx, `
			DELETE FROM personal_codes WHERE account_id = $1 AND used_at IS NULL AND hash NOT IN (
				SELECT hash FROM personal_codes WHERE account_id = $1 AND used_at IS NULL ORDER BY created_at DESC LIMIT $2)`, id, spareCodes)
	}
	if err != nil {
		return "", fmt.Errorf("issue a personal code: %w", err)
	}
	return code, nil
}

// RevokeCodes ends every personal code of an account.
func RevokeCodes(ctx context.Context, tx *db.Tx, id string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM personal_codes WHERE account_id = $1`, id); err != nil {
		return fmt.Errorf("revoke personal codes: %w", err)
	}
	return nil
}

// Disarm ends every way in to an account, for when somebody else may hold one.
func Disarm(ctx context.Context, tx *db.Tx, id string) error {
	for _, statement := range []string{
		`UPDATE accounts SET password_hash = '' WHERE id = $1`,
		`DELETE FROM identities WHERE account_id = $1`,
		`DELETE FROM tickets WHERE account_id = $1`,
	} {
		if _, err := tx.Exec(ctx, statement, id); err != nil {
			return fmt.Errorf("end the ways in to an account: %w", err)
		}
	}
	return cmp.Or(RevokeTokens(ctx, tx, id, ""), RevokeCodes(ctx, tx, id))
}
