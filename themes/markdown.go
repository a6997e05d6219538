package themes

import (
	"github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Markdown is the theme as a Glamour style. It has no margins, since panes
// bring their own, and no syntax highlighting, which would drown the verdicts.
func (t *Theme) Markdown() ansi.StyleConfig {
	p, on := t.palette, new(true)
	block := func(style ansi.StylePrimitive) ansi.StyleBlock { return ansi.StyleBlock{StylePrimitive: style} }
	return ansi.StyleConfig{
		Heading:        block(ansi.StylePrimitive{BlockSuffix: "\n", Bold: on}),
		H1:             block(ansi.StylePrimitive{}),
		H2:             block(ansi.StylePrimitive{Color: p.accent.markdown()}),
		H3:             block(ansi.StylePrimitive{Color: p.muted.markdown()}),
		BlockQuote:     ansi.StyleBlock{Indent: new(uint(1)), IndentToken: new("│ ")},
		List:           ansi.StyleList{LevelIndent: 2},
		Item:           ansi.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    ansi.StylePrimitive{BlockPrefix: ". "},
		Task:           ansi.StyleTask{Ticked: "[x] ", Unticked: "[ ] "},
		Strong:         ansi.StylePrimitive{Bold: on},
		Emph:           ansi.StylePrimitive{Italic: on},
		Strikethrough:  ansi.StylePrimitive{CrossedOut: on, BlockPrefix: "~", BlockSuffix: "~"},
		HorizontalRule: ansi.StylePrimitive{Color: p.faint.markdown(), Format: "\n────────\n"},
		Link:           ansi.StylePrimitive{Color: p.muted.markdown(), Underline: on},
		Image:          ansi.StylePrimitive{Color: p.muted.markdown(), Underline: on},
		ImageText:      ansi.StylePrimitive{Format: "Image: {{.text}}"},
		Code:           block(ansi.StylePrimitive{Color: p.code.markdown()}),
		CodeBlock: ansi.StyleCodeBlock{StyleBlock: ansi.StyleBlock{
			StylePrimitive: ansi.StylePrimitive{Color: p.code.markdown()}, Margin: new(uint(2)),
		}},
		DefinitionDescription: ansi.StylePrimitive{BlockPrefix: "\n: "},
	}
}

func (c colour) markdown() *string {
	switch {
	case c == (colour{}):
		return nil
	case lipgloss.ColorProfile() == termenv.TrueColor:
		return &c.rgb
	case lipgloss.ColorProfile() == termenv.ANSI256:
		return &c.of256
	}
	return &c.of16
}
