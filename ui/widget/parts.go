package widget

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
	"baton/themes"
)

// Headline is a pane's verdict on one line, with a note at the right where there is room for both.
func Headline(t *themes.Theme, mark Mark, verdict, note string, width int) string {
	left := mark.Style(t).Bold().Render(Line(string(mark)+" "+verdict, width))
	if note = plain.Line(note); Width(left)+Width(note)+2 > width {
		return left
	}
	return Spread(left, t.Muted.Render(note), width)
}

// Rule is a faint line across.
func Rule(t *themes.Theme, width int) string {
	return t.Faint.Render(strings.Repeat("─", max(width, 0)))
}

// Section heads a part of a pane: a title in capitals, and a rule to the edge.
func Section(t *themes.Theme, title string, width int) string {
	title = Line(strings.ToUpper(title), width)
	return Fit(t.Heading.Render(title)+" "+Rule(t, width-Width(title)-1), width)
}

// Hint shows a key and what it does.
func Hint(t *themes.Theme, key, does string) string {
	return t.Accent.Render(key) + " " + t.Muted.Render(does)
}

// Empty is the view of a pane that has nothing to show: why, and what to do next.
func Empty(t *themes.Theme, width int, why, next string) string {
	return Join([]string{""}, Paint(t.Strong, Wrap(why, width)), []string{""}, Paint(t.Muted, Wrap(next, width)))
}

// Age says how long ago something was. The screen's clock moves by the minute, so it shows no seconds.
func Age(now, then time.Time) string {
	if now.Sub(then) < time.Minute {
		return "now"
	}
	return plain.Age(now.Sub(then))
}

// Ago is Age as the end of a sentence.
func Ago(now, then time.Time) string {
	if now.Sub(then) < time.Minute {
		return "just now"
	}
	return Age(now, then) + " ago"
}

// Conflict shows both sides of a conflict, each with its author and reason.
func Conflict(t *themes.Theme, now time.Time, c model.Conflict, width int) []string {
	side := func(s model.Side) func(int) []string {
		return func(width int) []string {
			return slices.Concat(
				Hang(t.Accent.Render(s.Name())+" ", s.Author+", "+Ago(now, s.At), t.Muted, width),
				Wrap(s.Text, width),
				Hang(t.Muted.Render("why: "), cmp.Or(s.Reason, "no reason given"), t.Muted, width))
		}
	}
	return SideBySide(t, width, side(c.First), side(c.Second))
}
