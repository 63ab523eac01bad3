package account

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

// Install is what the operations need to know about this Meno.
type Install struct {
	Model *llm.Client
	// Moderated is set if what learners write goes to a provider to be screened.
	Moderated     bool
	Services      Services
	Limits        ClientLimits
	GuestsPerHour int // from one address; 0 for no limit
}

// Services are the ways to sign in that the owner has configured.
type Services struct {
	Mail      bool       `json:"mail" doc:"Addresses can be verified, and passwords reset, by email."`
	Phone     bool       `json:"phone"`
	Providers []Provider `json:"providers"`
}

// Provider is an OpenID Connect provider.
type Provider struct {
	ID   string `json:"id" enum:"google,microsoft,apple,oidc"`
	Name string `json:"name"`
}

// Ways says how people can get in. A password and a code always work.
type Ways struct {
	Guest  bool `json:"guest"`
	SignUp bool `json:"sign_up"`
	Services
}

// ServerStatus is what a client needs before it shows anything.
type ServerStatus struct {
	SignedIn        bool         `json:"signed_in" doc:"Whether this request carried a valid token or cookie."`
	Account         *Profile     `json:"account,omitempty"`
	Ways            Ways         `json:"ways"`
	HasOwner        bool         `json:"has_owner" doc:"Until there is an owner, each start prints a link that makes one."`
	Model           bool         `json:"model" doc:"Whether a model is configured. The tutor works either way."`
	Vision          bool         `json:"vision" doc:"Whether a model that reads photos is configured."`
	Hears           bool         `json:"hears" doc:"Whether a model that turns speech into text is configured."`
	Speaks          bool         `json:"speaks" doc:"Whether a model that reads aloud is configured."`
	MaySetKeys      bool         `json:"may_set_keys" doc:"Whether this caller may set a problem with its answer key."`
	WhoCanRead      string       `json:"who_can_read" doc:"A sentence that tells a learner who can read their chats."`
	WhoCanReadStudy string       `json:"who_can_read_study" doc:"The same for Study, which no teacher's screen shows."`
	Limits          ClientLimits `json:"limits"`
}

// ClientLimits are the limits that a client can keep to without being refused first.
type ClientLimits struct {
	MessageChars int `json:"message_chars" doc:"The most characters in a message."`
	PhotoMB      int `json:"photo_mb" doc:"The most megabytes in a photo."`
	DocumentMB   int `json:"document_mb" doc:"The most megabytes in a document."`
}

// MaySetKeys says who may give a problem its key. Whether a key is accepted tells whether a calculation is
// right, so it is kept to teachers, and to guests on the machine that Meno runs on, where the solver is to hand anyway.
func MaySetKeys(caller op.Caller) bool {
	return IsTeacher(caller) || caller.Local && caller.Role != Learner
}

func (a *Accounts) status(ctx context.Context, caller op.Caller, install Install) (ServerStatus, error) {
	policy, policyErr := ReadPolicy(ctx, a.db)
	owner, ownerErr := FindOwner(ctx, a.db)
	if err := cmp.Or(policyErr, ownerErr); err != nil {
		return ServerStatus{}, err
	}
	s := ServerStatus{
		SignedIn: caller.SignedIn(), Ways: Ways{policy.Guests, policy.SignUp, install.Services}, HasOwner: owner != "",
		Model: install.Model.Connected(), Vision: install.Model.SeesImages(), MaySetKeys: MaySetKeys(caller),
		Hears: install.Model.Hears(), Speaks: install.Model.Speaks(), Limits: install.Limits,
	}
	if s.SignedIn {
		profile, err := a.getProfile(ctx, caller, op.None{})
		if err != nil {
			return ServerStatus{}, err
		}
		s.Account = &profile
	}
	sentOut := s.Model || s.Hears || s.Speaks || install.Model.EmbeddingModel() != "" || install.Moderated
	s.WhoCanRead, s.WhoCanReadStudy = whoCanRead(s.Account, sentOut), whoCanRead(nil, sentOut)
	if s.WhoCanRead != s.WhoCanReadStudy {
		s.WhoCanReadStudy += " A teacher or parent sees how well you know maths and the class's books. Of what you write here, they see only an answer that you send them, or a message that suggests you are not safe."
	}
	return s, nil
}

func whoCanRead(p *Profile, sentOut bool) string {
	in := func(kind string) bool {
		return p != nil && p.Role == Learner && slices.ContainsFunc(p.Classes, func(m Membership) bool { return m.Kind == kind })
	}
	readers := "The adult who runs this Meno"
	switch {
	case in("school") && in("home"):
		readers = "Your teacher, your parent and the adult who runs this Meno"
	case in("school"):
		readers = "Your teacher and the adult who runs this Meno"
	case in("home"):
		readers = "Your parent and the adult who runs this Meno"
	}
	if sentOut {
		return readers + " can read your chats, and they are sent to the AI service that it uses."
	}
	return readers + " can read your chats."
}
