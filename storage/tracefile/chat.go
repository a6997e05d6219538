package tracefile

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

func isChatMessage(message gjson.Result) bool {
	message = flatMessage(message)
	return roleOf(message) != "" && (message.Get("content").Exists() || message.Get("tool_calls").Exists())
}

// flatMessage takes a message out of either of LangChain's wrappers.
func flatMessage(message gjson.Result) gjson.Result {
	inner := pick(message, "kwargs", "data")
	if !inner.IsObject() || !inner.Get("content").Exists() {
		return message
	}
	if roleOf(inner) != "" {
		return inner
	}
	kind := pick(message, "id|@reverse|0", "type") // the class name, or the wrapper's type
	return gjson.Parse(`{"role":` + cmp.Or(kind.Raw, `""`) + "," + inner.Raw[1:])
}

func roleOf(message gjson.Result) string {
	return cmp.Or(normalRole(message.Get("role").Str), normalRole(message.Get("type").Str))
}

// normalRole gives user, assistant, tool or system for any name of those; else nothing.
func normalRole(name string) string {
	switch role := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), "chunk"), "message"); role {
	case "user", "human":
		return "user"
	case "assistant", "ai", "model":
		return "assistant"
	case "tool", "function":
		return "tool"
	case "system", "developer":
		return "system"
	}
	return ""
}

// lastSaid finds what a role said last in a span's input or output: plain text,
// or chat messages in the shape of any of the common model APIs.
func lastSaid(value gjson.Result, role string) string {
	for range maxNesting {
		if value = embedded(value); value.Type != gjson.JSON {
			return value.String()
		}
		inner := pick(value, "messages", "contents", "choices.#.message", "0.choices.#.message")
		if value.IsObject() && !inner.Exists() && !value.Get("role").Exists() {
			inner = pick(value, "output", "input", "task", "query", "prompt", "content")
		}
		if !inner.Exists() {
			break
		}
		value = inner
	}
	var said string
	for _, message := range value.Array() {
		if message = flatMessage(message); roleOf(message) == role {
			said = cmp.Or(words(embedded(pick(message, "parts", "content"))), said)
		}
	}
	return said
}
