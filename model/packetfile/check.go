package packetfile

import (
	"cmp"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/plain"
)

var (
	runner = plain.Pattern(`^(?:[A-Z_][A-Z\d_]*=\S*\s+)*(?:\.{1,2}/\S+|\S+\.sh|(?:\S*/)?(?:go|gofmt|golangci-lint|make|just|task|cargo|npm|npx|pnpm|yarn|bun|bunx|deno|node|tsc|` +
		`eslint|prettier|jest|vitest|playwright|python[\d.]*|py|pytest|tox|nox|ruff|mypy|black|uv|uvx|poetry|pip|mvn|gradle|gradlew|dotnet|swift|` +
		`xcodebuild|flutter|dart|mix|bundle|rake|rspec|rails|ruby|php|composer|phpunit|cmake|ctest|bazel|ninja|zig|docker|kubectl|helm|` +
		`terraform|curl|git|gh|grep|rg|diff|cd|ls|cat|sh|bash|pwsh|test|psql|sqlite3|Rscript|pre-commit|shellcheck|baton|true|false))(?:\s|$)`)
	// prose spots a sentence that only starts like a command, as "make sure it works" does.
	prose       = plain.Pattern(`(?i)\s(?:sure|the|a|an|it|its|that|and|or|is|are|should|must|to|with|in|on|of|for|through|manually|everything|pass(?:es|ed|ing)?|fail(?:s|ed)?|succeeds|green|clean(?:ly)?|[—–→]|->)(?:[\s.,]|$)|\s\(|:\s|[^\s./]\.$`)
	fileOnly    = plain.Pattern(`^[^.\s]\S*\.(?:md|txt|json|ya?ml|go|[jt]sx?|rs|html|css|log)$`)
	endsInSpan  = plain.Pattern("(?s)^(?:(.+): )?(?:`([^`\n]+)`|`` (.+) ``)$")
	endsInFence = plain.Pattern("(?s)^(?:(.*?)\n)?(?:```+)(?:sh)?\n(.*)\n```+$")
	runSpan     = plain.Pattern("(?i)\\b(?:re-?)?(?:run|ran|execute):? `([^`\n]+)`")

	passedMark = plain.Pattern(`(?i)^[\s*]*(?:[—–→:(]|-+>?|=>)?[\s*]*(?:[✅✔✓]|(?:all |\d+(?:/\d+)? (?:tests? )?)?passed|(?-i:PASS|OK)\b)`)
	failedMark = plain.Pattern(`(?i)[❌✗]|(?-i:\bFAIL)|(?:^|[^\d\s]\s*|[1-9]\d* |\b0*[1-9]\d*0 )failed\b`)
	notRunMark = plain.Pattern(`(?i)\bnot (?:yet )?(?:been )?run\b`)
)

func parseCheck(text string) (c model.Check) {
	if c.Status, text = cutTag(text, model.CheckStatuses()...); c.Status == "" {
		switch tick, rest := cutTick(text); tick {
		case model.StepDone:
			c.Status, text = model.Passed, rest
		case model.StepUntouched:
			c.Status, text = model.NotRun, rest
		}
	}
	if match := endsInFence().FindStringSubmatch(text); match != nil && !strings.Contains(match[2], "```") {
		c.Text, c.Command = match[1], match[2]
		return c
	}
	if match := endsInSpan().FindStringSubmatch(text); match != nil && !fileOnly().MatchString(match[2]) &&
		(match[1] == "" || commandIn(match[1]) == "" && isCommand(match[2]+match[3])) {
		c.Text, c.Command = match[1], match[2]+match[3]
		return c
	}
	if command := strings.TrimPrefix(text, "$ "); !strings.ContainsAny(text, "`\n") &&
		(command != text || runner().MatchString(text) && !prose().MatchString(text)) {
		c.Command = command
		return c
	}
	c.Text, c.Command = text, commandIn(text)
	if _, outcome, ok := strings.Cut(text, "`"+c.Command+"`"); ok {
		c.Status = cmp.Or(c.Status, claimedStatus(outcome))
	}
	return c
}

