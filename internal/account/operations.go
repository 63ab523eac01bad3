package account

import (
	"context"

	"meno/internal/platform/op"
)

// Install is what the operations need to know about this Meno.
type Install struct {
	HasModel   bool
	SeesImages bool
	// SharesChats is set if what learners write goes to a provider, to be worded or screened.
	SharesChats   bool
	PhotoMB       int
	MessageChars  int
	GuestsPerHour int // from one address; 0 for no limit
}

// SignIn is the result of signing in.
type SignIn struct {
	Token string `json:"token" doc:"Send this as “Authorization: Bearer …”. It is shown only once, and using it keeps it alive."`
}

// ServerStatus is what a client needs before it shows anything.
type ServerStatus struct {
	SignedIn   bool         `json:"signed_in" doc:"Whether this request carried a valid token or cookie."`
	Model      bool         `json:"model" doc:"Whether a model is configured. The tutor works either way."`
	Vision     bool         `json:"vision" doc:"Whether a model that reads photos is configured."`
	MaySetKeys bool         `json:"may_set_keys" doc:"Whether this caller may set a problem with its answer key."`
	WhoCanRead string       `json:"who_can_read" doc:"A sentence that tells a learner who can read their chats."`
	Limits     ClientLimits `json:"limits"`
}

// ClientLimits are the limits that a client can keep to without being refused first.
type ClientLimits struct {
	MessageChars int `json:"message_chars" doc:"The most characters in a message."`
	PhotoMB      int `json:"photo_mb" doc:"The most megabytes in a photo."`
}

// Register declares this package's operations.
func (a *Accounts) Register(api *op.API, install Install) {
	op.Register(api, op.Spec{
		Name:    "create_guest",
		Route:   "POST /api/v1/auth/guest",
		Summary: "Start as a guest",
		Description: "Makes a new guest account and returns its token, which is also set as a cookie. " +
			"The token is the only way back to the guest's work, so keep it.",
		Who:    op.Anyone,
		Limit:  op.PerAddress(install.GuestsPerHour, "new guests"),
		NoTool: "a client signs in before it connects",
	}, a.signInGuest)

	op.Register(api, op.Spec{
		Name:        "get_status",
		Route:       "GET /api/v1/status",
		Summary:     "Get the server's status",
		Description: "Says whether the caller is signed in, whether Meno has a model, who can read chats, and how long a message may be.",
		Who:         op.Anyone,
	}, install.status)
}

func (a *Accounts) signInGuest(ctx context.Context, _ op.Caller, _ op.None) (SignIn, error) {
	token, err := a.CreateGuest(ctx)
	if err != nil {
		return SignIn{}, err
	}
	op.SetCookie(ctx, token.Secret, token.Expires)
	return SignIn{Token: token.Secret}, nil
}

// MaySetKeys says who may give a problem its key. Whether a key is accepted tells whether a calculation is
// right, so it is kept to the machine that Meno runs on, where the solver is to hand anyway.
func MaySetKeys(caller op.Caller) bool { return caller.Local }

func (i Install) status(_ context.Context, caller op.Caller, _ op.None) (ServerStatus, error) {
	readers := "The grown-up who runs this Meno can read your chats."
	if i.SharesChats {
		readers = "The grown-up who runs this Meno can read your chats, and they are sent to the AI service that it uses."
	}
	return ServerStatus{
		SignedIn: caller.SignedIn(), Model: i.HasModel, Vision: i.SeesImages, MaySetKeys: MaySetKeys(caller), WhoCanRead: readers,
		Limits: ClientLimits{MessageChars: i.MessageChars, PhotoMB: i.PhotoMB},
	}, nil
}
