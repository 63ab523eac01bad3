package account

// Holding declares a table that holds people's data. Each feature lists its own, and from the lists
// come "download all my data" and the expiry of old work. A test holds them against the schema.
type Holding struct {
	Table string
	// Whose is the condition that picks the rows of the account $1.
	Whose string
	// Shown are the columns that the person gets, and Withheld the rest: credentials, answer keys and
	// other people's ids. Both are separated by spaces.
	Shown, Withheld string
	// Files is the blob folder that has a file named for each row's id, and Ending is SQL for what that is saved with.
	Files, Ending string
	// Filed is the condition that picks the rows which have a file, if not all do.
	Filed string
	// Old is the condition that picks the rows which are older than $1, and Key is their primary key.
	// Without it, rows go only with the row that they hang from.
	Old, Key string
}

// Own is the Whose of a table that names the account itself.
const Own = "account_id = $1"

// Holdings are the tables of this package and of those inside it.
var Holdings = []Holding{
	{
		Table: "accounts", Whose: "id = $1", Withheld: "password_hash",
		Shown: "id role name age grade theme email email_verified alert_mail created_at seen_at",
	},
	{Table: "tokens", Whose: Own, Shown: "account_id way shared name scopes created_at expires_at used_at", Withheld: "hash"},
	{Table: "identities", Whose: Own, Shown: "account_id way issuer subject created_at"},
	{Table: "personal_codes", Whose: Own, Shown: "account_id created_at used_at", Withheld: "hash"},
	{Table: "tickets", Whose: Own, Shown: "id account_id purpose subject created_at expires_at", Withheld: "hash"},
	{Table: "account_spending", Whose: Own, Shown: "account_id day calls input_tokens output_tokens"},
	{Table: "class_members", Whose: Own, Shown: "account_id class_id name managed joined_at"},
	{Table: "class_teachers", Whose: Own, Shown: "account_id class_id"},
	// The stored responses are copies, kept for a day, of what the other tables hold.
	{Table: "idempotency_keys", Whose: Own, Shown: "account_id records settled created_at", Withheld: "key_hash fingerprint response"},
}
