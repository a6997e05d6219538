package packetfile

import (
	"cmp"
	"regexp"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/scope"
)

// The parsers in this file read one list item as people type it. Each undoes
// the String method of its type, and takes other common wordings too.

var (
	tagPattern = plain.Pattern(`^(?:\*\*)?\[([A-Za-z _-]{1,20})\](?:\*\*)?:?\s+`)
	tickBox    = plain.Pattern(`^(?:\*\*)?\[(?:([xX])\](?:(?:\*\*)?:?\s+|\b)| ?\](?:\*\*)?:?\s+)`)
	doneSign   = plain.Pattern(`^(?:[☑☒✅✔✓]\x{FE0F}?)\s*`)
	openSign   = plain.Pattern(`^(?:[☐⬜🔲]\x{FE0F}?)\s*`)
	doingSign  = plain.Pattern(`^(?:[🔄🚧⏳]\x{FE0F}?|\[[~/-]\])\s*`)
	struck     = plain.Pattern(`(?s)^(?:\*\*)?~~(.+?)~~(?:\*\*)?(.*)$`)
	doneSuffix = plain.Pattern(`(?:[✅✔✓]\x{FE0F}?(?i: done| completed?)?|\((?i:done|completed?)\)|[—–-] \**(?:DONE|COMPLETED?)\**)\.?$`)
)

// cutTag takes a leading [tag] that is one of the allowed values.
func cutTag[T ~string](text string, allowed ...T) (tag T, rest string) {
	if match := tagPattern().FindStringSubmatch(text); match != nil {
		if tag, err := model.OneOf("tag", match[1], allowed); err == nil {
			return tag, text[len(match[0]):]
		}
	}
	return "", text
}

// cutTick takes the checkbox, emoji or strike-through that says how far an item has come.
func cutTick(text string) (model.StepStatus, string) {
	if box := tickBox().FindStringSubmatch(text); box != nil {
		status, rest := cutTick(text[len(box[0]):])
		if box[1] != "" {
			return model.StepDone, rest
		}
		return cmp.Or(status, model.StepUntouched), rest
	}
	if sign := doneSign().FindString(text); sign != "" {
		return model.StepDone, text[len(sign):]
	}
	if sign := openSign().FindString(text); sign != "" {
		return model.StepUntouched, text[len(sign):]
	}
	if sign := doingSign().FindString(text); sign != "" {
		return model.StepInProgress, text[len(sign):]
	}
	if match := struck().FindStringSubmatch(text); match != nil {
		return model.StepDone, match[1] + match[2]
	}
	return "", text
}

func parseStep(text string) model.Step {
	status, rest := cutTag(text, model.StepStatuses()...)
	if status == "" {
		status, rest = cutTick(text)
	}
	return model.Step{Text: rest, Status: status}
}

func parseInput(text string) model.Input {
	tag, rest := cutTag(text, model.Authoritative)
	if tag == "" {
		if before, ok := strings.CutSuffix(text, " (authoritative)"); ok {
			tag, rest = model.Authoritative, before
		}
	}
	return model.Input{Text: rest, Authoritative: tag != ""}
}

var evidenceMark = plain.Pattern(`(?is)^(.+?)(?:\s+[—–-]+\s+|[;,]?\s+|\s*\n\s*- )(?:\**evidence\**:\**\s+(.+)|\((?:evidence|source|see):?\s+([^()]+)\)\.?)$`)

func parseFact(text string) model.Fact {
	if match := evidenceMark().FindStringSubmatch(text); match != nil {
		return model.Fact{Text: match[1], Evidence: match[2] + match[3]}
	}
	return model.Fact{Text: text}
}

var riskLabel = plain.Pattern(`(?i)^\**(blocker|missing data)(?:\**:|:\**)\s+`)

func parseRisk(text string) model.Risk {
	kind, rest := cutTag(text, model.RiskKinds()...)
	if match := riskLabel().FindStringSubmatch(text); match != nil {
		kind, _ = model.OneOf("kind", match[1], model.RiskKinds())
		rest = text[len(match[0]):]
	}
	return model.Risk{Text: rest, Kind: kind}
}

