package setup

import "strings"

const (
	blockBegin = "<!-- baton:begin -->"
	blockEnd   = "<!-- baton:end -->"
)

// instructions is written with ' for each backquote.
const instructions = blockBegin + `
## Handoffs

This project hands work over with Baton. Use the 'baton' MCP tools, or the 'baton' command, and always give your own name as 'as' ('--as').

- To take work: 'inbox', 'brief', then 'accept' with a read-back in your own words. It is not yours until that passes. If the packet is not enough, ask for 'repair'.
- While you work, keep to the scope and tools of the packet, and 'record' decisions, dead ends and progress. 'escalate' what only a person can decide.
- Before you stop, 'check' and 'submit' a result, or 'offer' a packet to the next agent or to your own next run.
- Approving, resolving, reassigning and overriding are for supervisors.
` + blockEnd

// instructionBlock is a marked block in a Markdown file.
type instructionBlock struct{}

func (instructionBlock) check(text string) error {
	begins, ends := strings.Count(text, blockBegin), strings.Count(text, blockEnd)
	if begins > 1 || begins != ends || strings.Index(text, blockEnd) < strings.Index(text, blockBegin) {
		return invalid("it must have %s and then %s once each, or neither", blockBegin, blockEnd)
	}
	return nil
}

func (instructionBlock) in(text string) bool { return strings.Contains(text, blockBegin) }

func (b instructionBlock) add(text string) string {
	block := strings.ReplaceAll(instructions, "'", "`")
	if !b.in(text) {
		return appendBlock(text, block)
	}
	before, _, _ := strings.Cut(text, blockBegin)
	_, after, _ := strings.Cut(text, blockEnd)
	return before + inLinesOf(text, block) + after
}

func (b instructionBlock) remove(text string) string {
	if !b.in(text) {
		return text
	}
	return cutBlock(text, strings.Index(text, blockBegin), strings.Index(text, blockEnd)+len(blockEnd))
}

// newline is the line end that the text starts with using.
func newline(text string) string {
	if first, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

func inLinesOf(text, block string) string { return strings.ReplaceAll(block, "\n", newline(text)) }

// appendBlock puts a blank line before the block. A text that had no final line end still has none, so that cutBlock can tell.
func appendBlock(text, block string) string {
	switch {
	case text == "":
		return block + "\n"
	case strings.HasSuffix(text, "\n"):
		return text + inLinesOf(text, "\n"+block+"\n")
	}
	return text + inLinesOf(text, "\n\n"+block)
}

// cutBlock is the inverse of appendBlock, whatever has been written after the block since.
func cutBlock(text string, start, end int) string {
	lineEnd := newline(text)
	before, after := text[:start], text[end:]
	if after == "" {
		return strings.TrimSuffix(strings.TrimSuffix(before, lineEnd), lineEnd)
	}
	if shorter := strings.TrimSuffix(before, lineEnd); strings.HasSuffix(shorter, "\n") {
		before = shorter
	}
	return before + strings.TrimPrefix(after, lineEnd)
}
