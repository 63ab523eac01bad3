package prompt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"
	"unicode"
	"unicode/utf8"
)

const (
	mostChars = 12_000
	// mostUses keeps a request within a small multiple of its material.
	mostUses = 3
)

// fault is why a text cannot be used.
type fault struct {
	line int
	why  string
}

func (f *fault) Error() string { return fmt.Sprintf("Line %d: %s.", f.line, f.why) }

// checked is a text that cannot fail, loop or blow up, whatever fills it in. That is so because it uses a small part of
// text/template: arguments, conditions on them, and fragments, which include nothing themselves.
type checked struct {
	tree     *parse.Tree
	includes []string

	book *Book
	file *file
	text string
	uses map[string]int
}

// check reads a wording of a file. It looks at no other override, so overrides that pass one by one also work together.
func (b *Book) check(f *file, text string) (*checked, error) {
	const name = "text"
	c := &checked{book: b, file: f, text: strings.TrimRightFunc(text, unicode.IsSpace), uses: map[string]int{}}
	if utf8.RuneCountInString(c.text) > mostChars {
		return nil, c.faultAt(len(string([]rune(c.text)[:mostChars])), "the text passes its limit of %d characters here", mostChars)
	}
	if at := strings.IndexByte(c.text, 0); at >= 0 {
		return nil, c.faultAt(at, "there is a null character here")
	}
	tree, trees := parse.New(name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(c.text, "", "", trees); err != nil {
		return nil, syntaxFault(err)
	}
	for _, defined := range trees {
		if defined != tree {
			return nil, c.fault(defined.Root, "a prompt cannot define a template")
		}
	}
	if err := c.list(tree.Root); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(tree.Root.Nodes, alwaysWrites) {
		return nil, c.faultAt(0, "the text is empty, or could be: it needs some words outside any {{if}}")
	}
	c.tree = tree
	return c, nil
}

func alwaysWrites(node parse.Node) bool {
	text, ok := node.(*parse.TextNode)
	return ok && strings.TrimSpace(string(text.Text)) != "" || node.Type() == parse.NodeTemplate
}

// The parser gives its line only in its message. For an action that never ends, the line that matters is its first.
var syntaxError = regexp.MustCompile(`(?s)^template: text:(\d+): (.*?)(?: (?:in action )?started at text:(\d+))?$`)

func syntaxFault(err error) error {
	found := syntaxError.FindStringSubmatch(err.Error())
	if found == nil {
		return &fault{1, err.Error()}
	}
	line, _ := strconv.Atoi(cmp.Or(found[3], found[1])) // it is digits
	return &fault{line, strings.NewReplacer("unexpected EOF", "an {{if}} has no {{end}}", "unclosed action", "a {{ has no }}").Replace(found[2])}
}

func (c *checked) faultAt(offset int, format string, args ...any) error {
	return &fault{1 + strings.Count(c.text[:offset], "\n"), fmt.Sprintf(format, args...)}
}

func (c *checked) fault(node parse.Node, format string, args ...any) error {
	return c.faultAt(int(node.Position()), format, args...)
}

func (c *checked) list(list *parse.ListNode) error {
	if list == nil {
		return nil
	}
	for _, node := range list.Nodes {
		if err := c.node(node); err != nil {
			return err
		}
	}
	return nil
}

func (c *checked) node(node parse.Node) error {
	switch n := node.(type) {
	case *parse.TextNode:
		return nil
	case *parse.IfNode:
		return cmp.Or(c.condition(n.Pipe), c.list(n.List), c.list(n.ElseList))
	case *parse.TemplateNode:
		return c.include(n)
	case *parse.ActionNode:
		if words := plain(n.Pipe); len(words) == 1 {
			return cmp.Or(c.value(words[0]), c.use(n, words[0]))
		}
	case *parse.RangeNode:
		return c.fault(n, "a prompt cannot loop")
	}
	return c.fault(node, `a prompt can use only {{.argument}}, {{if}} and {{template "fragment" .}}`)
}

// plain gives the words of a pipeline that is one command and sets no variable.
func plain(pipe *parse.PipeNode) []parse.Node {
	if pipe == nil || len(pipe.Decl) > 0 || len(pipe.Cmds) != 1 {
		return nil
	}
	return pipe.Cmds[0].Args
}

// value passes an argument or a quoted text.
func (c *checked) value(node parse.Node) error {
	variables := c.file.variables()
	if field, ok := node.(*parse.FieldNode); ok && len(field.Ident) == 1 && slices.Contains(variables, field.Ident[0]) || node.Type() == parse.NodeString {
		return nil
	}
	if len(variables) == 0 {
		return c.fault(node, "%.40s is not an argument, and there are none here", node)
	}
	return c.fault(node, "%.40s is not an argument; use .%s", node, strings.Join(variables, ", ."))
}

func (c *checked) use(at, what parse.Node) error {
	if c.uses[what.String()]++; c.uses[what.String()] > mostUses && what.Type() != parse.NodeString {
		return c.fault(at, "%s is written out more than %d times, which could make a request too long", what, mostUses)
	}
	return nil
}

func (c *checked) condition(node parse.Node) error {
	pipe, ok := node.(*parse.PipeNode)
	if !ok {
		return c.value(node)
	}
	words := plain(pipe)
	if len(words) == 1 {
		return c.condition(words[0])
	}
	switch {
	case len(words) == 2 && words[0].String() == "not":
		return c.condition(words[1])
	case len(words) == 3 && slices.Contains([]string{"eq", "ne"}, words[0].String()):
		return cmp.Or(c.value(words[1]), c.value(words[2]))
	case len(words) == 3 && slices.Contains([]string{"and", "or"}, words[0].String()):
		return cmp.Or(c.condition(words[1]), c.condition(words[2]))
	}
	return c.fault(node, "write a condition as .a, not .a, and .a .b, or .a .b, eq .a \"text\" or ne .a \"text\"")
}

func (c *checked) include(n *parse.TemplateNode) error {
	fragment := c.book.files[n.Name]
	switch words := plain(n.Pipe); {
	case fragment == c.file:
		return c.fault(n, "%s cannot include itself", n.Name)
	case fragment == nil || !fragment.Fragment:
		return c.fault(n, "there is no fragment named %.40q", n.Name)
	case c.file.Fragment:
		return c.fault(n, "a fragment cannot include another")
	case slices.Contains(c.includes, n.Name):
		return c.fault(n, "%s is included twice", n.Name)
	case !c.file.canInclude(fragment):
		return c.fault(n, "%s needs arguments that this prompt does not have", n.Name)
	case n.Pipe == nil && len(fragment.Arguments) > 0, n.Pipe != nil && (len(words) != 1 || words[0].Type() != parse.NodeDot):
		return c.fault(n, "write it as {{template %q .}}", n.Name)
	}
	c.includes = append(c.includes, n.Name)
	return nil
}

func (f *file) canInclude(fragment *file) bool {
	has := f.variables()
	return fragment.Fragment && !f.Fragment && !slices.ContainsFunc(fragment.variables(), func(name string) bool { return !slices.Contains(has, name) })
}