var (
	topicSuffix = plain.Pattern(`(?s)^(.+) \(topic: ([^\n]+)\)$`)
	// reasonMarks are the ways to give a reason, the surest first.
	reasonMarks = []func() *regexp.Regexp{
		plain.Pattern(`(?s)^(.+?) — because (.+)$`),
		plain.Pattern(`(?is)^(.+?)(?:\s+[—–-]+\s+|[;,]?\s+|\s*\n\s*- )\**(?:reason|rationale|why|理由|原因|이유|grund|причина)\**[:：]\**\s*(.+)$`),
		plain.Pattern(`(?i)^([^\n]+?) \((?:because|reason:) ([^()]+)\)\.?$`),
		plain.Pattern(`(?is)^([^\n(]+?)(?:,|\s+[—–-]+)?\s+because\s+(.+)$`),
		plain.Pattern("(?s)^((?:[^\n`(*]|`[^`\n]*`|\\([^()\n]*\\)|\\*\\*[^*\n]+\\*\\*)+?)\\s+(?:[—–]|--?)\\s+(.+)$"),
	}
	bracketedReason = plain.Pattern(`^([^\n()]+) \(([^()]+ [^()]+)\)\.?$`)
)

func cutReason(text string) (what, why string) {
	for _, mark := range reasonMarks {
		if match := mark().FindStringSubmatch(text); match != nil {
			return match[1], match[2]
		}
	}
	return text, ""
}

func parseDecision(text string) (d model.Decision) {
	if match := topicSuffix().FindStringSubmatch(text); match != nil {
		text, d.Topic = match[1], match[2]
	}
	d.Choice, d.Reason = cutReason(text)
	return d
}

func parseApproach(text string) (a model.Approach) {
	a.Text, a.Reason = cutReason(text)
	if match := bracketedReason().FindStringSubmatch(text); match != nil && a.Reason == "" {
		a.Text, a.Reason = match[1], match[2]
	}
	return a
}

var (
	quotedName   = plain.Pattern("(?s)^(?:\\*\\*)?(?:`([^`\n]+)`|\\[`?([^\\]`\n]+)`?\\]\\(\\S+?\\))(?:\\*\\*)?(.*)$")
	bareName     = plain.Pattern(`(?s)^(.+?)(\s+(?:[—–→#←]|--?)\s.*|:\s.*|\s+\(.*|\n.*)?$`)
	noteLeadIn   = plain.Pattern(`^\s*(?:[—–→#←:：]|--?\s)\s*`)
	versionMark  = plain.Pattern(`^(.+?)\s?@\s?([^\s@/]+)$`)
	versionAside = plain.Pattern(`^(?:@\s?([^\s@/]+)|\((?:version:? ([^\s()]+)|(v\d[^\s()]*))\))`)
	lineRange    = plain.Pattern(`^(.+\.\w+):(\d+(?:[-–,]\d+)*)$`)
)

func parseArtifact(text string) (a model.Artifact) {
	if match := quotedName().FindStringSubmatch(text); match != nil {
		a.Name, a.Note = match[1]+match[2], match[3]
		if match[2] != "" {
			a.Note = text // it holds the link's target
		}
	} else if match := bareName().FindStringSubmatch(text); match != nil {
		a.Name, a.Note = match[1], match[2]
		if bold := strings.Trim(a.Name, "*"); "**"+bold+"**" == a.Name {
			a.Name = bold
		}
		if span := plain.CodeSpan().FindStringSubmatch(a.Name); span != nil && scope.IsPath(span[0]) {
			a.Name, a.Note = span[1], text
		}
	}
	a.Note = strings.TrimSpace(a.Note)
	if match := versionMark().FindStringSubmatch(a.Name); match != nil {
		a.Name, a.Version = match[1], match[2]
	} else if match := versionAside().FindStringSubmatch(a.Note); match != nil {
		a.Version, a.Note = strings.Join(match[1:], ""), a.Note[len(match[0]):]
	}
	a.Note = strings.TrimSpace(noteLeadIn().ReplaceAllString(a.Note, ""))
	if match := lineRange().FindStringSubmatch(a.Name); match != nil {
		a.Name, a.Note = match[1], plain.Join(": ", "line "+match[2], a.Note)
	}
	return a
}

// A note is typed as its heading on the first line and its text below. One line alone is text.
func parseNote(text string) model.Note {
	if heading, body, ok := strings.Cut(text, "\n"); ok {
		return model.Note{Heading: heading, Text: body}
	}
	return model.Note{Text: text}
}

func formatNote(n model.Note) string {
	if n.Heading == "" && !strings.Contains(n.Text, "\n") {
		return n.Text
	}
	return n.Heading + "\n" + n.Text
}
