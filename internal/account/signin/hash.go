package signin

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"meno/internal/platform/op"
)

// The cost of argon2id is OWASP's first recommendation for little memory. It is stored with each hash.
const (
	memoryKiB = 19 * 1024
	passes    = 2
	hashForm  = "$argon2id$v=19$m=%d,t=%d,p=1$%s"
)

// hashing bounds the memory that a class signing in together can take.
var hashing = make(chan struct{}, 2)

func stretch(password string, salt []byte, memory, passes uint32) string {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	// Keyboards differ in how they compose accents.
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), salt, passes, memory, 1, 32)
	return fmt.Sprintf(hashForm, memory, passes, base64.RawStdEncoding.EncodeToString(salt)+"$"+base64.RawStdEncoding.EncodeToString(key))
}

const fewestPasswordChars = 8

// tooCommon holds the first passwords that anyone would try.
var tooCommon = strings.Fields(`password password1 password123 passw0rd 12345678 123456789 1234567890 87654321
	qwertyui qwertyuiop qwerty123 abcdefgh abcd1234 iloveyou football letmein1 welcome1 teacher1 teacher123 school123`)

// hashPassword refuses a password that is too easy to guess.
func hashPassword(password, email string) (string, error) {
	switch lower := strings.ToLower(password); {
	case utf8.RuneCountInString(password) < fewestPasswordChars:
		return "", op.Errorf(op.Invalid, "A password needs at least %d characters. A few words together make a good one.", fewestPasswordChars)
	case slices.Contains(tooCommon, lower) || lower == email || strings.Trim(lower, string([]rune(lower)[0])) == "":
		return "", op.Errorf(op.Invalid, "That password is too easy to guess. A few words together make a good one.")
	}
	salt := make([]byte, 16)
	rand.Read(salt)
	return stretch(password, salt, memoryKiB, passes), nil
}

// matches takes as long with no hash as with one, so that its time does not tell who has an account.
func matches(hash, password string) bool {
	var memory, rounds uint32
	var rest string
	if _, err := fmt.Sscanf(hash, hashForm, &memory, &rounds, &rest); err != nil {
		memory, rounds = memoryKiB, passes
	}
	encoded, _, _ := strings.Cut(rest, "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encoded)
	return subtle.ConstantTimeCompare([]byte(stretch(password, salt, memory, rounds)), []byte(hash)) == 1
}
