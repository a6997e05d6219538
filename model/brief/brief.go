// Package brief writes what a receiver needs to take over a handoff, most
// important first, as Markdown to paste into any agent.
package brief

import (
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/readback"
)

// Source is all that a brief is written from.
type Source struct {
	Handoff model.Handoff
	Packet  model.Packet
	// Held is set if the reader holds this revision, and so owes no read-back.
	Held bool
	// Ledger is the context's entries, live or not, oldest first.
	Ledger    []model.Entry
	Conflicts []model.Conflict
	Effects   []model.Effect
	Memory    []model.Memory
	// Files are inlined for a reader with no checkout.
	Files []File
}

// Options shape a brief.
type Options struct {
	// MaxBytes limits the whole text. Zero is no limit; otherwise it must be at least MinBytes.
	MaxBytes int
	// Only keeps just these sections, by key.
	Only []string
	// More says how to get what was left out. By default it names the command.
	More string
	// Chat is for a reader who can run no command and answers in a message.
	Chat bool
	// NoForms leaves out how to reply.
	NoForms bool
}

// MinBytes is the smallest limit: it leaves room for the forms and the start of the contract.
const MinBytes = 2500

// Brief is the text, and the keys of the sections that its limit cut short or left out.
type Brief struct {
	Text    string   `json:"brief"`
	LeftOut []string `json:"left_out"`
}

// Check refuses options that no brief could meet.
func (o Options) Check() error {
	if o.MaxBytes != 0 && o.MaxBytes < MinBytes {
		return model.Errorf(model.CodeUsage, "a brief cannot fit in %d bytes; allow at least %d", o.MaxBytes, MinBytes)
	}
	for _, key := range o.Only {
		if !slices.Contains(sectionKeys(), key) {
			return model.Errorf(model.CodeUsage, "a brief has no section %q; use one of %s", key, model.List(sectionKeys()))
		}
	}
	return nil
}

// Write gives the brief, within the limit.
func Write(s Source, o Options) Brief {
	all := slices.DeleteFunc(sections(s), func(sec section) bool {
		return sec.body == "" || len(o.Only) > 0 && !slices.Contains(o.Only, sec.key)
	})
	head, tail := heading(s), forms(s, o.Chat)
	if o.NoForms {
		tail = ""
	}
	whole := assemble(head, all, s.Files, "", tail)
	if o.MaxBytes == 0 || len(whole) <= o.MaxBytes {
		return Brief{whole, []string{}}
	}
	// The notes on what is left out take room too, so the room shrinks until all fits.
	for room := o.MaxBytes - len(head) - len(tail); ; {
		kept, leftOut, spare := fit(all, room)
		files, complete := fitFiles(s.Files, spare)
		if !complete {
			leftOut = append(leftOut, filesKey)
		}
		text := assemble(head, kept, files, leftOutNote(s.Handoff.ID, leftOut, o), tail)
		if len(text) <= o.MaxBytes || room <= 0 {
			return Brief{text, leftOut}
		}
		const leastStep = 32
		room = min(room, room-spare+filesSize(files)) - max(len(text)-o.MaxBytes, leastStep)
	}
}

func assemble(head string, sections []section, files []File, note, tail string) string {
	var text strings.Builder
	text.WriteString(head)
	for _, s := range sections {
		text.WriteString(s.String())
	}
	return text.String() + filesSection(files) + note + tail
}

func leftOutNote(id model.ID, keys []string, o Options) string {
	more := o.More
	switch {
	case more != "":
	case o.Chat:
		more = "Ask for any part that you need."
	default:
		more = fmt.Sprintf("`baton brief %s` prints all of it, and `--section KEY` one part.", id)
	}
	return fmt.Sprintf("\n## Left out\nTo fit in %d bytes, these were cut short or left out: %s. %s\n", o.MaxBytes, strings.Join(keys, ", "), more)
}

func heading(s Source) string {
	const longestTitle, longestName = 100, 40
	h := s.Handoff
	name := func(text string) string { return plain.Clip(text, longestName) }
	text := fmt.Sprintf("%s%s: %s\n\nRevision %d, from %s", readback.BriefHeading, h.ID, plain.Clip(s.Packet.Heading(), longestTitle), h.Revision, name(h.Giver()))
	if h.To != "" {
		text += " to " + name(h.To)
	}
	return text + fmt.Sprintf(". It is %s, and %s owns the task.\n", h.State.Phrase(), name(h.Owner.Name))
}

func forms(s Source, chat bool) string {
	h := s.Handoff
	text := "\n" + readback.FormsHeading + "\n"
	if !h.State.Open() {
		return text + "This handoff is closed, and takes no reply.\n"
	}
	sendWith := func(command string) string {
		if chat {
			return ""
		}
		return fmt.Sprintf(" Send it with `baton %s %s --as YOUR_NAME --file -`.", command, h.ID)
	}
	if !s.Held {
		offer := readback.OfferOf(h, s.Packet)
		text += "The work is not yours until your read-back is accepted, so reply with this first. " +
			"Use your own words, but keep the key terms, numbers and paths." + sendWith("accept") + "\n\n" + plain.Fence("", readback.Form(offer)) + "\n\n"
		if chat {
			text += "If the packet is not enough to act on, reply with this instead.\n\n" + plain.Fence("", readback.RepairForm) + "\n\n"
		} else {
			text += fmt.Sprintf("If the packet is not enough to act on, use `baton repair %s --as YOUR_NAME --why …` instead.\n\n", h.ID)
		}
	}
	if !chat {
		text += fmt.Sprintf("For a question that only a supervisor can answer, use `baton escalate %s --as YOUR_NAME --why …`.\n\n", h.ID)
	}
	return text + "When the work has ended, reply with this." + sendWith("submit") + "\n\n" + plain.Fence("", readback.ResultForm(s.Packet)) + "\n"
}
