package main

// outcomes are the statuses that nobody, a guest, another learner in the class and another class's teacher get.
// Where it is reached, they get what the right person does.
type outcomes [4]int

const reached = 0

var (
	anyone      = outcomes{}
	signedIn    = outcomes{401, reached, reached, reached}
	members     = outcomes{401, 403, reached, reached}
	learners    = outcomes{401, 403, reached, 403}
	teachers    = outcomes{401, 403, 403, reached}
	ownerOnly   = outcomes{401, 403, 403, 403}
	ownRecord   = outcomes{401, 404, 404, 404}
	ownAsMember = outcomes{401, 403, 404, 404}
	classmates  = outcomes{401, 404, reached, 404}
	// classmatesOrNone is for a public operation.
	classmatesOrNone = outcomes{404, 404, reached, 404}
	classRecord      = outcomes{401, 403, 403, 404}
)

// rule says who may call an operation. In its arguments, $name is a record that is made for the test.
type rule struct {
	others outcomes
	right  string // learner, teacher or owner
	args   string
	// refused is the right person's status where the test has no live secret or service to succeed with.
	// Each of these succeeds in a test of its own.
	refused int
}

const (
	inClass    = `"id": "$class"`
	ofLearner  = inClass + `, "learner": "$learner"`
	ofRecord   = inClass + `, "problem": "$problem"`
	ofDocument = `"id": "$document"`
	ofSession  = `"id": "$teaching"`
	login      = `"email": "$email", "password": "short"`
)

