package tracefile

import (
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

// maxNesting bounds every descent into a log's own structure.
const maxNesting = 32

// pick gives the first of the paths that holds something.
func pick(value gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if found := value.Get(path); found.Type != gjson.Null && found.Raw != `""` {
			return found
		}
	}
	return gjson.Result{}
}

// embedded gives the JSON that a string holds, or else the value itself.
func embedded(value gjson.Result) gjson.Result {
	if inner := gjson.Parse(value.Str); inner.Type == gjson.JSON && strings.ContainsAny(lastByte(value.Str), "]}") {
		return inner
	}
	return value
}

// jsonText is embedded for text that is already out of its record.
func jsonText(text string) gjson.Result { return embedded(gjson.Result{Type: gjson.String, Str: text}) }

func lastByte(text string) string {
	text = strings.TrimSpace(text)
	return text[max(len(text)-1, 0):]
}

// words gives the text of a message's content: a string, or parts of which some are text.
func words(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var parts []string
	for _, part := range content.Array() {
		if text := partText(part); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}

func partText(part gjson.Result) string {
	if !part.IsObject() {
		return part.String()
	}
	switch part.Get("type").Str {
	case "", "text", "input_text", "output_text", "summary_text", "reasoning_text":
		return pick(part, "text", "content").String()
	case "image", "input_image", "image_url":
		return "[image]"
	}
	return ""
}

// outputText is words for a tool's result, which may be any JSON at all.
func outputText(output gjson.Result) string {
	if text := words(output); text != "" || !output.IsArray() {
		return text
	}
	return output.Raw
}

// moment reads an ISO 8601 time, taking one without a zone as UTC.
func moment(text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700"} {
		if at, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil && at.Year() > 1 && at.Year() < 9999 {
			return at.UTC()
		}
	}
	return time.Time{}
}

// nameKey folds the spellings of one agent's name, such as Math-Agent and math_agent.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// tagged gives what text holds between <name> and </name>.
func tagged(text, name string) string {
	_, inner, _ := strings.Cut(text, "<"+name+">")
	inner, _, _ = strings.Cut(inner, "</"+name+">")
	return strings.TrimSpace(inner)
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// cutLast is strings.Cut at the last separator.
func cutLast(text, separator string) (before, after string, found bool) {
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[:at], text[at+len(separator):], true
	}
	return text, "", false
}
