package tracefile

import (
	"strings"

	"github.com/tidwall/gjson"
)

// skimmer walks a JSON record once and decodes nothing. Most of a Claude Code
// session is strings that are skipped or clipped, and a decoder that looks at
// each of their bytes takes twice as long as this search for the closing quote.
type skimmer struct {
	text   string
	at     int
	broken bool
}

// next gives the byte after any white space, or zero at the end.
func (s *skimmer) next() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (s *skimmer) accept(c byte) bool {
	if s.next() != c {
		return false
	}
	s.at++
	return true
}

func (s *skimmer) fail() string {
	s.broken, s.at = true, len(s.text)
	return ""
}

// finished reports whether the whole text was one sound value.
func (s *skimmer) finished() bool { return s.next() == 0 && s.at == len(s.text) && !s.broken }

// members calls visit, which must consume the value, for each member of an
// object. Any other value is skipped.
func (s *skimmer) members(visit func(key string)) {
	s.list('{', '}', func() {
		if key := s.quoted(); s.accept(':') {
			visit(key[1 : len(key)-1])
		} else {
			s.fail()
		}
	})
}

// items is members for an array.
func (s *skimmer) items(visit func()) { s.list('[', ']', visit) }

func (s *skimmer) list(open, closing byte, visit func()) {
	if !s.accept(open) {
		s.raw()
		return
	}
	if s.accept(closing) {
		return
	}
	for more := true; more; more = s.accept(',') {
		visit()
	}
	if !s.accept(closing) {
		s.fail()
	}
}

// quoted consumes a string, and gives it as written.
func (s *skimmer) quoted() string {
	if s.next() != '"' {
		return s.fail()
	}
	for start, end := s.at, s.at; ; {
		step := strings.IndexByte(s.text[end+1:], '"')
		if step < 0 {
			return s.fail()
		}
		end += 1 + step
		escapes := 0
		for s.text[end-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			s.at = end + 1
			return s.text[start:s.at]
		}
	}
}

// raw consumes any value, and gives it as written.
func (s *skimmer) raw() string {
	first := s.next()
	start := s.at
	switch first {
	case '"':
		return s.quoted()
	case '{', '[':
		return s.nested()
	}
	for s.at < len(s.text) && strings.IndexByte(",}] \t\r\n\"", s.text[s.at]) < 0 {
		s.at++
	}
	if s.at == start {
		return s.fail()
	}
	return s.text[start:s.at]
}

func (s *skimmer) nested() string {
	start := s.at
	for depth := 0; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case '"':
			if s.quoted() == "" {
				return ""
			}
			s.at--
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				s.at++
				return s.text[start:s.at]
			}
		}
	}
	return s.fail()
}

// string consumes any value, and gives its text if it is a string.
func (s *skimmer) string() string {
	if s.next() != '"' {
		s.raw()
		return ""
	}
	return unquote(s.quoted())
}

func (s *skimmer) isTrue() bool { return s.raw() == "true" }

func unquote(quoted string) string {
	if len(quoted) < len(`""`) {
		return ""
	}
	rest := quoted[1 : len(quoted)-1]
	at := strings.IndexByte(rest, '\\')
	if at < 0 {
		return rest
	}
	// Copying whole stretches between the common escapes takes a quarter of a decoder's time.
	const escapes, meanings = `nt"\/r`, "\n\t\"\\/\r"
	var text strings.Builder
	text.Grow(len(rest))
	for ; at >= 0 && at+1 < len(rest); at = strings.IndexByte(rest, '\\') {
		escape := strings.IndexByte(escapes, rest[at+1])
		if escape < 0 {
			return text.String() + gjson.Parse(`"`+rest+`"`).Str
		}
		text.WriteString(rest[:at])
		text.WriteByte(meanings[escape])
		rest = rest[at+2:]
	}
	text.WriteString(rest)
	return text.String()
}

// trimQuoted drops the middle of a long JSON string before it is decoded,
// leaving more than clip will keep. A space is never inside an escape.
func trimQuoted(quoted string, limit int) string {
	if len(quoted) <= 2*limit || quoted[0] != '"' {
		return quoted
	}
	keep := limit * 3 / 4
	head, tail := strings.LastIndexByte(quoted[:keep], ' '), strings.IndexByte(quoted[len(quoted)-keep:], ' ')
	if head < 0 || tail < 0 {
		return quoted
	}
	return quoted[:head] + ` \n[…]\n` + quoted[len(quoted)-keep+tail:]
}
