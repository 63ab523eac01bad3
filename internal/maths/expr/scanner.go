package expr

import (
	"slices"
	"strings"
	"sync"
)

// options say how a text is to be read.
type options struct {
	limits    Limits
	onlyMaths bool // as if it all stood between LaTeX delimiters
	otherwise bool // with each doubtful number read the other way
}

// scanner holds the work on one text. Scanners are reused for their buffers.
type scanner struct {
	options
	text        string
	lexed, read tokens
	nodes       arena
	defined     letterSet // the functions that the text defines
	numbered    bool      // it types subscripts on the line, as x1
}

var scanners = sync.Pool{New: func() any { return new(scanner) }}

func scan(text string, o options) Reading {
	s, _ := scanners.Get().(*scanner)
	s.options, s.text, s.nodes = o, text, newArena(text)
	r := s.spans(s.tokens())
	const worthKeeping = 1024
	if max(cap(s.lexed), cap(s.read)) <= worthKeeping {
		scanners.Put(s)
	}
	return r
}

func (s *scanner) tokens() tokens {
	l := lexer{text: s.text, spaced: true, out: s.lexed[:0], nodes: &s.nodes, options: s.options}
	l.lex()
	ts := l.out
	if s.lexed = ts; l.words {
		ts = numberWords(answerWords(ts))
	}
	if !s.onlyMaths {
		ts = units(ts)
	}
	if l.words {
		s.read = s.variables(s.read[:0], ts)
		ts = operatorWords(s.read)
	} else {
		loneLetters(ts, &s.nodes)
	}
	punctuation(ts)
	s.defined, s.numbered = definedFunctions(ts), numbersLetters(ts)
	return ts
}

func (s *scanner) spans(ts tokens) Reading {
	var r Reading
	var prose []string
	for i := 0; i < len(ts); {
		end := runEnd(ts, i)
		if run := ts[i:end]; run.has(tokNumber) || run.has(tokSymbol) || run.has(tokFunction) || isEmptySet(run) {
			span := s.span(run)
			for ts.at(end+span.unitWords).kind == tokUnit {
				span.unitWords++
			}
			if len(prose) > 0 {
				span.Before, prose = slices.Clip(prose), prose[len(prose):]
			}
			r.Spans, i = append(r.Spans, span), end
			continue
		}
		if prose == nil {
			prose = make([]string, 0, min(len(ts)-i, 16))
		}
		for end = max(end, i+1); i < end; i++ {
			prose = append(prose, strings.ToLower(ts[i].text))
		}
	}
	if len(prose) > 0 {
		r.After = prose
	}
	return r
}

func isEmptySet(run tokens) bool {
	return len(run) == 2 && isBrace(run[0].text) && run[1].text == "}"
}

func (s *scanner) span(run tokens) Span {
	span := Span{Start: run[0].start, End: run[len(run)-1].end}
	doubtful := false
	for i := range run {
		t := &run[i]
		span.Worded, doubtful = span.Worded || t.worded, doubtful || t.doubtful
		if t.unit != "" {
			span.Unit = t.unit
		}
	}
	if first := &run[0]; first.joins() && first.text != "-" && first.text != "±" && first.text != "^" && (first.kind != tokSign || first.text == "=") {
		span.Lead, run = first.text, run[1:]
	}
	if last := len(run) - 1; (run[last].text == "_" || run[last].text == "□") && run.at(last-1).text == "=" {
		run = run[:last]
	}
	if run[len(run)-1].is(tokSign, "=") {
		span.Blank, run = true, run[:len(run)-1]
	}
	text := s.text[span.Start:span.End]
	if span.Err = s.limits.tooLong(text); span.Err != nil {
		return span
	}
	if span.Node, span.Err = s.parse(run); doubtful && span.Err == nil && !s.otherwise && !s.onlyMaths {
		span.Other = otherReading(text, span.Node, options{s.limits, run[0].latex, true})
	}
	return span
}

func otherReading(text string, first *Node, o options) *Node {
	r := scan(text, o).Joined()
	if len(r.Spans) != 1 || r.Spans[0].Err != nil || Equal(r.Spans[0].Node, first) {
		return nil
	}
	return r.Spans[0].Node
}
