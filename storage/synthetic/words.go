package synthetic

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// dice makes every choice, from one seed.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, among []T) T { return among[d.IntN(len(among))] }

// skewed favours the first of the words, so that a search meets both common and rare ones.
func (d dice) skewed(words []string) string { return words[d.IntN(1+d.IntN(len(words)))] }

func (d dice) hex(digits int) string {
	text := make([]byte, digits)
	for i := range text {
		text[i] = "0123456789abcdef"[d.IntN(16)]
	}
	return string(text)
}

// subject is what a task is about.
type subject struct{ area, thing, file string }

func (d dice) subject(area string) subject {
	thing := d.skewed(things)
	return subject{area, thing, area + "/" + thing + "/" + d.skewed(verbs) + "_" + d.skewed(things) + ".go"}
}

func (l *life) say(templates []string) string { return l.fill(pick(l.dice, templates)) }

// lines says up to so many different things.
func (l *life) lines(templates []string, most int) []string {
	var lines []string
	for _, i := range l.Perm(len(templates))[:1+l.IntN(most)] {
		lines = append(lines, l.fill(templates[i]))
	}
	return lines
}

// fill replaces each {slot} of a template.
func (l *life) fill(template string) string {
	var text strings.Builder
	for template != "" {
		before, rest, _ := strings.Cut(template, "{")
		var slot string
		slot, template, _ = strings.Cut(rest, "}")
		text.WriteString(before + l.word(slot))
	}
	return text.String()
}

func (l *life) word(slot string) string {
	capital := func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	switch slot {
	case "area":
		return l.area
	case "thing":
		return l.thing
	case "file":
		return l.file
	case "other":
		return l.skewed(things)
	case "name":
		return l.skewed(verbs) + capital(l.skewed(things)) + capital(l.skewed(things))
	case "n":
		return strconv.Itoa(2 + l.IntN(1+l.IntN(900)))
	case "hex":
		return l.hex(8)
	}
	return ""
}

var (
	areas = strings.Fields(`billing checkout search catalog accounts shipping inventory reports gateway notifications
		pricing returns reviews warehouse analytics support ledger onboarding fraud tax`)
	things = strings.Fields(`webhook order invoice session cache token queue index cursor refund coupon address payment
		upload export import schedule quota tenant receipt basket label parcel supplier currency locale template digest
		snapshot shard replica lease budget voucher courier manifest rebate statement dispute mandate payout barcode
		pallet tariff waybill escrow ledger consent bundle variant`)
	verbs = strings.Fields(`load save parse retry merge sync validate render resolve expire reserve release publish
		consume encode decode migrate archive reconcile throttle`)

	titles = []string{
		"Stop duplicate {thing} records in {area}", "Paginate the {thing} list of {area}", "Retry a failed {thing} with backoff",
		"Move {area} {thing} reads to the replica", "Fix the race between {thing} and {other}", "Review the {thing} change in {area}",
		"Expire each stale {thing} after {n} minutes", "Cut the latency of {name}",
	}
	goals = []string{
		"A {thing} delivered twice with the same {other} id creates one record in {area}.",
		"The {thing} list of {area} returns at most {n} rows a page, in a stable order.",
		"A failed {thing} is retried up to {n} times and then lands in the dead-letter queue.",
		"{name} answers within {n} ms at the 99th percentile under the load of a sale.",
	}
	changes = []string{
		"Look up the {other} id in {name} before creating the {thing}", "Add a unique index on the {thing} and its {other}",
		"Pass the request's deadline from {name} down to the {other} client", "Replace the offset in {file} with a cursor over the {other} id",
		"Write a test that replays {n} events through {name}", "Log the {other} id whenever {name} gives up on a {thing}",
		"Split {name} so that the {other} is read outside the lock", "Count rejected {thing} records in the {area} metrics",
	}
	criteria = []string{
		"Replaying one {other} twice leaves one row in the {thing} table", "The tests of {area}/{thing} pass {n} times in a row",
		"{name} returns an error that names the {other} when the {thing} is missing", "A page of {n} rows needs one query",
	}
	states = []string{
		"{name} now reads the {other} first, and {n} of the old tests pass unchanged.",
		"The {thing} handler is converted, but the {other} path still uses the old client.",
		"A failing test in {file} reproduces the fault once in {n} runs.",
		"The branch is rebased on {hex} and the {area} build is green.",
	}
	facts = []string{
		"The provider reuses the {other} id across retries of one {thing}", "{name} is called from {n} places, all inside {area}",
		"Production holds about {n} thousand {thing} rows, and the oldest have no {other}", "The {other} service times out after {n} seconds",
		"Customers reported {n} wrong {thing} records since release {hex}", "Only the nightly {other} job writes to the {thing} table",
	}
	risks = []string{
		"Two deliveries of one {thing} can race between the lookup and the insert", "Old clients still send a {thing} without its {other}",
		"Building the index locks the {thing} table for about {n} seconds", "The {other} cache may serve a stale {thing} during the rollout",
	}
	choices = []string{
		"Deduplicate each {thing} on its {other} id in {name}", "Keep the {other} of a {thing} in {name} for {n} days",
		"Let {name} own the retries of a {thing}", "Ship the {thing} change behind the flag {name}",
	}
	deadEnds = []string{
		"An in-memory set of {other} ids in {name}", "Locking the whole {thing} table from {name}", "Polling {name} every {n} seconds",
	}
	reasons = []string{
		"the {other} is lost on restart", "the {area} team depends on the order of each {thing}", "it doubled the latency of {name}",
		"the provider allows only {n} calls a minute", "the test of {name} fails on an empty {other}",
	}
	questions = []string{
		"May {name} drop a {thing} that is older than {n} days?", "Which {other} wins when two of them name the same {thing}?",
		"Is the {other} table in scope, since {name} writes to it?",
	}
)
