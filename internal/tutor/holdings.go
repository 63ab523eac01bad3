package tutor

import (
	"meno/internal/account"
	"meno/internal/tutor/photo"
)

const ofOwnProblem = "problem_id IN (SELECT id FROM problems WHERE account_id = $1)"

// Holdings are the tables of this package and of those inside it. Whatever could give an answer away is withheld.
var Holdings = []account.Holding{
	{
		Table: "problems", Whose: account.Own, Old: "updated_at < $1", Key: "id", Withheld: "state attended_at",
		Shown: "id account_id text task status help_requested_at version created_at updated_at category skill difficulty " +
			"key_basis intake intake_model turns wrong_turns hints top_hint stuck quiz transfer confidence",
	},
	{
		Table: "messages", Whose: ofOwnProblem, Withheld: "held_text held_reason",
		Shown: "problem_id seq role text created_at verdict progress mistake hint_level easier_id model care",
	},
	{Table: "problem_keys", Whose: ofOwnProblem, Shown: "problem_id", Withheld: "content"},
	{Table: "problem_flags", Whose: ofOwnProblem, Shown: "problem_id kind created_at", Withheld: "detail"},
	{Table: "problem_overrides", Whose: ofOwnProblem, Shown: "problem_id field created_at", Withheld: "was value"},
	{
		// A check is never younger than its quiz, so none outlives it.
		Table: "checks", Whose: ofOwnProblem, Old: "created_at < $1", Key: "id", Withheld: "transfer_key transfer_text",
		Shown: "problem_id id quiz_id note transfer_status transfer_model transfer_given transfer_opened " +
			"quiz_right quiz_total passed confidence finished_at created_at",
	},
	{
		Table: "photos", Whose: account.Own, Files: photo.BlobFolder, Ending: "'.jpg'",
		Shown: "id account_id kind page pages rereading created_at problem_id message_seq confirmed_text edited corrected_at",
	},
	{
		Table: "photo_readings", Whose: "photo_id IN (SELECT id FROM photos WHERE account_id = $1)",
		Shown: "photo_id attempt second_look outcome source model text confidence note milliseconds created_at",
	},
}
