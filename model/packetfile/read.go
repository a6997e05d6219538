package packetfile

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"baton/model"
)

// Read finds the handoffs in a file by its content, oldest first.
func Read(data []byte, _ Options) ([]Document, error) {
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	var d Document
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		if err := json.Unmarshal([]byte(text), &d.Packet); err != nil {
			return nil, invalid("%v", err)
		}
	} else {
		d = readMarkdown(text)
	}
	d.Packet.GuessKind()
	return []Document{d}, nil
}

func readMarkdown(text string) Document {
	var d Document
	f := model.FieldNotes
	add := func(f model.Field, item string, line int) {
		items := Items(d.Packet, f)
		d.mark(f, len(items), line)
		_ = SetItems(&d.Packet, f, append(items, item))
	}
	for i, line := range strings.Split(text, "\n") {
		name, rest, labelled := strings.Cut(strings.TrimLeft(line, "# "), ":")
		named, err := model.ParseField(name)
		switch {
		case strings.Trim(line, "- ") == "":
		case err == nil && named.Group() == model.GroupIdentity && labelled:
			add(named, strings.TrimSpace(rest), i+1)
		case err == nil:
			f = named
			d.mark(f, Whole, i+1)
			d.Sections = append(d.Sections, Section{name, f, i + 1})
		case strings.HasPrefix(line, "# "):
			d.Packet.Title = line[2:]
		case line == "None":
			_ = SetItems(&d.Packet, f, []string{})
		default:
			add(f, strings.TrimPrefix(line, "- "), i+1)
		}
	}
	return d
}

// Written gives a stored packet with the lines of its Markdown form.
func Written(p model.Packet) Document {
	d := readMarkdown(Markdown(p))
	d.Packet = p
	return d
}

// Markdown is the packet's written form.
func Markdown(p model.Packet) string {
	var out string
	for _, f := range model.Fields() {
		switch items := Items(p, f); {
		case items == nil:
		case len(items) == 0:
			out += "\n## " + f.Label() + "\nNone\n"
		case f.Group() == model.GroupIdentity:
			out += string(f) + ": " + items[0] + "\n"
		case f.IsList():
			out += "\n## " + f.Label() + "\n- " + strings.Join(items, "\n- ") + "\n"
		default:
			out += "\n## " + f.Label() + "\n" + strings.Join(items, "\n") + "\n"
		}
	}
	return out
}

// Items is a field's editable text: one string per item, one for a value.
func Items(p model.Packet, f model.Field) []string { return p.Lines(f) }

// SetItems is the inverse of Items. Nil removes the field; empty declares "None".
func SetItems(p *model.Packet, f model.Field, items []string) error {
	var value any = strings.Join(items, "\n")
	keys := map[model.Field]string{
		"progress": "text", "artifacts": "name", "inputs": "text", "facts": "text", "risks": "text", "decisions": "choice",
		"dead_ends": "text", "not_tried": "text", "verification": "text", "notes": "text",
	}
	switch key := keys[f]; {
	case items == nil:
		value = nil
	case key != "":
		objects := []map[string]string{}
		for _, item := range items {
			text, reason, _ := strings.Cut(item, " — because ")
			_, command, _ := strings.Cut(item, "`")
			command, _, _ = strings.Cut(command, "`")
			objects = append(objects, map[string]string{key: text, "reason": reason, "command": command})
		}
		value = objects
	case f.IsList():
		value = items
	case f == model.FieldDeadline:
		value, _ = time.Parse(time.RFC3339, strings.Join(items, ""))
	}
	data, _ := json.Marshal(map[model.Field]any{f: value})
	var from model.Packet
	if err := json.Unmarshal(data, &from); err != nil {
		return invalid("%v", err)
	}
	p.Take(f, from)
	return nil
}

// Move re-reads a note or item, or with Whole the field, as another field.
func Move(p *model.Packet, from model.Field, item int, to model.Field) error {
	moved, rest := Items(*p, from), []string(nil)
	if item != Whole {
		moved, rest = moved[item:item+1], slices.Delete(slices.Clone(moved), item, item+1)
	}
	if err := SetItems(p, to, append(Items(*p, to), moved...)); err != nil {
		return err
	}
	return SetItems(p, from, rest)
}
