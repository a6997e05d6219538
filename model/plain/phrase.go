package plain

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Words spells a key such as "next_action" as it is read aloud.
func Words[T ~string](key T) string { return strings.ReplaceAll(string(key), "_", " ") }

// Capital starts one of Baton's own phrases, which are ASCII and never empty, with a capital letter.
func Capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

// Quote is Clip in quotation marks.
func Quote(text string, limit int) string { return "“" + Clip(text, limit) + "”" }

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Strings gives each item's text, or nil if there are no items.
func Strings[T fmt.Stringer](items []T) []string {
	var texts []string
	for _, item := range items {
		texts = append(texts, item.String())
	}
	return texts
}

// Names gives the values of a string type as bare strings.
func Names[T ~string](values []T) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return names
}

// Count gives "1 file" or "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ay") && !strings.HasSuffix(noun, "ey"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Age gives a duration in its largest whole unit, such as "41m" or "3d".
func Age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%ds", max(d, 0)/time.Second)
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < 2*day:
		return fmt.Sprintf("%dh", d/time.Hour)
	}
	return fmt.Sprintf("%dd", d/day)
}
