package account

import (
	"context"

	"meno/internal/platform/op"
)

// The reasons why an operation is not an MCP tool.
const (
	NoToolSignIn   = "a client signs in before it connects"
	NoToolSecret   = "credentials must not pass through a model"
	NoToolSettings = "settings and accounts are changed by a person"
)

// Register declares this package's operations.
func (a *Accounts) Register(api *op.API, install Install) {
	op.Register(api, op.Spec{
		Name: "create_guest", Route: "POST /api/v1/auth/guest", Summary: "Start as a guest",
		Description: "Makes a new guest account and returns its token, which is also set as a cookie. " +
			"The token is the only way back to the guest's work, so keep it.",
		Who: op.Anyone, Limit: op.PerAddress(install.GuestsPerHour, "new guests"), NoTool: NoToolSignIn,
	}, a.signInGuest)
	op.Register(api, op.Spec{
		Name: "get_status", Route: "GET /api/v1/status", Summary: "Get the server's status",
		Description: "Says who the caller is, how people can sign in, whether Meno has a model, who can read chats, and how long a message may be.",
		Who:         op.Anyone,
	}, func(ctx context.Context, caller op.Caller, _ op.None) (ServerStatus, error) {
		return a.status(ctx, caller, install)
	})
	op.Register(api, op.Spec{
		Name: "sign_out", Route: "POST /api/v1/auth/sign-out", Summary: "Sign out",
		Description: "Revokes the caller's token and clears the cookie. A guest who signs out cannot get back to their work.",
		Who:         op.Anyone, NoTool: NoToolSignIn,
	}, a.signOut)

	op.Register(api, op.Spec{
		Name: "get_profile", Route: "GET /api/v1/me", Summary: "Get your profile",
		Description: "Returns the caller's name, role, age or grade, theme and classes.", Who: op.SignedIn,
	}, a.getProfile)
	op.Register(api, op.Spec{
		Name: "update_profile", Route: "PATCH /api/v1/me", Summary: "Change your profile",
		Description: "Changes the fields that are given, and leaves the rest.", Who: op.SignedIn, NoTool: NoToolSettings,
	}, a.updateProfile)
	op.Register(api, op.Spec{
		Name: "list_devices", Route: "GET /api/v1/me/devices", Summary: "List where you are signed in",
		Description: "Lists the caller's tokens, without their secrets.", Who: op.SignedIn, NoTool: NoToolSecret,
	}, a.listDevices)
	op.Register(api, op.Spec{
		Name: "sign_out_device", Route: "DELETE /api/v1/me/devices/{id}", Summary: "Sign a device out",
		Description: "Revokes one of the caller's tokens, or all the others.", Who: op.SignedIn, NoTool: NoToolSecret,
	}, a.signOutDevice)
	a.registerAccess(api)

	op.Register(api, op.Spec{
		Name: "get_policy", Route: "GET /api/v1/settings/policy", Summary: "Get who may use Meno",
		Description: "Says whether guests and open sign-up are on, and how long data is kept.", Who: IsOwner, NoTool: NoToolSettings,
	}, a.getPolicy)
	op.Register(api, op.Spec{
		Name: "set_policy", Route: "PUT /api/v1/settings/policy", Summary: "Set who may use Meno",
		Description: "Turns guests and open sign-up on or off, and sets how long data is kept. Older data goes within the hour.",
		Who:         IsOwner, NoTool: NoToolSettings,
	}, a.setPolicy)
}

func (a *Accounts) signInGuest(ctx context.Context, _ op.Caller, in Sharing) (SignIn, error) {
	policy, err := ReadPolicy(ctx, a.db)
	if err != nil {
		return SignIn{}, err
	}
	if !policy.Guests {
		return SignIn{}, op.Errorf(op.Forbidden, "This Meno does not take guests. Sign in, or join with your class's code.")
	}
	token, err := a.CreateGuest(ctx, in)
	if err != nil {
		return SignIn{}, err
	}
	return token.Hand(ctx), nil
}
