package readback

import (
	"encoding/json"
	"strings"

	"baton/model/plain"
)

var (
	boundary = plain.Pattern("^\\s*(```|~~~|#{1,6}\\s|[-=*_]{3,}\\s*$)|(?i)^\\W*read.?back\\W*$")
	// A label, perhaps with a remark in brackets, ends at a colon, a dash, a table's bar or the end of the line.
	labelled = plain.Pattern("^[^\\pL\"'{<“]*?([*_`]*)(\\pL[\\pL _-]{0,24}?)(?:\\s*\\([^()]*\\))?[*_`]*\\s*(?:([:：=?|\\t]|\\s[—–-]\\s):?(.*)|$)")
)

// line is one line of a reply, split into its label, if it has one, and its value.
type line struct {
	slot     slot
	value    string
	indent   int
	bulleted bool
	// boundary marks a fence, a heading or a rule.
	boundary bool
}

func readLine(text string) line {
	text = plain.Unquoted(text)
	marker, value := plain.CutBullet(text)
	_, value = plain.CutTickBox(strings.TrimSpace(value))
	return line{
		value:    value,
		indent:   len(text) - len(strings.TrimLeft(text, " \t")),
		bulleted: marker != "",
		boundary: boundary().MatchString(text),
	}
}

// label splits off the line's label.
func (l line) label() (line, bool) {
	parts := labelled().FindStringSubmatch(l.value)
	if parts == nil {
		return l, false
	}
	s, known := slotNamed(parts[2])
	if !known || parts[3] == "" && l.bulleted && parts[1] == "" {
		return l, false
	}
	value := parts[4]
	if emphasis := parts[1]; emphasis != "" && strings.Count(l.value[:len(l.value)-len(value)], emphasis) == 1 {
		value = strings.Replace(value, emphasis, "", 1)
	}
	if value = strings.TrimSpace(value); parts[3] == "|" {
		value = strings.TrimSpace(strings.TrimSuffix(value, "|"))
	}
	if strings.Trim(value, "|>-") == "" { // YAML's mark for a block of text
		value = ""
	}
	l.slot, l.value = s, value
	return l, true
}

const mostAnswers = 200

// labelScanner gathers answers from the lines of a text.
type labelScanner struct {
	lines   []string
	answers []*answer
	latest  map[form]*answer
	// open is the label whose value may go on, and taken counts its lines so far.
	open  line
	taken int
	gap   bool
}

// labelledAnswers also gives the text without any result's output, which is no answer in itself.
func labelledAnswers(text string) ([]answer, string, error) {
	s := labelScanner{lines: strings.Split(text, "\n"), latest: map[form]*answer{}}
	for n := range s.lines {
		l := readLine(s.lines[n])
		if label, ok := l.label(); ok && !s.isItem(label) {
			s.start(label, n+1)
			if len(s.answers) > mostAnswers {
				return nil, "", invalid("the text holds over %d answers; send only one", mostAnswers)
			}
			if err := s.readOutput(n); err != nil {
				return nil, "", err
			}
		} else {
			s.carryOn(l)
		}
	}
	answers := make([]answer, len(s.answers))
	for i, a := range s.answers {
		if answers[i] = *a; a.output == nil && stated(a.text(outputSlot)) != nil {
			answers[i].output, _ = json.Marshal(a.text(outputSlot)) // a string always encodes
		}
	}
	return answers, strings.Join(s.lines, "\n"), nil
}

// isItem spots a list's item that only looks like a label, such as "- Status: unknown" under Risks.
func (s *labelScanner) isItem(l line) bool {
	nested := l.indent > s.open.indent || l.bulleted && !s.open.bulleted
	if !nested || !s.open.slot.isList() && s.open.slot != summarySlot {
		return false
	}
	_, seen := s.latest[s.open.slot.form].values[l.slot]
	return l.slot.form != s.open.slot.form || seen && l.slot != s.open.slot
}

func (s *labelScanner) start(l line, number int) {
	a := s.latest[l.slot.form]
	// A label that comes again starts another answer, unless it goes on with a list.
	if a == nil || a.repeatedBy(l.slot) && (l.slot != s.open.slot || !l.slot.isList()) {
		a = newAnswer(l.slot.form, number)
		s.answers, s.latest[l.slot.form] = append(s.answers, a), a
	}
	a.add(l.slot)
	s.open, s.taken, s.gap = l, 0, false
	s.take(l.value)
}

func (s *labelScanner) take(value string) {
	if value == "" {
		return
	}
	s.taken++
	s.gap = false
	if a := s.latest[s.open.slot.form]; s.open.slot.isList() {
		a.add(s.open.slot, items(s.open.slot, value)...)
	} else {
		a.add(s.open.slot, unwrap(value))
	}
}

// carryOn adds a line to the open label's value, or closes the label.
func (s *labelScanner) carryOn(l line) {
	open := s.open.slot
	deeper := l.indent > s.open.indent
	listed := l.bulleted && (deeper || !s.open.bulleted)
	prose := open.isProse()
	switch {
	case open == slot{}:
	case l.value == "":
		s.gap = true
	case l.boundary && s.taken == 0 && !strings.HasPrefix(l.value, "#"):
	case l.boundary && deeper && open.isList(): // a block of code inside an item
	case l.boundary:
		s.open = line{}
	case s.taken > 0 && deeper && !l.bulleted && !s.gap && (open == risksSlot || open == checksSlot):
		s.latest[open.form].extend(open, l.value)
	case s.taken == 0,
		listed && (prose || open.isList()),
		open == artifactsSlot && strings.HasPrefix(l.value, "|"),
		!s.gap && !l.bulleted && (prose || open.isList() && (deeper || s.open.value == "" && len(strings.Fields(l.value)) <= 3)):
		s.take(l.value)
	default:
		s.open = line{}
	}
}

var outputLead = plain.Pattern("(?i)^\\PL*output(\\s*\\(\\w+\\))?[\\s:*_`]*(json\\s*)?[{\\[]")

// readOutput takes the JSON that follows an Output label, and blanks its lines.
func (s *labelScanner) readOutput(n int) error {
	if s.open.slot != outputSlot || placeholder().MatchString(s.open.value) {
		return nil
	}
	a := s.latest[resultForm]
	if json.Valid([]byte(s.open.value)) {
		a.output, s.lines[n], s.open = compact([]byte(s.open.value)), "", line{}
		return nil
	}
	const leadLines = 5
	lead := outputLead().FindString(strings.Join(s.lines[n:min(n+leadLines, len(s.lines))], "\n"))
	if lead == "" {
		return nil
	}
	text := strings.Repeat("\n", n) + strings.Join(s.lines[n:], "\n")
	value, end, err := decodeAt(text, n+len(lead)-1)
	if err != nil {
		return err
	}
	clear(s.lines[n : strings.Count(text[:end], "\n")+1])
	a.output, s.open = compact(value), line{}
	return nil
}
