package main

import (
	"meno/internal/library"
	"meno/internal/platform/op"
)

// resources are what an MCP client can read by address.
var resources = []op.Resource{
	{URI: "session://{session_id}", Name: "Lesson", Description: "A lesson, and how far its quiz has got.", Read: "get_session_info", List: "list_lessons", Items: "lessons"},
	{URI: "doc://{doc_id}", Name: "Document", Description: "A document's text. For the rest of a long one, call get_document_text.", Read: "get_document_text", List: "list_documents", Items: "documents", Status: library.Ready},
	{URI: "problem://{id}", Name: "Problem", Description: "A maths problem and its conversation, never its answer.", Read: "get_problem", List: "list_problems", Items: "problems"},
	{URI: "meno://problems", Name: "Your problems", Description: "The learner's latest maths problems, and how each stands.", Read: "list_problems"},
	{URI: "meno://memory/today", Name: "Today", Description: "What the learner finds hard, what is due, and what to learn next.", Read: "get_today"},
	{URI: "meno://memory/map", Name: "Your map", Description: "Every concept, and how well the learner knows it.", Read: "get_map"},
}
