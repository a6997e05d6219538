package packetfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/packetfile/outline"
	"baton/model/plain"
)

// The names that tables give their columns, and JSON the keys of its items.
var (
	mainColumn = plain.Pattern(`(?i)^\W*(?:text|choice|decision|approach|attempt|criterion|criteria|risk|issue|problem|question|task|step|action|item|` +
		`fact|finding|claim|check|file|path|artifact|name|title|what|constraint|rule|command|cmd|run)s?\W*$`)
	detailColumn = plain.Pattern(`(?i)^\W*(?:description|summary|details?|content|message|说明|說明|内容|內容)\W*$`)
	reasonColumn = plain.Pattern(`(?i)^\W*(?:reasons?|reasoning|rationale|because|why\b.*|why_.*|justification|理由|原因|이유|grund|begründung|raz[oó]n|motivo|raison|причина)\W*$`)
	statusColumn = plain.Pattern(`(?i)^\W*(?:status|state|result|done|completed|状态|狀態|状態|상태|estado|статус)\W*$`)
	indexCell    = plain.Pattern(`^\W*(?:[A-Z]{0,3}-?\d+[a-z]?(?:[.-]\d+)*|[A-Z])?\W*$`)

	statusWords = []struct {
		status string
		words  func() *regexp.Regexp
	}{
		{string(model.StepVerified), plain.Pattern(`(?i)^\W*verified\W*$`)},
		{string(model.StepDone), plain.Pattern(`(?i)^\W*(?:done|completed?|finished|fixed|resolved|closed|merged|shipped|true|x|完成|已完成|完了|완료)\W*$|^[✅✔✓]`)},
		{string(model.StepInProgress), plain.Pattern(`(?i)^\W*(?:in[ _-]progress|wip|partial|doing|started|active|blocked|paused)\W*$|^[🔄🚧⏳]`)},
		{string(model.StepUntouched), plain.Pattern(`(?i)^\W*(?:untouched|not[ _-]started|to[ _-]?do|pending|open|false|not[ _-]done|planned)\W*$|^[⬜☐🔲]`)},
		{string(model.Passed), plain.Pattern(`(?i)^\W*(?:pass(?:ed|ing)?|ok|green|success)\W*$`)},
		{string(model.Failed), plain.Pattern(`(?i)^\W*(?:fail(?:ed|ing|ure)?|red)\W*$|^❌`)},
		{string(model.NotRun), plain.Pattern(`(?i)^\W*(?:not[ _-]run|skipped)\W*$`)},
	}
)

// statusOf gives the status that a word such as "completed" stands for.
func statusOf(word string) string {
	for _, s := range statusWords {
		if s.words().MatchString(word) {
			return s.status
		}
	}
	return ""
}

// statusMark gives what to put before an item of the field to say that it has the status.
func statusMark(f model.Field, status string) string {
	switch {
	case f == model.FieldProgress && slices.Contains(model.StepStatuses(), model.StepStatus(status)),
		f == model.FieldVerification && slices.Contains(model.CheckStatuses(), model.CheckStatus(status)):
		return "[" + status + "] "
	case f == model.FieldProgress && (status == string(model.Failed) || status == string(model.NotRun)):
		return "[" + string(model.StepUntouched) + "] "
	case (status == string(model.StepDone) || status == string(model.StepVerified)) && f.Group() == model.GroupAsk:
		return "[x] "
	}
	return ""
}

func takesReason(f model.Field) bool { return f.Group() == model.GroupWhy }

// rowEntries gives one entry for each row of a table: its main cell, then the others by their columns' names.
func (r *reader) rowEntries(f model.Field, b outline.Block) []entry {
	head, rows := b.Rows()
	column := func(i int) string {
		if i < len(head.Cells) {
			return strings.Trim(head.Cells[i], "*")
		}
		return ""
	}
	main := mainIndex(head, rows)
	entries := make([]entry, 0, len(rows))
	for n, row := range rows {
		var text, mark, reason string
		var others []string
		for i, cell := range row.Cells {
			switch cell = lineBreak().ReplaceAllString(cell, "; "); {
			case i == main:
				text = cell
			case strings.Trim(cell, "-—– ") == "", column(i) == "#" && cell == strconv.Itoa(n+1):
			case takesReason(f) && reason == "" && reasonColumn().MatchString(column(i)):
				reason = cell
			default:
				if statusColumn().MatchString(column(i)) {
					mark = statusMark(f, statusOf(cell))
				}
				others = append(others, plain.Join(": ", column(i), cell))
			}
		}
		if rest := strings.Join(others, "; "); rest != "" && takesReason(f) {
			text += " (" + rest + ")"
		} else {
			text = plain.Join(" — ", text, rest)
		}
		if text = plain.Join(" — because ", text, reason); text != "" {
			entries = append(entries, entry{text: mark + text, line: row.Line})
		}
	}
	if columns := plain.Join(", ", head.Cells...); columns != "" {
		r.aside(f, "a table of "+columns)
	}
	return entries
}

// mainIndex finds the column that says what each row is about.
func mainIndex(head outline.Row, rows []outline.Row) int {
	says := func(i int) bool {
		return slices.ContainsFunc(rows, func(row outline.Row) bool {
			return i < len(row.Cells) && strings.ContainsFunc(row.Cells[i], unicode.IsLetter) && statusOf(row.Cells[i]) == "" &&
				(!indexCell().MatchString(row.Cells[i]) || len(row.Cells[i]) != len([]rune(row.Cells[i])))
		})
	}
	for i, name := range head.Cells {
		if mainColumn().MatchString(name) && says(i) {
			return i
		}
	}
	for i := range head.Cells {
		if says(i) {
			return i
		}
	}
	return 0
}
