package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// accessWay is the way of a personal access token, which is made for a program and held to scopes. It is stored.
const accessWay = "access"

const mostAccessTokens = 20

// AccessToken is a personal access token, without its secret.
type AccessToken struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Scopes    []string  `json:"scopes"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
	UsedAt    time.Time `json:"used_at,omitzero" doc:"To within an hour."`
}

// AccessTokenList holds an account's access tokens, newest first.
type AccessTokenList struct {
	Tokens []AccessToken `json:"tokens"`
}

// NewAccessToken is the only sight of a token's secret.
type NewAccessToken struct {
	AccessToken
	Token string `json:"token" doc:"Send this as “Authorization: Bearer …”."`
}

type accessOrder struct {
	Name   string   `json:"name" maxLength:"80" doc:"What it is for."`
	Scopes []string `json:"scopes" maxItems:"12" doc:"Among solve, study, memory, grade, teach and class. With :read, as in study:read, one allows only reading."`
	Days   int      `json:"days,omitempty" minimum:"1" maximum:"366" default:"90" doc:"How long it lasts."`
}

func (a *Accounts) registerAccess(api *op.API) {
	op.Register(api, op.Spec{
		Name: "create_access_token", Route: "POST /api/v1/me/tokens", Summary: "Make a personal access token",
		Description: "Makes a token for an MCP client or a script. It acts as the caller within its scopes, and can never sign in, make tokens or change settings.",
		Who:         op.SignedIn, NoTool: NoToolSecret, Unkept: true, Status: http.StatusCreated,
	}, a.createAccessToken)
	op.Register(api, op.Spec{
		Name: "list_access_tokens", Route: "GET /api/v1/me/tokens", Summary: "List your access tokens",
		Description: "Lists those that have not expired, without their secrets.", Who: op.SignedIn, NoTool: NoToolSecret,
	}, a.listAccessTokens)
	op.Register(api, op.Spec{
		Name: "revoke_access_token", Route: "DELETE /api/v1/me/tokens/{id}", Summary: "Revoke an access token",
		Description: "It stops working at once.", Who: op.SignedIn, NoTool: NoToolSecret,
	}, a.revokeAccessToken)
}

func (a *Accounts) createAccessToken(ctx context.Context, caller op.Caller, in accessOrder) (NewAccessToken, error) {
	scopes := op.ReadScopes(strings.Join(in.Scopes, " "))
	if i := slices.IndexFunc(in.Scopes, func(scope string) bool { return !slices.Contains(scopes, scope) }); i >= 0 {
		return NewAccessToken{}, op.Errorf(op.Invalid, "There is no scope %.40q. Choose among %s.", in.Scopes[i], strings.Join(op.AllScopes(), ", "))
	}
	if in.Name = TidyName(in.Name); in.Name == "" || len(scopes) == 0 {
		return NewAccessToken{}, op.Errorf(op.Invalid, "Give the token a name, and at least one thing that it may use.")
	}
	secret, now := TokenPrefix+rand.Text(), a.now()
	made := NewAccessToken{AccessToken{ID: Hash(secret)[:tokenIDChars], Name: in.Name, Scopes: scopes, CreatedAt: now, ExpiresAt: now.AddDate(0, 0, in.Days)}, secret}
	added, err := a.db.Exec(ctx, `
		INSERT INTO tokens (hash, account_id, created_at, expires_at, way, name, scopes) SELECT $1, id, $3, $4, $5, $6, $7 FROM accounts
		WHERE id = $2 AND (SELECT COUNT(*) FROM tokens WHERE account_id = $2 AND way = $5 AND expires_at > $3) < $8`,
		Hash(secret), caller.ID, now, made.ExpiresAt, accessWay, in.Name, strings.Join(scopes, " "), mostAccessTokens)
	_, err = op.Changed(added, err, op.Errorf(op.Conflict, "You have %d access tokens, which is the most. Revoke one first.", mostAccessTokens))
	return made, err
}

func (a *Accounts) listAccessTokens(ctx context.Context, caller op.Caller, _ op.None) (AccessTokenList, error) {
	tokens, err := db.All(ctx, a.db, func(row db.Row) (t AccessToken, err error) {
		var scopes string
		err = row.Scan(&t.ID, &t.Name, &scopes, &t.CreatedAt, &t.ExpiresAt, &t.UsedAt)
		t.Scopes = op.ReadScopes(scopes)
		return t, err
	}, `SELECT `+deviceIDOfHash+`, name, scopes, created_at, expires_at, used_at FROM tokens
		WHERE account_id = $1 AND way = $2 AND expires_at > $3 ORDER BY created_at DESC`, caller.ID, accessWay, a.now())
	return AccessTokenList{tokens}, err
}

type accessTokenID struct {
	ID string `path:"id" doc:"The token's id."`
}

func (a *Accounts) revokeAccessToken(ctx context.Context, caller op.Caller, in accessTokenID) (op.None, error) {
	changed, err := a.db.Exec(ctx, `DELETE FROM tokens WHERE account_id = $1 AND way = $2 AND `+deviceIDOfHash+` = $3`, caller.ID, accessWay, in.ID)
	return op.Changed(changed, err, op.Errorf(op.NotFound, "That token isn't one of yours. It may have been revoked already."))
}

// noteUse does not put off the token's expiry.
func (a *Accounts) noteUse(ctx context.Context, hash, id string) error {
	return a.db.Write(ctx, func(tx *db.Tx) error {
		_, seenErr := tx.Exec(ctx, `UPDATE accounts SET seen_at = $2 WHERE id = $1`, id, a.now())
		_, err := tx.Exec(ctx, `UPDATE tokens SET used_at = $2 WHERE hash = $1`, hash, a.now())
		return cmp.Or(seenErr, err)
	})
}
