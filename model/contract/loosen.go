package contract

import (
	"fmt"
	"slices"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
	"baton/model/toolrule"
)

// Loosened says, a phrase each, how later weakens earlier's done criteria or widens its rights.
func Loosened(earlier, later model.Packet) []string {
	return slices.Concat(
		dropped("done criterion", earlier.DoneCriteria, later.DoneCriteria),
		widenedAuthority(earlier.Authority, later.Authority),
		widenedMemory(earlier.Memory, later.Memory),
	)
}

// dropped names what is no longer required. A requirement may be reworded, but must keep its key terms, negations and numbers.
func dropped(what string, earlier, later []string) []string {
	const longestQuote = 80
	var phrases []string
	for _, old := range earlier {
		if !slices.ContainsFunc(later, func(restated string) bool { return keeps(restated, old) }) {
			phrases = append(phrases, fmt.Sprintf("drops or changes the %s %q", what, plain.Clip(old, longestQuote)))
		}
	}
	return phrases
}

func keeps(restated, old string) bool {
	if plain.Line(restated) == plain.Line(old) {
		return true
	}
	before, after := terms.Read(old), terms.Read(restated)
	return len(before) > 0 && len(before.NotIn(after)) == 0 && len(before.Negations()) == len(after.Negations()) &&
		slices.EqualFunc(before.Only(terms.Number), after.Only(terms.Number), terms.Term.Same)
}

func widenedAuthority(earlier, later *model.Authority) []string {
	if earlier == nil {
		return nil
	}
	if later == nil {
		later = &model.Authority{}
	}
	phrases := dropped("data boundary", earlier.DataBoundaries, later.DataBoundaries)
	if earlier.ApprovalRequired && !later.ApprovalRequired {
		phrases = append(phrases, "drops the need for approval")
	}
	if earlier.AllowedTools == nil {
		return phrases
	}
	if later.AllowedTools == nil {
		return append(phrases, "lifts the limit on tools")
	}
	grant := toolrule.NewGrant(earlier.AllowedTools)
	for _, tool := range later.AllowedTools {
		if !slices.Contains(earlier.AllowedTools, tool) && !grant.Covers(tool) {
			phrases = append(phrases, "grants "+tool)
		}
	}
	return phrases
}

// widenedMemory has nothing to compare unless both packets state memory rights, which are not inherited.
func widenedMemory(earlier, later *model.MemoryRights) []string {
	if earlier == nil || later == nil {
		return nil
	}
	readsMore := later.MayRead == nil ||
		slices.ContainsFunc(later.MayRead, func(keys string) bool { return !slices.Contains(earlier.MayRead, keys) })
	var phrases []string
	for _, rule := range []struct {
		widened bool
		phrase  string
	}{
		{earlier.MayRead != nil && readsMore, "allows more memory to be read"},
		{!earlier.MayWrite && later.MayWrite, "allows memory to be written"},
		{earlier.MustCite && !later.MustCite && later.MayWrite, "no longer makes memory writes cite a source"},
		{earlier.Standing != model.Authoritative && later.Standing == model.Authoritative, "makes memory writes authoritative"},
		{later.Promoter != "" && later.Promoter != earlier.Promoter, "lets " + later.Promoter + " promote memory"},
	} {
		if rule.widened {
			phrases = append(phrases, rule.phrase)
		}
	}
	return phrases
}
