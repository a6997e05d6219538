package tracefile

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"baton/model/trace"
)

// A run keeps both ends of each long text. When the whole outgrows its budget
// every limit is halved, so memory stays bounded whatever the log's size.
const (
	runBudget    = 20 << 20
	widestUnit   = 8 << 10
	slimmestUnit = 256
	gap          = "\n[…]\n"
)

// limits are the longest texts kept, as multiples of one unit.
type limits int

func (unit limits) input() int   { return int(unit) / 4 }
func (unit limits) output() int  { return int(unit) }
func (unit limits) command() int { return int(unit) * 4 }
func (unit limits) brief() int   { return int(unit) * 16 }

// result favours a command's output, which is evidence, over the copy of a file.
func (unit limits) result(action trace.Action) int {
	if action == trace.ActionRead || action == trace.ActionSearch || action == trace.ActionWrite {
		return int(unit) / 4
	}
	return int(unit)
}

func (unit limits) text(kind trace.StepKind) int {
	if kind == trace.StepThinking || kind == trace.StepNotice {
		return int(unit)
	}
	return int(unit) * 4
}

// clip copies text, without its middle if it is over the limit. The copy lets
// go of the record that the text was cut from.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return strings.Clone(valid(text))
	}
	half := (limit - len(gap)) / 2
	head, tail := text[:half], text[len(text)-half:]
	// Half of a secret could no longer be recognised and masked, so cut between words.
	const separators = " \t\n\","
	head = head[:max(strings.LastIndexAny(head, separators), 0)]
	if at := strings.IndexAny(tail, separators); at >= 0 {
		tail = tail[at+1:]
	} else {
		tail = ""
	}
	if end := strings.Index(tail, "-----END "); end >= 0 && !strings.Contains(tail[:end], "-----BEGIN ") {
		tail = tail[end:]
	}
	if head == "" && tail == "" {
		head = strings.ToValidUTF8(text[:half], "") // one unbroken run, as in Chinese
	}
	return valid(head + gap + tail)
}

func valid(text string) string {
	if utf8.ValidString(text) { // many times faster than the repair
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// keep clips text and charges it to the run's budget. Agents repeat their
// commands and briefs, and get the same answers, so recent texts are held once.
func (b *builder) keep(text string, limit int) string {
	const mostRecent = 1024
	kept, known := b.recent[text]
	if !known || len(kept) > limit {
		text = clip(text, limit)
		kept = cmp.Or(b.recent[text], text)
		if len(b.recent) == mostRecent {
			clear(b.recent)
		}
		b.recent[kept] = kept
	}
	b.kept += len(kept)
	return kept
}

// economise halves the limits while the run is over its budget.
func (b *builder) economise() {
	for b.kept > runBudget && b.limits > slimmestUnit {
		b.limits /= 2
		b.kept = 0
		for i := range b.run.Steps {
			step := &b.run.Steps[i]
			b.shrink(&step.Text, b.limits.text(step.Kind))
			if call := step.Call; call != nil {
				b.shrink(&call.Command, b.limits.command())
				b.shrink(&call.Input, b.limits.input())
				b.shrink(&call.Output, b.limits.result(call.Action))
			}
		}
		for _, boundary := range b.boundaries {
			b.shrink(&boundary.Brief.Text, b.limits.brief())
			b.shrink(&boundary.Report.Text, b.limits.brief())
		}
	}
}

func (b *builder) shrink(text *string, limit int) {
	if len(*text) > limit {
		*text = b.keep(*text, limit)
	} else {
		b.kept += len(*text)
	}
}