// rules must have a row for every operation.
var rules = map[string]rule{
	"create_guest": {anyone, "learner", ``, 0},
	"get_status":   {anyone, "learner", ``, 0},
	"sign_out":     {anyone, "learner", ``, 0},
	"list_skills":  {anyone, "learner", ``, 0},
	"read_maths":   {anyone, "learner", `"text": "1+1"`, 0},

	"sign_up":                 {anyone, "learner", `"name": "A", ` + login, 422},
	"sign_in":                 {anyone, "learner", login, 401},
	"request_reset":           {anyone, "learner", `"email": "$email"`, 409},
	"reset_password":          {anyone, "learner", `"token": "none", "password": "x"`, 404},
	"find_class":              {anyone, "learner", `"code": "$code"`, 0},
	"join_class":              {outcomes{reached, reached, reached, 409}, "learner", `"code": "$code", "name": "$email"`, 0},
	"sign_in_by_code":         {anyone, "learner", `"code": "none"`, 401},
	"send_phone_code":         {anyone, "learner", `"phone": "+447700900123"`, 404},
	"sign_in_by_phone":        {anyone, "learner", `"phone": "+447700900123", "code": "1"`, 404},
	"start_provider_sign_in":  {anyone, "learner", `"provider": "google"`, 404},
	"finish_provider_sign_in": {anyone, "learner", `"provider": "google", "secret": "", "state": "", "code": ""`, 404},
	"read_invitation":         {anyone, "learner", `"token": "none"`, 404},

	"get_profile":         {signedIn, "learner", ``, 0},
	"update_profile":      {signedIn, "learner", `"age": 9`, 0},
	"list_devices":        {signedIn, "learner", ``, 0},
	"sign_out_device":     {ownRecord, "learner", `"id": "$device"`, 0},
	"create_access_token": {signedIn, "learner", `"name": "A", "scopes": ["solve"]`, 0},
	"list_access_tokens":  {signedIn, "learner", ``, 0},
	"revoke_access_token": {ownRecord, "learner", `"id": "$access"`, 0},
	"download_my_data":    {signedIn, "learner", ``, 0},
	"delete_my_account":   {signedIn, "learner", ``, 0},
	"set_login":           {members, "learner", login, 422},
	"resend_verification": {members, "learner", ``, 409},
	"verify_email":        {members, "learner", `"token": "none"`, 404},
	"accept_invitation":   {members, "learner", `"token": "none"`, 404},
	"make_my_card":        {learners, "learner", ``, 0},
	"leave_class":         {ownAsMember, "learner", `"id": "$joined"`, 0},

	"get_policy":          {ownerOnly, "owner", ``, 0},
	"set_policy":          {ownerOnly, "owner", `"guests": true, "sign_up": true, "keep_days": 0`, 0},
	"invite_teacher":      {ownerOnly, "owner", `"for": "A"`, 0},
	"list_invitations":    {ownerOnly, "owner", ``, 0},
	"withdraw_invitation": {ownerOnly, "owner", `"id": "$invitation"`, 0},
	"remove_teacher":      {ownerOnly, "owner", `"id": "$colleague"`, 0},
	"get_model":           {ownerOnly, "owner", ``, 0},
	"connect_model":       {ownerOnly, "owner", ``, 0},
	"forget_model":        {ownerOnly, "owner", ``, 0},
	"test_model":          {ownerOnly, "owner", ``, 0},
	"list_models":         {ownerOnly, "owner", ``, 422},
	"get_model_use":       {ownerOnly, "owner", ``, 0},
	"list_prompts":        {ownerOnly, "owner", ``, 0},
	"get_prompt":          {ownerOnly, "owner", `"name": "quiz_gen"`, 0},
	"override_prompt":     {ownerOnly, "owner", `"name": "quiz_gen", "text": "Set a quiz."`, 0},
	"reset_prompt":        {ownerOnly, "owner", `"name": "quiz_gen"`, 0},
	"get_python":          {signedIn, "learner", ``, 0},
	"install_python":      {ownerOnly, "owner", ``, 409},

	"create_problem":        {signedIn, "learner", `"text": "1+1"`, 0},
	"list_problems":         {signedIn, "learner", ``, 0},
	"practise_skill":        {signedIn, "learner", `"id": "$skill"`, 0},
	"upload_photo":          {signedIn, "learner", `"file": {"base64": "$picture"}`, 0},
	"get_problem":           {ownRecord, "learner", `"id": "$problem"`, 0},
	"take_turn":             {ownRecord, "learner", `"id": "$problem", "text": "idk"`, 0},
	"delete_problem":        {ownRecord, "learner", `"id": "$problem"`, 0},
	"get_picture":           {ownRecord, "learner", `"id": "$problem"`, 0},
	"another_like_this":     {ownRecord, "learner", `"id": "$problem"`, 0},
	"get_check":             {ownRecord, "learner", `"id": "$solved"`, 0},
	"start_check":           {ownRecord, "learner", `"id": "$solved"`, 0},
	"answer_check_question": {ownRecord, "learner", `"id": "$solved", $choice`, 0},
	"answer_transfer":       {ownRecord, "learner", `"id": "$quizzed", "text": "1000"`, 0},
	"skip_transfer":         {ownRecord, "learner", `"id": "$quizzed"`, 0},
	"open_transfer":         {ownRecord, "learner", `"id": "$skipped"`, 0},
	"get_photo":             {ownRecord, "learner", `"id": "$photo"`, 0},
	"get_photo_image":       {ownRecord, "learner", `"id": "$photo"`, 0},
	"retry_photo":           {ownRecord, "learner", `"id": "$photo"`, 0},
	"delete_photo":          {ownRecord, "learner", `"id": "$photo"`, 0},

	"get_today":                 {signedIn, "learner", ``, 0},
	"set_time_zone":             {signedIn, "learner", `"time_zone": "Asia/Tokyo"`, 0},
	"get_map":                   {ownRecord, "learner", `"document": "$document"`, 0},
	"get_concept":               {ownRecord, "learner", `"concept": "$concept"`, 0},
	"practise_concept":          {outcomes{401, 409, 409, 409}, "learner", `"concept": "$concept"`, 0},
	"get_graph":                 {ownRecord, "learner", ofDocument, 0},
	"refine_graph":              {ownRecord, "learner", ofDocument, 409},
	"get_learning_bar":          {ownRecord, "learner", ofDocument, 0},
	"mark_section":              {ownRecord, "learner", ofDocument + `, "section": "$section", "status": "learned"`, 0},
	"list_subtopics":            {signedIn, "learner", ``, 0},
	"get_subtopic_memory":       {ownRecord, "learner", `"document": "$document"`, 0},
	"get_subtopic_memory_full":  {ownRecord, "learner", `"document": "$document"`, 0},
	"erase_subtopic_memory":     {ownRecord, "learner", `"document": "$discussed"`, 0},
	"erase_conversation_memory": {signedIn, "learner", ``, 0},
	"report_understanding":      {ownRecord, "learner", `"id": "$lesson", "feeling": "got_it"`, 0},
	"list_reviews":              {ownRecord, "learner", `"document": "$document"`, 0},
	"review_flashcard":          {ownRecord, "learner", `"id": "$card", "grade": "good"`, 0},
	"get_heat_map":              {classRecord, "teacher", inClass, 0},
	"get_learner_map":           {classRecord, "teacher", ofLearner, 0},
	"get_learner_concept":       {classRecord, "teacher", ofLearner + `, "concept": "$skill"`, 0},

	"list_classes":   {teachers, "teacher", ``, 0},
	"create_class":   {teachers, "teacher", `"name": "Ash"`, 0},
	"list_teachers":  {teachers, "teacher", ``, 0},
	"get_class":      {classRecord, "teacher", inClass, 0},
	"update_class":   {classRecord, "teacher", inClass + `, "joinable": true`, 0},
	"share_class":    {classRecord, "teacher", inClass + `, "teacher": "$colleague"`, 0},
	"unshare_class":  {classRecord, "teacher", inClass + `, "teacher": "$colleague"`, 0},
	"list_learners":  {classRecord, "teacher", inClass, 0},
	"add_learner":    {classRecord, "teacher", inClass + `, "name": "A"`, 0},
	"import_roster":  {classRecord, "teacher", inClass + `, "file": {"base64": "QWRh"}`, 0},
	"make_cards":     {classRecord, "teacher", inClass, 0},
	"update_learner": {classRecord, "teacher", ofLearner + `, "name": "` + learnerName + `"`, 0},
	"remove_learner": {classRecord, "teacher", ofLearner, 0},
	"reset_learner":  {classRecord, "teacher", ofLearner, 0},

	"get_board":            {classRecord, "teacher", inClass, 0},
	"get_charts":           {classRecord, "teacher", inClass, 0},
	"list_records":         {classRecord, "teacher", inClass, 0},
	"export_results":       {classRecord, "teacher", inClass, 0},
	"export_training_set":  {classRecord, "teacher", inClass, 0},
	"get_transcript":       {classRecord, "teacher", ofRecord, 0},
	"get_record_photo":     {classRecord, "teacher", ofRecord + `, "photo": "$working"`, 0},
	"correct_tags":         {classRecord, "teacher", ofRecord + `, "category": "other", "difficulty": "hard"`, 0},
	"correct_key":          {classRecord, "teacher", ofRecord + `, "answer": "4", "overrule": true`, 0},
	"dismiss_record":       {classRecord, "teacher", ofRecord, 0},
	"delete_record":        {classRecord, "teacher", ofRecord, 0},
	"suggest_similar":      {classRecord, "teacher", ofRecord, 0},
	"list_alerts":          {teachers, "teacher", `"learner": "$alerted"`, 0},
	"upload_document":      {signedIn, "learner", `"file": {"base64": "Tm90ZXMu"}`, 0},
	"list_documents":       {signedIn, "learner", ``, 0},
	"get_document":         {ownRecord, "learner", ofDocument, 0},
	"update_document":      {ownRecord, "learner", ofDocument + `, "title": "Mine"`, 0},
	"edit_outline":         {ownRecord, "learner", ofDocument + `, "sections": [{"title": "All", "depth": 0, "page": 1}]`, 0},
	"read_scanned_pages":   {ownRecord, "learner", ofDocument, 409},
	"delete_document":      {ownRecord, "learner", ofDocument, 0},
	"get_page":             {ownRecord, "learner", ofDocument + `, "page": 1`, 0},
	"get_page_image":       {ownRecord, "learner", `"id": "$scan", "page": 1`, 0},
	"search_document":      {ownRecord, "learner", `"document": "$document", "q": "comet"`, 0},
	"start_chat":           {ownRecord, "learner", `"document": "$document"`, 0},
	"take_chat_turn":       {ownRecord, "learner", `"id": "$chat", "text": "new"`, 0},
	"get_chat":             {ownRecord, "learner", `"id": "$chat"`, 0},
	"list_chats":           {signedIn, "learner", ``, 0},
	"delete_chat":          {ownRecord, "learner", `"id": "$chat"`, 0},
	"create_lesson":        {ownRecord, "learner", `"document": "$document"`, 0},
	"get_lesson":           {ownRecord, "learner", `"id": "$lesson"`, 0},
	"retry_lesson":         {ownRecord, "learner", `"id": "$lesson"`, 0},
	"list_lessons":         {signedIn, "learner", ``, 0},
	"delete_lesson":        {ownRecord, "learner", `"id": "$lesson"`, 0},
	"get_summary":          {ownRecord, "learner", ofDocument, 0},
	"summarise_document":   {ownRecord, "learner", ofDocument, 0},
	"get_flashcards":       {ownRecord, "learner", ofDocument, 0},
	"make_flashcards":      {ownRecord, "learner", ofDocument, 0},
	"save_flashcard":       {ownRecord, "learner", ofDocument + `, "front": "A", "back": "B"`, 0},
	"delete_flashcard":     {ownRecord, "learner", `"id": "$card"`, 0},
	"export_flashcards":    {ownRecord, "learner", `"id": "$deck"`, 0},
	"quiz_flashcards":      {ownRecord, "learner", `"id": "$deck"`, 0},
	"get_quiz":             {ownRecord, "learner", `"id": "$quiz"`, 0},
	"answer_quiz_question": {ownRecord, "learner", `"id": "$quiz", "question_id": "$question", "text": "moon"`, 0},
	"list_quizzes":         {signedIn, "learner", ``, 0},
	"delete_quiz":          {ownRecord, "learner", `"id": "$quiz"`, 0},
	"appeal_mark":          {ownRecord, "learner", `"id": "$quiz", "question_id": "$missed"`, 0},
	"list_appeals":         {classRecord, "teacher", inClass, 0},
	"rule_on_appeal":       {classRecord, "teacher", `"id": "$appeal", "correct": true`, 0},
	"transcribe_speech":    {signedIn, "learner", `"file": {"base64": "Tm90ZXMu"}`, 409},
	"script_speech":        {signedIn, "learner", `"text": "Hello"`, 0},
	"speak":                {signedIn, "learner", `"text": "Hello"`, 409},

	"document_exists":          {signedIn, "learner", `"doc_id": "$document"`, 0},
	"get_document_topic":       {ownRecord, "learner", `"doc_id": "$document"`, 0},
	"get_document_text":        {ownRecord, "learner", `"doc_id": "$document"`, 0},
	"create_session":           {ownRecord, "learner", `"doc_id": "$document"`, 0},
	"get_session_info":         {ownRecord, "learner", `"session_id": "$session"`, 0},
	"set_explanation":          {ownRecord, "learner", `"session_id": "$session", "explanation": "Ice."`, 0},
	"store_quiz":               {ownRecord, "learner", `"session_id": "$session", "questions": [{"question": "What is 17 + 26?", "answer": "43"}]`, 0},
	"save_answer":              {ownRecord, "learner", `"session_id": "$stored", "number": 1, "answer": "4"`, 0},
	"save_evaluation":          {ownRecord, "learner", `"session_id": "$sat", "evaluation": "Good."`, 0},
	"get_all_questions":        {ownRecord, "learner", `"session_id": "$stored"`, 0},
	"get_question_with_answer": {ownRecord, "learner", `"session_id": "$stored", "number": 1`, 0},
	"get_answers":              {ownRecord, "learner", `"session_id": "$sat"`, 0},
	"get_quiz_and_answers":     {ownRecord, "learner", `"session_id": "$sat"`, 0},

	"grade_paper":           {signedIn, "learner", `"questions": [{"base64": "$sums"}]`, 0},
	"get_grading":           {ownRecord, "learner", `"id": "$grading"`, 0},
	"list_gradings":         {signedIn, "learner", ``, 0},
	"retry_grading":         {ownRecord, "learner", `"id": "$grading"`, 0},
	"delete_grading":        {ownRecord, "learner", `"id": "$grading"`, 0},
	"get_answer_image":      {ownRecord, "learner", `"id": "$cropped", "label": "1", "number": 1`, 0},
	"get_answer_page":       {ownRecord, "learner", `"id": "$pictured", "number": 1`, 0},
	"correct_transcription": {ownRecord, "learner", `"id": "$grading", "label": "1", "text": "x = 1"`, 0},
	"work_on_question":      {ownRecord, "learner", `"id": "$grading", "label": "2"`, 0},
	"mark_answer":           {signedIn, "learner", `"question": "2 + 2", "answer": "4"`, 0},
	"create_class_set":      {classRecord, "teacher", inClass + `, "questions": [{"base64": "$sums"}]`, 0},
	"list_class_sets":       {classRecord, "teacher", inClass, 0},
	"list_class_gradings":   {classRecord, "teacher", inClass, 0},
	"get_class_set":         {classRecord, "teacher", `"id": "$set"`, 0},
	"add_scripts":           {classRecord, "teacher", `"id": "$set", "answers": [{"base64": "$sums"}]`, 0},
	"start_marking":         {classRecord, "teacher", `"id": "$set"`, 0},
	"match_script":          {classRecord, "teacher", `"id": "$script", "learner": ""`, 0},
	"correct_mark":          {classRecord, "teacher", `"id": "$grading", "label": "1", "score": 1`, 0},
	"release_marks":         {classRecord, "teacher", `"id": "$set"`, 0},
	"export_marks":          {classRecord, "teacher", `"id": "$set"`, 0},
	"delete_class_set":      {classRecord, "teacher", `"id": "$set"`, 0},

	"list_exercises":      {anyone, "learner", ``, 0},
	"get_exercise":        {classmatesOrNone, "learner", `"id": "$upload"`, 0},
	"start_exercise":      {classmates, "learner", `"id": "$upload"`, 0},
	"get_peer_session":    {ownRecord, "learner", ofSession, 0},
	"save_code":           {ownRecord, "learner", ofSession + `, "code": "1", "scratch": "", "revision": 0`, 0},
	"record_run":          {ownRecord, "learner", ofSession + `, "program": "scratch", "code": "", "output": "", "end": "finished"`, 0},
	"evaluate_program":    {ownRecord, "learner", ofSession + `, "program": "peer", "code": "", "results": []`, 422},
	"check_draft":         {ownRecord, "learner", ofSession + `, "draft": "", "draft_results": [], "code_results": []`, 422},
	"tell_peer":           {ownRecord, "learner", ofSession + `, "text": "use **"`, 0},
	"choose_reason":       {ownRecord, "learner", `"id": "$resisting", "belief": 1`, 0},
	"upload_exercise":     {teachers, "teacher", `"file": {"base64": "$tiles"}`, 0},
	"delete_exercise":     {classRecord, "teacher", `"id": "$upload"`, 0},
	"list_exercise_files": {teachers, "teacher", ``, 0},
	"get_exercise_file":   {classRecord, "teacher", `"id": "$upload"`, 0},
	"prove_exercise":      {classRecord, "teacher", `"id": "$upload", "version": "", "cases": [], "results": []`, 409},
	"set_exercise":        {classRecord, "teacher", inClass + `, "exercise": "square-tiles"`, 0},
	"withdraw_exercise":   {classRecord, "teacher", inClass + `, "exercise": "$setExercise"`, 0},
	"list_set_exercises":  {classRecord, "teacher", inClass, 0},
	"list_peer_logs":      {classRecord, "teacher", inClass, 0},
	"get_peer_log":        {classRecord, "teacher", inClass + `, "session": "$teaching"`, 0},
	"export_peer_logs":    {classRecord, "teacher", inClass, 0},
	"get_study":           {classRecord, "teacher", inClass, 0},
	"set_study":           {classRecord, "teacher", inClass + `, "consent_text": "", "pinned_model": ""`, 0},
	"record_consent":      {classRecord, "teacher", `"id": "$studied", "learner": "$learner", "agree": true`, 0},
	"list_my_studies":     {signedIn, "learner", ``, 0},
	"answer_consent":      {classmates, "learner", `"id": "$studied", "agree": true, "consent_text": "May we?"`, 0},

	"acknowledge_alert": {classRecord, "teacher", `"id": "$alert"`, 0},

	"set_work":          {classRecord, "teacher", inClass + `, "title": "A", "parts": [{"text": "1+1"}]`, 0},
	"list_assignments":  {classRecord, "teacher", inClass, 0},
	"get_progress":      {classRecord, "teacher", `"id": "$assignment"`, 0},
	"update_assignment": {classRecord, "teacher", `"id": "$assignment", "title": "B"`, 0},
	"delete_assignment": {classRecord, "teacher", `"id": "$assignment"`, 0},
	"list_my_work":      {signedIn, "learner", ``, 0},
	"start_set_problem": {classmates, "learner", `"id": "$assignment", "position": 1`, 0},

	"open_room":     {classRecord, "teacher", ofRecord, 0},
	"get_my_room":   {signedIn, "learner", `"seen": "$invited"`, 0},
	"join_room":     {ownRecord, "learner", `"id": "$invited"`, 0},
	"get_room":      {ownRecord, "learner", `"id": "$room"`, 0},
	"say_in_room":   {ownRecord, "learner", `"id": "$room", "text": "hello"`, 0},
	"draw_in_room":  {ownRecord, "learner", `"id": "$room", "marks": [{"id": "stroke-1", "kind": "clear"}]`, 0},
	"allow_drawing": {classRecord, "teacher", `"id": "$room", "may_draw": false`, 0},
	"end_room":      {classRecord, "teacher", `"id": "$room"`, 0},
}

// spoilers are the operations after which the test needs new people.
var spoilers = texts{"sign_out", "sign_out_device", "delete_my_account", "join_class", "remove_learner", "reset_learner", "open_room"}
