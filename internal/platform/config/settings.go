package config

import (
	"strings"

	"meno/internal/platform/llm"
)

// Setting is one row of the table.
type Setting struct {
	Group   string
	Name    string // in the environment and in .env
	Default string
	Secret  bool // never printed or logged
	Help    string
	parse   func(value string) error
}

// Flag is the setting's name on the command line: MENO_PUBLIC_URL is --public-url.
func (s Setting) Flag() string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimPrefix(s.Name, "MENO_")), "_", "-")
}

// Settings lists every setting. After changing the table, run `go test ./internal/platform/config
// -update` to rewrite docs/configuration.md and .env.example.
func Settings() []Setting { return table(&values{}) }

//nolint:funlen // one table, so that every setting is in one place
func table(v *values) []Setting {
	const (
		server, model, safety, limits, watching = "Server", "Model", "Safety", "Limits", "Logs and metrics"
		signIn, email, phone, study             = "Sign-in providers", "Email", "Phone", "Search and voice"
		teach, s3Server                         = "Teach", "S3"
		public, secret                          = false, true

		ownServer = "Address of that model's server, ending in /v1. By default it is the chat model's."
		ownKey    = "Its API key. The chat model's key is used only at the chat model's address."
	)
	return []Setting{
		{server, "MENO_ADDR", "127.0.0.1:6366", public,
			"Host and port to listen on. Use 0.0.0.0:6366 to let other machines in.", hostAndPort(&v.Addr)},
		{server, "MENO_DATA", "", public,
			"Folder for Meno's data. By default it is in your user data folder.", folder(&v.Data)},
		{server, "MENO_DATABASE_URL", "", secret,
			"A postgres:// address, to use PostgreSQL instead of SQLite in the data folder.", postgresURL(&v.DatabaseURL)},
		{server, "MENO_FILES_BUCKET", "", public,
			"A place in S3, such as s3://school/files, to keep photos and documents instead of the data folder. Replicas need it.", bucket(&v.FilesBucket)},
		{server, "MENO_TRUSTED_PROXIES", "", public,
			"Addresses or networks of the proxies whose X-Forwarded-For is believed, separated by commas.", networks(&v.TrustedProxies)},
		{server, "MENO_PUBLIC_URL", "", public,
			"The address that browsers use, such as https://meno.example.org. A proxy, email and sign-in providers need it.", site(&v.PublicURL)},
		{server, "MENO_CORS_ORIGINS", "", public,
			"Other sites whose pages may call the API as the learner, separated by commas.", origins(&v.CORSOrigins)},
		{server, "MENO_HTTPS", "off", public,
			"Set to on to serve HTTPS, with a certificate that Meno signs itself unless one is given.", oneOf(&v.https, "on", "off")},
		{server, "MENO_TLS_CERT", "", public,
			"A PEM file with a certificate and its chain. It turns HTTPS on.", folder(&v.HTTPS.Cert)},
		{server, "MENO_TLS_KEY", "", public,
			"The PEM file with that certificate's key.", folder(&v.HTTPS.Key)},
		{server, "MENO_TOKEN", "", secret,
			"The access token that meno mcp acts with.", text(&v.Token)},
		{server, "MENO_ROOM_PATIENCE", "2m", public,
			"How long a teacher may be gone from a live room before it ends by itself.", duration(&v.RoomPatience)},
		{server, "MENO_PYTHON_MIRROR", "", public,
			"Where Python's data libraries are fetched from when the owner asks: a copy of Pyodide's distribution, or off. By default it is Pyodide's own, at cdn.jsdelivr.net.", text(&v.PythonMirror)},
		{server, "MENO_CLOCK_AHEAD", "", public,
			"Runs Meno's clock ahead by a time such as 24h, to try out reviews. What is stored gets those dates, so use a spare data folder.", duration(&v.ClockAhead)},

		{email, "MENO_SMTP_URL", "", secret,
			"A mail server: smtp://user:password@host:587, or smtps:// for port 465. Add ?tls=off for one with no encryption.", text(&v.Mail.URL)},
		{email, "MENO_MAIL_FROM", "", public,
			"The address that mail comes from.", text(&v.Mail.From)},

		{signIn, "MENO_GOOGLE_CLIENT_ID", "", public, "Google's OAuth client id.", text(&v.SignIn.Google.ClientID)},
		{signIn, "MENO_GOOGLE_CLIENT_SECRET", "", secret, "That client's secret.", text(&v.SignIn.Google.ClientSecret)},
		{signIn, "MENO_MICROSOFT_CLIENT_ID", "", public, "Microsoft's application id.", text(&v.SignIn.Microsoft.ClientID)},
		{signIn, "MENO_MICROSOFT_CLIENT_SECRET", "", secret, "That application's secret.", text(&v.SignIn.Microsoft.ClientSecret)},
		{signIn, "MENO_MICROSOFT_ISSUER", "https://login.microsoftonline.com/common/v2.0", public,
			"Put your tenant's id in place of common to let in only its accounts.", service(&v.SignIn.Microsoft.Issuer)},
		{signIn, "MENO_APPLE_CLIENT_ID", "", public, "Apple's Services ID.", text(&v.SignIn.Apple.ClientID)},
		{signIn, "MENO_APPLE_TEAM_ID", "", public, "The id of your Apple developer team.", text(&v.SignIn.AppleTeam)},
		{signIn, "MENO_APPLE_KEY_ID", "", public, "The id of its key for Sign in with Apple.", text(&v.SignIn.AppleKeyID)},
		{signIn, "MENO_APPLE_KEY_FILE", "", public, "The .p8 file with that key.", folder(&v.SignIn.AppleKeyFile)},
		{signIn, "MENO_APPLE_ISSUER", "https://appleid.apple.com", public, "Apple's issuer.", service(&v.SignIn.Apple.Issuer)},
		{signIn, "MENO_OIDC_ISSUER", "", public,
			"The issuer of any other OpenID Connect provider, such as https://example.eu.auth0.com/.", service(&v.SignIn.OIDC.Issuer)},
		{signIn, "MENO_OIDC_CLIENT_ID", "", public, "Meno's client id there.", text(&v.SignIn.OIDC.ClientID)},
		{signIn, "MENO_OIDC_CLIENT_SECRET", "", secret, "That client's secret, if it has one.", text(&v.SignIn.OIDC.ClientSecret)},
		{signIn, "MENO_OIDC_NAME", "your school account", public, "What follows “Continue with” on its button.", text(&v.SignIn.OIDCName)},
		{signIn, "MENO_TOKEN_ISSUER", "", public,
			"An issuer whose ID tokens are taken as bearer tokens, such as https://securetoken.google.com/PROJECT.", service(&v.SignIn.TokenIssuer)},
		{signIn, "MENO_TOKEN_AUDIENCE", "", public,
			"The audience that they must name: Firebase's project id, or Auth0's client id or API.", text(&v.SignIn.TokenAudience)},

		{phone, "MENO_TWILIO_ACCOUNT_SID", "", public, "The Twilio account that sends one-time codes.", text(&v.SignIn.Phone.TwilioAccount)},
		{phone, "MENO_TWILIO_AUTH_TOKEN", "", secret, "That account's token.", text(&v.SignIn.Phone.TwilioToken)},
		{phone, "MENO_TWILIO_FROM", "", public, "The number that they come from, or a messaging service's SID.", text(&v.SignIn.Phone.TwilioFrom)},
		{phone, "MENO_TWILIO_URL", "https://api.twilio.com", public, "Twilio's API, which differs by region.", service(&v.SignIn.Phone.TwilioURL)},
		{phone, "MENO_SMS_WEBHOOK_URL", "", secret, "An address that is posted each code to send, in place of Twilio.", service(&v.SignIn.Phone.WebhookURL)},
		{phone, "MENO_SMS_WEBHOOK_TOKEN", "", secret, "A bearer token for that address.", text(&v.SignIn.Phone.WebhookToken)},

		{model, "MENO_PROVIDER", "", public,
			"A preset, which brings an address and models: " + strings.Join(llm.Providers(), ", ") + ".", text(&v.Model.Provider)},
		{model, "MENO_MODEL_URL", "", public,
			"Address of an OpenAI-compatible server, ending in /v1.", text(&v.Model.URL)},
		{model, "MENO_MODEL_KEY", "", secret,
			"The provider's API key.", text(&v.Model.Key)},
		{model, "MENO_MODEL", "", public,
			"The model that words replies, and plans what is beyond the engine.", text(&v.Model.Model)},
		{model, "MENO_MODEL_FALLBACK", "", public,
			"The model to try once when that one fails.", text(&v.Model.Fallback)},
		{model, "MENO_AUTO_GRAPH", "on", public,
			"Set to off, and the model looks for concepts only on request, not in short notes and opened sections.", oneOf(&v.autoGraph, "on", "off")},
		{model, "MENO_MODEL_FAST", "", public,
			"The model for small jobs. By default it is MENO_MODEL.", text(&v.Model.Fast)},
		{model, "MENO_VISION_MODEL", "", public,
			"The model that reads pictures.", text(&v.Model.Vision)},
		{model, "MENO_VISION_FALLBACK", "", public,
			"The model to try once when the vision model fails.", text(&v.Model.VisionFallback)},
		{model, "MENO_MODEL_FIRST_TOKEN_TIMEOUT", "", public,
			"How long to wait for a reply to begin. By default 10s, or 1m with a local server's preset.", duration(&v.Model.FirstTokenTimeout)},
		{model, "MENO_MODEL_TIMEOUT", "", public,
			"How long to wait for a whole reply. By default 1m, or 3m with a local server's preset.", duration(&v.Model.ReplyTimeout)},
		{model, "MENO_MODEL_RPM", "0", public,
			"The pace: model calls a minute, shared by everyone. 0 is no limit.", atLeast(0, &v.Model.CallsPerMinute)},
		{model, "MENO_MODEL_CONTEXT", "0", public,
			"Size of the model's context in tokens. 0 leaves it to the preset and the server.", atLeast(0, &v.Model.ContextTokens)},

		{study, "MENO_EMBEDDING_MODEL", "", public,
			"A model that lets search match by meaning. Changing it re-indexes every document in the background.", text(&v.Model.Embedding)},
		{study, "MENO_EMBEDDING_URL", "", public, ownServer, text(&v.Model.EmbeddingAt.URL)},
		{study, "MENO_EMBEDDING_KEY", "", secret, ownKey, text(&v.Model.EmbeddingAt.Key)},
		{study, "MENO_TRANSCRIPTION_MODEL", "", public,
			"A model that turns speech into text, such as whisper-1. Without one there is no voice input.", text(&v.Model.Transcription)},
		{study, "MENO_TRANSCRIPTION_URL", "", public, ownServer, text(&v.Model.TranscriptionAt.URL)},
		{study, "MENO_TRANSCRIPTION_KEY", "", secret, ownKey, text(&v.Model.TranscriptionAt.Key)},
		{study, "MENO_SPEECH_MODEL", "", public,
			"A model that reads aloud, such as tts-1. Without one the browser's own voice does.", text(&v.Model.Speech)},
		{study, "MENO_SPEECH_URL", "", public, ownServer, text(&v.Model.SpeechAt.URL)},
		{study, "MENO_SPEECH_KEY", "", secret, ownKey, text(&v.Model.SpeechAt.Key)},
		{study, "MENO_SPEECH_VOICE", "alloy", public, "The name of one of that model's voices.", text(&v.Voice)},

		{teach, "MENO_EXERCISES", "", public,
			"A folder of your own exercises. Changes show within a minute.", folder(&v.Exercises.Folder)},
		{teach, "MENO_EXERCISES_BUCKET", "", public,
			"The same in S3, such as s3://school/exercises.", bucket(&v.Exercises.Bucket)},
		{s3Server, "MENO_S3_URL", "", public,
			"Address of the S3 server, such as https://s3.eu-west-2.amazonaws.com or http://127.0.0.1:9000.", text(&v.S3.URL)},
		{s3Server, "MENO_S3_REGION", "", public, "The bucket's region. By default the server is asked.", text(&v.S3.Region)},
		{s3Server, "MENO_S3_ACCESS_KEY", "", secret,
			"A key that may list and read exercises, and for MENO_FILES_BUCKET also write and delete. Without one Meno is anonymous: it never looks for credentials elsewhere.", text(&v.S3.AccessKey)},
		{s3Server, "MENO_S3_SECRET_KEY", "", secret, "That key's secret.", text(&v.S3.SecretKey)},

		{safety, "MENO_HELPLINE", "", public,
			"Whom a learner in distress is told to contact, such as: Childline on 0800 1111.", text(&v.Safety.Helpline)},
		{safety, "MENO_MODERATION_MODEL", "", public,
			"A provider's moderation model, to screen messages beside Meno's own rules.", text(&v.Safety.ModerationModel)},
		{safety, "MENO_MODERATION_URL", "", public,
			"Address of that provider, ending in /v1. By default it is the chat model's.", text(&v.Safety.ModerationURL)},
		{safety, "MENO_MODERATION_KEY", "", secret, ownKey, text(&v.Safety.ModerationKey)},

		{limits, "MENO_LIMITS", "on", public,
			"Set to off to lift the rates and daily caps, for benchmarks. Limits on size, guessing and texts stay.", oneOf(&v.limits, "on", "off")},
		{limits, "MENO_LIMIT_MESSAGE_CHARS", "8000", public,
			"Characters in a message.", atLeast(1, &v.Limits.MessageChars)},
		{limits, "MENO_LIMIT_EXPRESSION_CHARS", "2000", public,
			"Characters in one piece of maths.", atLeast(1, &v.Limits.ExpressionChars)},
		{limits, "MENO_LIMIT_EXPRESSION_DEPTH", "100", public,
			"How deeply maths may nest.", atLeast(1, &v.Limits.ExpressionDepth)},
		{limits, "MENO_LIMIT_EXPRESSION_DIGITS", "10000", public,
			"Digits in any value, up to 50000.", between(1, 50000, &v.Limits.ExpressionDigits)},
		{limits, "MENO_LIMIT_PHOTO_MB", "20", public,
			"Megabytes in a photo, or in a PDF that a page is taken from.", atLeast(1, &v.Limits.PhotoMB)},
		{limits, "MENO_LIMIT_PHOTO_MEGAPIXELS", "50", public,
			"Megapixels in a photo.", atLeast(1, &v.Limits.PhotoMegapixels)},
		{limits, "MENO_LIMIT_AUDIO_MB", "25", public, "Megabytes in a recording, up to 25.", between(1, 25, &v.Limits.AudioMB)},
		{limits, "MENO_LIMIT_DOCUMENT_MB", "100", public, "Megabytes in a document, or in a paper's files.", atLeast(1, &v.Limits.DocumentMB)},
		{limits, "MENO_LIMIT_DOCUMENT_PAGES", "2000", public, "Pages in a document.", between(1, 100000, &v.Limits.DocumentPages)},
		{limits, "MENO_LIMIT_UNPACKED_MB", "500", public,
			"Megabytes that a DOCX, PPTX or EPUB file may unpack to.", atLeast(1, &v.Limits.UnpackedMB)},
		{limits, "MENO_LIMIT_LIBRARY_MB", "1000", public, "Megabytes in all of one person's documents. As much again is allowed for their papers, and for each class's.", atLeast(1, &v.Limits.LibraryMB)},
		{limits, "MENO_LIMIT_TURNS", "60", public,
			"Turns a minute for each learner. 0 is no limit.", atLeast(0, &v.Limits.TurnsPerMinute)},
		{limits, "MENO_LIMIT_MARKS", "600", public,
			"Times a minute that each side of a live room may draw or write. 0 is no limit.", atLeast(0, &v.Limits.MarksPerMinute)},
		{limits, "MENO_LIMIT_GUESTS", "120", public,
			"New guests an hour from one network address, and as many new accounts. 0 is no limit.", atLeast(0, &v.Limits.GuestsPerHour)},
		{limits, "MENO_LIMIT_GUESSES", "10", public,
			"Wrong guesses in 15 minutes at one password from one address. An address may make 20 times as many in all.", between(1, 100000, &v.Limits.Guesses)},
		{limits, "MENO_LIMIT_TEXTS", "200", public,
			"One-time codes a day sent to phones, in all.", atLeast(1, &v.Limits.TextsPerDay)},
		{limits, "MENO_LIMIT_LEARNER_CALLS", "300", public,
			"Model calls a day for each learner. 0 is no limit.", atLeast(0, &v.Limits.LearnerCalls)},
		{limits, "MENO_LIMIT_GUEST_CALLS", "300", public,
			"Model calls a day shared by all guests on other machines. 0 is no limit.", atLeast(0, &v.Limits.RemoteGuestsCalls)},
		{limits, "MENO_LIMIT_INSTALL_CALLS", "3000", public,
			"Model calls a day in all. 0 is no limit.", atLeast(0, &v.Limits.InstallCalls)},
		{limits, "MENO_LIMIT_WORKING", "500", public,
			"Requests that one server works on at once, not counting those that wait on a model, a client or news. More get a 503. 0 is no limit.", atLeast(0, &v.Limits.Load.Working)},
		{limits, "MENO_LIMIT_OPEN", "20000", public,
			"Requests and sockets that one server has open, waiting or not. More get a 503. 0 is no limit.", atLeast(0, &v.Limits.Load.Open)},
		{limits, "MENO_LIMIT_TRANSFER_MB", "256", public,
			"Megabytes of uploads that one server holds at once; more wait their turn. As much again is allowed for downloads. 0 is no limit.", atLeast(0, &v.Limits.Load.BodyMB)},
		{limits, "MENO_LIMIT_MODEL_WAITING", "1000", public,
			"Calls from one server that wait on a model at once. Beyond it the built-in tutor carries on. 0 is no limit.", atLeast(0, &v.Model.MostWaiting)},

		{watching, "MENO_LOG_LEVEL", "info", public,
			"One of debug, info, warn and error. Reads are logged at debug and writes at info.", level(&v.LogLevel)},
		{watching, "MENO_LOG_FORMAT", "auto", public,
			"One of text, json and auto, which is text on a terminal and JSON otherwise.", oneOf(&v.LogFormat, "auto", "text", "json")},
		{watching, "MENO_METRICS_TOKEN", "", secret,
			"A bearer token that opens /metrics to other machines.", text(&v.MetricsToken)},
	}
}
