package model

import (
	"strings"

	"baton/model/plain"
)

// OneOf checks that name, in any letter case and with spaces or hyphens for
// underscores, is one of the allowed values of what.
func OneOf[T ~string](what, name string, allowed []T) (T, error) {
	fold := strings.NewReplacer(" ", "_", "-", "_")
	for _, value := range allowed {
		if strings.EqualFold(fold.Replace(strings.TrimSpace(name)), fold.Replace(string(value))) {
			return value, nil
		}
	}
	return "", Errorf(CodeUsage, "unknown %s %q; use one of %s", what, name, List(allowed))
}

// List joins values with commas, for a message.
func List[T ~string](values []T) string { return strings.Join(plain.Names(values), ", ") }

func because(text, reason string) string { return joined(text, " — because ", reason) }

func tagged(tag, text string) string {
	if tag == "" {
		return text
	}
	return "[" + plain.Words(tag) + "] " + text
}

func joined(left, separator, right string) string {
	if left == "" || right == "" {
		return left + right
	}
	return left + separator + right
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
