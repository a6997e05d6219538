package packetfile

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"baton/model/plain"
)

const monthName = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`

var (
	yearFirst = plain.Pattern(`(?:^|\D)(\d{4})\s?[-/.年년]\s?(\d{1,2})\s?[-/.月월]\s?(\d{1,2})(?:\s?[日일])?|^(\d{4})(\d\d)(\d\d)`)
	yearLast  = plain.Pattern(`\b(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d{4}|\d\d)\b`)
	dayMonth  = plain.Pattern(`(?i)\b(\d{1,2})(?:st|nd|rd|th|\.)?[ -](?:of )?(` + monthName + `)[.,]*[ -](\d{4}|\d\d)\b`)
	monthDay  = plain.Pattern(`(?i)\b(` + monthName + `)\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})\b`)
	clock     = plain.Pattern(`(?i)(?:^t|\b)(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d{1,9})?)?(?: ?([ap])\.?m\b\.?)?|\b(\d{1,2}) ?([ap])\.?m\b\.?|^t(\d\d)(\d\d)(\d\d)`)
	offset    = plain.Pattern(`(?i)^(?:utc|gmt|z)?(?:([+-])(\d{1,2}):?(\d\d)?)?(?: utc)?$`)
	dateNoise = plain.Pattern(`(?i)\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|at|by|on|eod|end of day)\b\.?|[,*` + "`" + `"'()]`)
)

// zoneHours holds the abbreviations that mean one offset only.
var zoneHours = []struct {
	name  string
	hours int
}{
	{"EST", -5}, {"EDT", -4}, {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7},
	{"CET", 1}, {"CEST", 2}, {"EET", 2}, {"EEST", 3}, {"MSK", 3}, {"JST", 9}, {"KST", 9},
}

// parseDeadline reads a date, with or without a time, in its common spellings.
// A day alone means its last second, and no zone means UTC.
func parseDeadline(text string) (time.Time, error) {
	text = strings.TrimSpace(text)
	if exact, err := time.Parse(time.RFC3339Nano, text); err == nil {
		return exact, nil
	}
	date, ok := findDate(strings.Join(strings.Fields(text), " "))
	if date.ambiguous {
		return time.Time{}, invalid("the date %q is ambiguous: day and month could be either way round; write it as YYYY-MM-DD", text)
	}
	moment, rest := timeOfDay(strings.TrimSpace(dateNoise().ReplaceAllString(date.rest, "")))
	zone := parseZone(strings.TrimSpace(rest))
	if !ok || zone == nil || moment < 0 {
		return time.Time{}, invalid("%q is not a date; write it as YYYY-MM-DD, or with a time as YYYY-MM-DDThh:mm:ssZ", plain.Clip(text, 60))
	}
	return date.in(zone).Add(moment), nil
}

func formatDeadline(deadline time.Time) string { return deadline.Format(time.RFC3339Nano) }

// date is a day found in a text, and the text around it.
type date struct {
	year, month, day int
	ambiguous        bool
	rest             string
}

func findDate(text string) (date, bool) {
	var d date
	var match []string
	if match = yearFirst().FindStringSubmatch(text); match != nil {
		d = date{year: number(match[1] + match[4]), month: number(match[2] + match[5]), day: number(match[3] + match[6])}
	} else if match = dayMonth().FindStringSubmatch(text); match != nil {
		d = date{year: number(match[3]), month: monthNumber(match[2]), day: number(match[1])}
	} else if match = monthDay().FindStringSubmatch(text); match != nil {
		d = date{year: number(match[3]), month: monthNumber(match[1]), day: number(match[2])}
	} else if match = yearLast().FindStringSubmatch(text); match != nil {
		d = date{year: number(match[4]), month: number(match[3]), day: number(match[1])}
		// Only the day is ever written first with dots.
		d.ambiguous = match[2] != "." && d.day <= 12 && d.month <= 12 && d.day != d.month
		if d.month > 12 {
			d.day, d.month = d.month, d.day
		}
	} else {
		return date{}, false
	}
	if d.year < 100 {
		d.year += 2000
	}
	d.rest = strings.Replace(text, match[0], "", 1)
	_, month, day := d.in(time.UTC).Date()
	return d, int(month) == d.month && day == d.day
}

func (d date) in(zone *time.Location) time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, zone)
}

// timeOfDay finds the time of day in text, and gives the text without it. An impossible time is negative.
func timeOfDay(text string) (time.Duration, string) {
	match := clock().FindStringSubmatch(text)
	if match == nil {
		return 24*time.Hour - time.Second, text
	}
	hour, minute, second := number(match[1]+match[6]+match[8]), number(match[2]+match[9]), number(match[3]+match[10])
	if hour > 24 || minute > 59 || second > 59 {
		return -1, text
	}
	switch strings.ToLower(match[5] + match[7]) {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	fraction, _ := time.ParseDuration("0." + strings.TrimLeft(match[4], ".,") + "s")
	return time.Duration(hour*3600+minute*60+second)*time.Second + fraction, strings.Replace(text, match[0], "", 1)
}

func parseZone(text string) *time.Location {
	for _, zone := range zoneHours {
		if text == zone.name {
			return time.FixedZone("", zone.hours*3600)
		}
	}
	match := offset().FindStringSubmatch(strings.TrimSuffix(text, "."))
	if match == nil || number(match[2]) > 14 || number(match[3]) > 59 {
		return nil
	}
	seconds := (number(match[2])*3600 + number(match[3])*60) * number(cmp.Or(match[1], "+")+"1")
	if seconds == 0 {
		return time.UTC
	}
	return time.FixedZone("", seconds)
}

func monthNumber(name string) int {
	return strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", strings.ToLower(name[:3]))/3 + 1
}

// number reads digits that a pattern has matched. None at all is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
