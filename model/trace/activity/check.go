package activity

import (
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
)

// Check is one run of a check.
type Check struct {
	Step    trace.StepID
	Agent   trace.AgentID
	Kind    Kind
	Command string
	// Status is empty when the log does not show the result.
	Status model.CheckStatus
}

// Shows reports whether the run bears on a claim of that kind. Tests that pass were built.
func (c Check) Shows(kind Kind) bool {
	compiled := (kind == Build || kind == Types) && (c.Kind == Tests || c.Kind == Build || c.Kind == Types)
	return c.Kind == kind || c.Kind == Suite || kind == Suite || compiled && c.Status == model.Passed
}

// Narrows reports whether the run covers only part of what an earlier one did.
func (c Check) Narrows(earlier Check) bool {
	return c.Kind == earlier.Kind && c.Command != earlier.Command && program(c.Command) == program(earlier.Command) &&
		narrower(c.Command, earlier.Command)
}

func narrower(command, than string) bool {
	own, other := targets(command), targets(than)
	return len(other) < len(own) && !slices.ContainsFunc(other, func(t string) bool {
		return !slices.ContainsFunc(own, func(o string) bool { return strings.HasPrefix(bare(o), bare(t)) })
	})
}

func program(command string) string {
	name, _, _ := strings.Cut(command, " ")
	return name
}

// targets are the arguments that select some of the tests.
func targets(command string) []string {
	words := strings.Fields(command)
	return slices.DeleteFunc(words[min(1, len(words)):], func(word string) bool {
		return !selects().MatchString(word) || wholeSuite().MatchString(word)
	})
}

// Covers reports whether a command that ran does all that an asked one does.
// Flags that only change how much is printed, and the like, do not count.
func Covers(ran, asked string) bool {
	have, want := strings.Fields(ran), strings.Fields(asked)
	if len(have) == 0 || len(want) == 0 || path.Base(have[0]) != path.Base(want[0]) || narrower(ran, asked) {
		return false
	}
	everything := slices.Contains(have, "./...") || len(targets(ran)) == 0 && len(kindsOf(have)) > 0
	return !slices.ContainsFunc(want[1:], func(word string) bool {
		optional := strings.HasPrefix(word, "-") && !widens().MatchString(word) || word == "run" || everything && selects().MatchString(word)
		return !optional && !slices.ContainsFunc(have, func(h string) bool { return bare(h) == bare(word) })
	})
}

func bare(argument string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(argument, "./"), "..."), "/")
}

// Asked is a simple command that somebody wrote down, with what it checks, if anything.
type Asked struct {
	Text string
	Kind Kind
}

// Parse lists the commands of a shell line that do more than look or change directory.
func Parse(line string) []Asked {
	var asked []Asked
	for _, p := range readScript(line).programs {
		switch {
		case len(p.kinds) > 0:
			asked = append(asked, Asked{p.text, p.kinds[0]})
		case !p.inert:
			asked = append(asked, Asked{Text: p.text})
		}
	}
	return asked
}

var (
	selects = plain.Pattern(`^[^-].*(/|::|\.[a-z]{2,4}$)|^(-run|-k|-t|-g|--filter|--grep|--testNamePattern|-Dtest)(=|$)`)

	wholeSuite = plain.Pattern(`^(\./(\.\.\.)?|(\./)?(tests?|spec)/)$`)
	widens     = plain.Pattern(`^(-race|--all|--all-\w+|--workspace|--strict)$`)
)
