package main

import (
	"regexp"
	"slices"
	"strings"
)

// licences tells each licence by its own words. Anything else must be read before it ships.
var licences = []struct {
	id    string
	words *regexp.Regexp
}{
	{"Apache-2.0", regexp.MustCompile(`Apache License,? Version 2\.0`)},
	{"BSD-2-Clause", regexp.MustCompile(`Redistributions in binary form.{0,250}with the distribution\. THIS SOFTWARE`)},
	{"BSD-3-Clause", regexp.MustCompile(`Redistributions in binary form.*endorse or promote`)},
	{"ISC", regexp.MustCompile(`distribute this software for any purpose with or without fee is hereby granted, provided`)},
	{"LGPL-3.0", regexp.MustCompile(`GNU LESSER GENERAL PUBLIC LICENSE Version 3`)},
	{"MIT", regexp.MustCompile(`Permission is hereby granted, free of charge.*shall be included in all copies`)},
	{"MIT-0", regexp.MustCompile(`MIT No Attribution`)},
	{"MPL-2.0", regexp.MustCompile(`Mozilla Public License,? [Vv]ersion 2\.0`)},
	{"public domain", regexp.MustCompile(`dedicated to the public domain`)},
}

func licencesIn(notices []notice) []string {
	var ids []string
	for _, l := range licences {
		if slices.ContainsFunc(notices, func(n notice) bool { return l.words.MatchString(n.words()) }) {
			ids = append(ids, l.id)
		}
	}
	return ids
}

// words is the text without its layout.
func (n notice) words() string { return strings.Join(strings.Fields(n.text), " ") }
