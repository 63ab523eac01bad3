package quiz

import (
	"meno/internal/account"
)

// Holdings are this package's tables.
var Holdings = []account.Holding{
	{Table: "quizzes", Whose: account.Own, Shown: "id account_id source_id created_at place title document_id comment comment_model comment_awaited", Old: "created_at < $1", Key: "id"},
	{
		Table: "quiz_questions", Whose: "quiz_id IN (SELECT id FROM quizzes WHERE account_id = $1)",
		Shown:    "quiz_id position id kind prompt skill model given correct mistake answered_at difficulty topic page judge remark appealed",
		Withheld: "options answer why",
	},
}
