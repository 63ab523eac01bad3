package signin

import (
	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations. None is an MCP tool, and no response of theirs is stored.
func (d *Doors) Register(api *op.API) {
	newAccounts := op.PerAddress(d.o.Limits.GuestsPerHour, "new accounts")
	op.Register(api, limited(newAccounts, door(op.Anyone, "sign_up", "POST /api/v1/auth/sign-up", "Make an account",
		"Makes an account with an email address and a password, and signs it in. A guest who calls this keeps all their work.")), d.signUp)
	op.Register(api, door(op.Anyone, "sign_in", "POST /api/v1/auth/password", "Sign in with a password",
		"Returns a token, which is also set as a cookie. Wrong guesses are throttled."), d.signInByPassword)
	op.Register(api, door(account.IsMember, "set_login", "PUT /api/v1/me/login", "Set your email address and password",
		"Changes either, or gives an account its first. A new password signs the other devices out."), d.setLogin)
	op.Register(api, door(op.Anyone, "request_reset", "POST /api/v1/auth/reset-requests", "Ask for a link to reset a password",
		"Mails a link if an account has the address, and answers the same if none has."), d.requestReset)
	op.Register(api, door(op.Anyone, "reset_password", "POST /api/v1/auth/reset", "Choose a new password",
		"Uses a reset link, ends every other way in to the account, and signs it in."), d.resetPassword)
	op.Register(api, door(account.IsMember, "resend_verification", "POST /api/v1/me/verification-requests", "Ask for a link to verify your address",
		"Mails the link again."), d.resendVerification)
	op.Register(api, door(account.IsMember, "verify_email", "POST /api/v1/me/verification", "Verify your address",
		"Uses a link that was mailed to the caller's address."), d.verifyEmail)

	op.Register(api, door(op.Anyone, "find_class", "POST /api/v1/auth/class", "Look up a class's code",
		"Names the class that a code would join. Wrong guesses are throttled."), d.findClass)
	op.Register(api, limited(newAccounts, door(op.Anyone, "join_class", "POST /api/v1/auth/join", "Join a class by its code",
		"Puts the caller in a class. Anyone but a signed-in learner gets an account and a personal code; a guest keeps their work.")), d.joinClass)
	op.Register(api, door(op.Anyone, "sign_in_by_code", "POST /api/v1/auth/code", "Sign in with a personal code",
		"Returns a token for the learner whose card has the code. Wrong guesses are throttled."), d.signInByCode)
	op.Register(api, door(func(c op.Caller) bool { return c.Role == account.Learner }, "make_my_card", "POST /api/v1/me/cards", "Get a personal code",
		"Makes another code with which the learner can sign in on any device. It is shown only once."), d.makeOwnCard)

	op.Register(api, door(op.Anyone, "send_phone_code", "POST /api/v1/auth/phone-codes", "Send a code to a phone",
		"Texts a six-digit code, which works once within ten minutes."), d.textCode)
	op.Register(api, door(op.Anyone, "sign_in_by_phone", "POST /api/v1/auth/phone", "Sign in with a phone's code",
		"Signs in to the number's account, or makes one. A guest keeps their work."), d.signInByPhone)
	op.Register(api, door(op.Anyone, "start_provider_sign_in", "POST /api/v1/auth/providers/{provider}/departure", "Start to sign in with a provider",
		"Returns the address to send the browser to. The provider sends it back to /sign-in/return with a state and a code."), d.depart)
	op.Register(api, door(op.Anyone, "finish_provider_sign_in", "POST /api/v1/auth/providers/{provider}/arrival", "Finish signing in with a provider",
		"Signs in to that person's account, or makes one. A guest keeps their work."), d.arrive)

	op.Register(api, door(account.IsOwner, "invite_teacher", "POST /api/v1/invitations", "Invite a teacher",
		"Returns a link that makes one teacher, and mails it if it can."), d.invite)
	op.Register(api, door(account.IsOwner, "list_invitations", "GET /api/v1/invitations", "List open invitations",
		"Lists the invitations that nobody has used, without their links."), d.listInvitations)
	op.Register(api, door(account.IsOwner, "withdraw_invitation", "DELETE /api/v1/invitations/{id}", "Withdraw an invitation",
		"Stops its link from working."), d.withdrawInvitation)
	op.Register(api, door(op.Anyone, "read_invitation", "POST /api/v1/auth/invitation", "Look at an invitation",
		"Says which role a link offers, without using it. To use it, send it with any way in, or to accept_invitation."), d.readInvitation)
	op.Register(api, door(account.IsMember, "accept_invitation", "POST /api/v1/me/role", "Accept an invitation",
		"Gives the caller's account the link's role, and returns a new token in place of all its others."), d.acceptInvitation)
	op.Register(api, door(account.IsOwner, "remove_teacher", "DELETE /api/v1/teachers/{id}", "Remove a teacher",
		"Makes a teacher a learner and signs them out. A class that is left with no teacher passes to the owner."), d.removeTeacher)
}

func door(who op.Rule, name, route, summary, description string) op.Spec {
	return op.Spec{Name: name, Route: route, Summary: summary, Description: description, Who: who, NoTool: account.NoToolSecret, Unkept: true}
}

func limited(limit *op.Limit, spec op.Spec) op.Spec {
	spec.Limit = limit
	return spec
}