// isCommand tells a command in backticks from a name or a value.
func isCommand(span string) bool {
	return runner().MatchString(span) && span != "true" && span != "false" && !fileOnly().MatchString(strings.TrimLeft(span, "./"))
}

// commandIn finds the first command that a sentence quotes.
func commandIn(text string) string {
	for _, span := range plain.CodeSpan().FindAllStringSubmatch(text, -1) {
		if isCommand(span[1]) {
			return span[1]
		}
	}
	if span := runSpan().FindStringSubmatch(text); span != nil && !fileOnly().MatchString(span[1]) {
		return span[1]
	}
	return ""
}

// claimedStatus reads what is said after a command.
func claimedStatus(outcome string) model.CheckStatus {
	outcome, _, _ = strings.Cut(outcome, "\n")
	switch {
	case notRunMark().MatchString(outcome):
		return model.NotRun
	case strings.Contains(outcome, "expect") || strings.Contains(outcome, "should"):
		return ""
	case failedMark().MatchString(outcome):
		return model.Failed
	case passedMark().MatchString(outcome):
		return model.Passed
	}
	return ""
}

func formatCheck(c model.Check) string {
	text := c.Text
	switch quoted := "`" + c.Command + "`"; {
	case c.Command == "" || strings.Contains(text, quoted):
	case strings.ContainsAny(c.Command, "\n`") || text != "" && (!isCommand(c.Command) || commandIn(text) != ""):
		text = plain.Join("\n", text, "```sh\n"+c.Command+"\n```")
	default:
		text = plain.Join(": ", text, quoted)
	}
	return model.Check{Text: text, Status: c.Status}.String()
}

var (
	shellLanguage = plain.Pattern(`(?i)^(?:|sh|bash|zsh|shell|console|terminal|powershell|pwsh|ps1|cmd|bat)$`)
	// script spots lines that depend on their neighbours.
	script = plain.Pattern(`(?m)^\s*(?:(?:cd|export|source|set|\.|for|while|if|pushd)\s|\w+=\S*$)|[\\|&{("']$|<<`)
)

// scriptChecks turns a code block into checks: one per command, each described
// by the comments around it, unless the lines only work together.
func scriptChecks(b outline.Block) []entry {
	language, lines := b.Fenced()
	lines = outline.Trim(lines)
	code := outline.Join(lines)
	prompted := strings.HasPrefix(code, "$ ") || strings.Contains(code, "\n$ ")
	commands := slices.ContainsFunc(lines, func(l outline.Line) bool { return runner().MatchString(l.Text) })
	switch {
	case !shellLanguage().MatchString(language), language == "" && !prompted && !commands:
		return []entry{{text: "~~~" + language + "\n" + code + "\n~~~", line: b.Line()}}
	case !prompted && script().MatchString(code):
		return []entry{{text: formatCheck(model.Check{Command: code}), line: b.Line()}}
	}
	var entries []entry
	var comment string
	for _, line := range lines {
		text := strings.TrimSpace(line.Text)
		command, atPrompt := strings.CutPrefix(text, "$ ")
		switch {
		case text == "":
		case prompted && !atPrompt && len(entries) > 0:
			entries = continued(entries, text, line.Number)
		case len(comment) > longestRun:
			entries, comment = append(entries, entry{text: comment + " " + text, line: line.Number}), ""
		case strings.HasPrefix(text, "#") || prompted && !atPrompt:
			comment = plain.Join(" ", comment, strings.TrimLeft(text, "# "))
		default:
			if before, remark, ok := strings.Cut(command, " # "); ok && !strings.ContainsAny(before, `"'`) {
				command, comment = strings.TrimSpace(before), plain.Join("; ", comment, strings.TrimSpace(remark))
			}
			entries = append(entries, entry{text: formatCheck(model.Check{Text: comment, Command: command}), line: line.Number})
			comment = ""
		}
	}
	if comment != "" {
		entries = append(entries, entry{text: comment, line: lines[len(lines)-1].Number})
	}
	return entries
}
