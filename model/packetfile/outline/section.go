package outline

import (
	"slices"
	"strings"

	"baton/model/plain"
)

// Section is a heading or an XML-style tag with what stands under it.
type Section struct {
	// Heading is as written, without the # marks. It is empty for the whole
	// file and for text that follows a closing tag.
	Heading string
	Line    int
	// Level is 1 to 6 for a heading, else 0.
	Level    int
	Body     []Line
	Children []*Section

	tag     string
	hasTags bool
}

// maxDepth bounds nesting; tags past it are text.
const maxDepth = 32

var (
	atxHeading = plain.Pattern(`^ ?(?:(#{1,6})[\s　]+((?:[^#\s]|#\d).*?)|(#{2,6})([^#\s].*?))(?:\s+#+)?$`)
	openingTag = plain.Pattern(`^\s{0,8}<([\pL][\pL\d_-]*)(\s[^<>]*)?>(.*)$`)
	closingTag = plain.Pattern(`</([\pL][\pL\d_-]*)>$`)
	htmlTag    = plain.Pattern(`^(?i:a|b|i|u|p|em|strong|code|pre|kbd|sub|sup|span|div|center|details|summary|h\d|table|t[rdh]|thead|tbody|[uo]l|li|blockquote|picture|script|style|small)$`)
)

// Parse arranges lines under their headings and tags.
func Parse(lines []Line) *Section {
	p := parser{open: []*Section{{}}, lastClose: map[string]int{}}
	for _, line := range lines {
		if name, _ := closing(line); name != "" {
			p.lastClose[name] = line.Number
		}
	}
	for i := 0; i < len(lines); i++ {
		if level := underlined(lines, i); level > 0 {
			p.heading(level, lines[i].Text, lines[i].Number)
			i++
			continue
		}
		p.read(lines[i])
	}
	return p.open[0]
}

type parser struct {
	open      []*Section
	lastClose map[string]int
}

func (p *parser) top() *Section { return p.open[len(p.open)-1] }

func (p *parser) push(s *Section) {
	p.top().Children = append(p.top().Children, s)
	p.open = append(p.open, s)
}

func (p *parser) read(line Line) {
	if line.Code {
		p.text(line)
		return
	}
	if match := atxHeading().FindStringSubmatch(line.Text); match != nil {
		p.heading(len(match[1]+match[3]), match[2]+match[4], line.Number)
		return
	}
	if len(p.lastClose) == 0 {
		p.text(line)
		return
	}
	if match := openingTag().FindStringSubmatch(line.Text); match != nil && p.opens(match[1], line.Number) {
		p.leaveHeadings()
		p.push(&Section{Heading: "<" + match[1] + match[2] + ">", Line: line.Number, tag: match[1]})
		line.Text = match[3]
	}
	name, before := closing(line)
	at := slices.IndexFunc(p.open, func(s *Section) bool { return s.tag == name })
	if name == "" || at < 0 {
		p.text(line)
		return
	}
	line.Text = before
	p.text(line)
	p.open = p.open[:at]
}

// leaveHeadings makes a new tag the sibling of the tags before it, though headings stand between them.
func (p *parser) leaveHeadings() {
	for at, s := range slices.Backward(p.open) {
		if s.hasTags {
			p.open = p.open[:at+1]
		}
		if s.hasTags || s.tag != "" {
			break
		}
	}
	p.top().hasTags = true
}

func (p *parser) opens(tag string, number int) bool {
	return p.lastClose[tag] >= number && len(p.open) < maxDepth && !htmlTag().MatchString(tag)
}

func (p *parser) heading(level int, text string, number int) {
	for p.top().Level >= level {
		p.open = p.open[:len(p.open)-1]
	}
	p.push(&Section{Heading: strings.TrimSpace(text), Line: number, Level: level})
}

func (p *parser) text(line Line) {
	s := p.top()
	if len(s.Children) > 0 {
		if s.Children[len(s.Children)-1].Heading != "" {
			if line.Blank() {
				return
			}
			s.Children = append(s.Children, &Section{Line: line.Number})
		}
		s = s.Children[len(s.Children)-1]
	}
	s.Body = append(s.Body, line)
}

func closing(line Line) (name, before string) {
	if line.Code || !strings.HasSuffix(line.Text, ">") {
		return "", ""
	}
	match := closingTag().FindStringSubmatch(line.Text)
	if match == nil {
		return "", ""
	}
	return match[1], strings.TrimRight(strings.TrimSuffix(line.Text, match[0]), " \t")
}

// underlined gives the level of a heading written with a line of = or - under it.
func underlined(lines []Line, i int) int {
	const longestHeading = 80
	line := lines[i]
	if i+1 == len(lines) || !lines[i+1].Rule() || i > 0 && !lines[i-1].Blank() && !lines[i-1].Rule() ||
		line.Text == "" || line.Code || line.Rule() || line.row() || line.Indent() > 0 || len(line.Text) > longestHeading ||
		strings.ContainsAny(line.Text[:1], "#<>-*") || strings.HasSuffix(line.Text, ".") || strings.Contains(line.Text, ": ") && lines[i+1].Text[0] == '-' {
		return 0
	}
	switch under := lines[i+1].Text; {
	case strings.Trim(under, "=") == "":
		return 1
	case strings.Trim(under, "-") == "" && (i == 0 || !strings.HasPrefix(lastText(lines[:i]), "#")):
		return 2
	}
	return 0
}

func lastText(lines []Line) string {
	for _, line := range slices.Backward(lines) {
		if line.Text != "" {
			return line.Text
		}
	}
	return ""
}

// Name is the heading without the brackets of a tag.
func (s *Section) Name() string {
	if s.tag != "" {
		return strings.Trim(s.Heading, "<>")
	}
	return s.Heading
}

// Content is everything under the heading. Inner headings are set below the
// second level, at which a packet's own sections are written.
func (s *Section) Content() []Line {
	lines := slices.Clone(s.Body)
	for _, child := range s.Children {
		switch {
		case child.tag != "":
			lines = append(lines, Line{Text: child.Heading, Number: child.Line})
			lines = append(append(lines, Trim(child.Content())...), Line{Text: "</" + child.tag + ">", Number: child.Line})
			continue
		case child.Heading != "":
			lines = append(lines, Line{Text: strings.Repeat("#", max(child.Level, 3)) + " " + child.Heading, Number: child.Line})
		}
		lines = append(lines, child.Content()...)
	}
	return lines
}
