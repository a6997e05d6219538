package model

import (
	"strconv"
	"strings"
	"time"

	"baton/model/plain"
)

var (
	spanPart  = plain.Pattern(`(\d+(?:\.\d+)?) *(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?) *`)
	spanUnits = map[byte]time.Duration{'w': 7 * 24 * time.Hour, 'd': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute, 's': time.Second}
)

// ParseSpan reads a length of time, such as 500ms, 1h30m, 3d or "2 weeks".
func ParseSpan(text string) (time.Duration, error) {
	const longest = 100 * 365 * 24 * time.Hour
	folded := strings.ToLower(strings.TrimSpace(text))
	if exact, err := time.ParseDuration(folded); err == nil && exact > 0 {
		return min(exact, longest), nil
	}
	var span float64
	for _, part := range spanPart().FindAllStringSubmatch(folded, -1) {
		count, _ := strconv.ParseFloat(part[1], 64) // the pattern has matched a number
		span += count * float64(spanUnits[part[2][0]])
	}
	if folded == "" || spanPart().ReplaceAllString(folded, "") != "" {
		return 0, Errorf(CodeUsage, "%q is not a length of time; write it like 30m, 8h or 3d", text)
	}
	return time.Duration(min(span, float64(longest))), nil
}

// ParseSince reads the start of a period that ends now: a length of time, a
// date, a time of day, "today" or "yesterday". Without a zone it is in now's.
func ParseSince(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if span, err := ParseSpan(strings.TrimSuffix(text, " ago")); err == nil {
		return now.Add(-span), nil
	}
	since, ok := moment(text, now)
	switch {
	case !ok:
		return since, Errorf(CodeUsage, "cannot read %q as a time; write it like 8h, 3d, yesterday, 18:00, 2026-03-01 or \"2026-03-01 18:00\"", text)
	case since.After(now):
		return since, Errorf(CodeUsage, "%s is in the future; give a time that has passed", text)
	}
	return since, nil
}

func moment(text string, now time.Time) (time.Time, bool) {
	today := func(hour, minute int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day(), hour, minute, 0, 0, now.Location())
	}
	switch strings.ToLower(text) {
	case "today":
		return today(0, 0), true
	case "yesterday":
		return today(0, 0).AddDate(0, 0, -1), true
	}
	if clock, err := time.Parse("15:04", text); err == nil {
		last := today(clock.Hour(), clock.Minute())
		if last.After(now) {
			last = last.AddDate(0, 0, -1)
		}
		return last, true
	}
	text = strings.NewReplacer("T", " ", "/", "-").Replace(strings.ToUpper(text))
	for _, layout := range []string{"2006-1-2", "2006-1-2 15:04", "2006-1-2 15:04:05", "2006-1-2 15:04Z07:00", "2006-1-2 15:04:05Z07:00"} {
		if at, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}
