package main

import "meno/internal/platform/op"

// resources are what an MCP client can read by address.
var resources = []op.Resource{
	{URI: "problem://{id}", Name: "Problem", Description: "A maths problem and its conversation, never its answer.", Read: "get_problem", List: "list_problems", Items: "problems"},
	{URI: "meno://problems", Name: "Your problems", Description: "The learner's latest maths problems, and how each stands.", Read: "list_problems"},
	{URI: "meno://memory/today", Name: "Today", Description: "What the learner finds hard, what is due, and what to learn next.", Read: "get_today"},
	{URI: "meno://memory/map", Name: "Your map", Description: "Every concept, and how well the learner knows it.", Read: "get_map"},
}
