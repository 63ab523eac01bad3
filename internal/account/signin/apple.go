package signin

import (
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"meno/internal/platform/config"
)

// appleSecrets signs a client secret for each exchange. Apple takes none that lasts over six months.
func appleSecrets(c config.SignIn, now func() time.Time) (func() (string, error), error) {
	text, err := os.ReadFile(filepath.Clean(c.AppleKeyFile))
	if err != nil {
		return nil, fmt.Errorf("MENO_APPLE_KEY_FILE: %w", err)
	}
	var key any
	if block, _ := pem.Decode(text); block != nil {
		key, _ = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	if _, ok := key.(*ecdsa.PrivateKey); !ok {
		return nil, errors.New("MENO_APPLE_KEY_FILE must be the .p8 file that Apple gave you")
	}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: jose.JSONWebKey{Key: key, KeyID: c.AppleKeyID}}, nil)
	if err != nil {
		return nil, fmt.Errorf("MENO_APPLE_KEY_FILE: %w", err)
	}
	return func() (string, error) {
		return jwt.Signed(signer).Claims(jwt.Claims{
			Issuer: c.AppleTeam, Subject: c.Apple.ClientID, Audience: jwt.Audience{c.Apple.Issuer},
			IssuedAt: jwt.NewNumericDate(now()), Expiry: jwt.NewNumericDate(now().Add(10 * time.Minute)),
		}).Serialize()
	}, nil
}

// appleName reads the name that comes beside the first sign-in. It is unsigned, so it is used for nothing else.
func appleName(user string) string {
	var sent struct {
		Name struct{ FirstName, LastName string }
	}
	_ = json.Unmarshal([]byte(user), &sent) // there is usually none
	return shortName(sent.Name.FirstName + " " + sent.Name.LastName)
}
