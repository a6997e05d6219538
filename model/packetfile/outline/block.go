package outline

import (
	"strings"

	"baton/model/plain"
)

// Shape is the kind of a block.
type Shape int

// The shapes of a block.
const (
	Paragraph Shape = iota
	Item            // one list item, without its marker, with what is nested in it
	Code            // a fenced block, fences included
	Table
	Markup // a comment, or a line of HTML that only lays out what is near it
)

// Block is a run of lines that belong together.
type Block struct {
	Shape Shape
	Lines []Line
}

var (
	bareCheckbox = plain.Pattern(`^(?:-?\[[ xX]\]|[☐☑☒✅✔✓⬜❌]\x{FE0F}?)\s`)
	layout       = plain.Pattern(`(?i)^(?:</?(?:details|summary|div|p|center|br|hr)(?:\s\w+(?:=[^<>]*)?)? ?/?>\s*|<summary>.*</summary>\s*)+$|^\[![a-z]+\]$`)
)

// Blocks cuts a section's lines into blocks. Rules and blank lines between
// them are dropped, and a quotation gives the blocks that it holds.
func Blocks(lines []Line) []Block {
	var blocks []Block
	for lines = Dedent(Trim(lines)); len(lines) > 0; {
		inner, length := quotation(lines)
		if length == 0 {
			var block Block
			block, length = firstBlock(lines)
			inner = []Block{block}
		}
		blocks, lines = append(blocks, inner...), Trim(lines[length:])
	}
	return blocks
}

// quotation gives the blocks of the quotation that the lines start with, and how many lines it has.
func quotation(lines []Line) ([]Block, int) {
	var texts []string
	for len(texts) < len(lines) && lines[len(texts)].quoted() {
		texts = append(texts, plain.Unquoted(lines[len(texts)].Text))
	}
	if texts == nil {
		return nil, 0
	}
	return Blocks(Lines(strings.Join(texts, "\n"), lines[0].Number)), len(texts)
}

// markupLength is the number of lines in the markup that the lines start with.
func markupLength(lines []Line) int {
	const longestComment = 50
	switch first := lines[0]; {
	case first.Code:
	case first.laysOut():
		return 1
	case strings.HasPrefix(first.Text, "<!--"):
		for i, line := range lines[:min(len(lines), longestComment)] {
			if _, after, closed := strings.Cut(line.Text, "-->"); closed && after == "" {
				return i + 1
			} else if closed {
				break
			}
		}
	}
	return 0
}

func (l Line) laysOut() bool {
	return strings.IndexAny(l.Text, "<[") == 0 && layout().MatchString(l.Text)
}

func firstBlock(lines []Line) (Block, int) {
	first, end := lines[0], 1
	extend := func(while func(Line) bool) {
		for end < len(lines) && while(lines[end]) {
			end++
		}
	}
	switch length := markupLength(lines); {
	case length > 0:
		return Block{Markup, lines[:length]}, length
	case first.startsItem():
		return item(lines)
	case first.Code:
		fence := "```"
		if match := fenceOpener().FindStringSubmatch(first.Text); match != nil {
			fence = match[1]
		}
		extend(func(l Line) bool { return l.Code && !closes(l.Text, fence) })
		end = min(end+1, len(lines))
		return Block{Code, Dedent(lines[:end])}, end
	case first.row():
		extend(func(l Line) bool { return l.row() || l.Blank() })
		return Block{Table, Trim(lines[:end])}, end
	}
	extend(Line.continues)
	return Block{Paragraph, Dedent(lines[:end])}, end
}

func (l Line) startsItem() bool { return l.marker() != "" || bareCheckbox().MatchString(l.Text) }

func (l Line) continues() bool {
	return !l.Blank() && !l.Code && !l.Rule() && !l.row() && !l.startsItem() && !l.laysOut()
}

// item takes a list item's own lines: those indented under it, and those that run on without a gap.
func item(lines []Line) (Block, int) {
	first, end := lines[0], 1
	for at := 1; at < len(lines); at++ {
		line := lines[at]
		nested := line.Indent() > first.Indent()+1 || strings.HasPrefix(line.Text[min(first.Indent(), line.Indent()):], "\t")
		inFence := line.Code && lines[at-1].Code && at == end
		_, labelled := line.Label()
		if nested || inFence || at == end && line.continues() && !labelled {
			end = at + 1
		} else if !line.Blank() {
			break
		}
	}
	width := len(first.marker())
	first.Text = first.Text[width:]
	if strings.HasPrefix(first.Text, "-[") {
		first.Text = first.Text[1:]
	}
	return Block{Item, append([]Line{first}, outdent(lines[1:end], width)...)}, end
}

// Line is the number of the block's first line.
func (b Block) Line() int { return b.Lines[0].Number }

// Text is the block as written.
func (b Block) Text() string { return Join(b.Lines) }

// Fenced gives a code block's language and the lines between its fences.
func (b Block) Fenced() (language string, code []Line) {
	return strings.Trim(b.Lines[0].Text, "`~ "), b.Lines[min(1, len(b.Lines)-1) : len(b.Lines)-1]
}

// Row is one row of a table.
type Row struct {
	Cells []string
	Line  int
}

// Rows gives a table's heading row, which is empty if it has none, and its other rows.
func (b Block) Rows() (head Row, rows []Row) {
	for _, line := range b.Lines {
		switch {
		case line.Blank():
		case strings.Trim(line.Text, "|:- \t") != "" || !strings.Contains(line.Text, "-"):
			rows = append(rows, Row{cells(line.Text), line.Number})
		case len(rows) == 1 && head.Cells == nil:
			head, rows = rows[0], nil
		}
	}
	return head, rows
}

// cells splits a row at the bars that are neither escaped nor in a code span.
func cells(text string) []string {
	text = strings.TrimPrefix(strings.TrimSpace(text), "|")
	var found []string
	start, inCode := 0, false
	for i := range len(text) + 1 {
		switch {
		case i == len(text) && start == i:
		case i == len(text) || text[i] == '|' && !inCode && (i == 0 || text[i-1] != '\\'):
			found = append(found, strings.ReplaceAll(strings.TrimSpace(text[start:i]), `\|`, "|"))
			start = i + 1
		case text[i] == '`':
			inCode = !inCode && strings.Contains(text[i+1:], "`")
		}
	}
	return found
}
