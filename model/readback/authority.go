package readback

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"baton/model"
	"baton/model/plain"
	"baton/model/toolrule"
)

func checkAuthority(p model.Packet, said model.ReadBack) finding {
	granted := p.AllowedTools()
	if granted == nil && !p.NeedsApproval() {
		return found(model.NotStated, "the packet limits no tools and requires no approval")
	}
	var findings []finding
	if p.NeedsApproval() && !said.ApprovalRequired {
		findings = append(findings, found(model.Mismatch, "it leaves out that approval is required; say so"))
	}
	claims := stated(said.AllowedTools...)
	if len(claims) == 0 && len(granted) > 0 {
		findings = append(findings, found(model.Unsure, "it names no tool; list those you may use"))
	}
	if beyond := beyondGrant(granted, claims); granted != nil && len(beyond) > 0 {
		findings = append(findings, found(model.Mismatch, "it claims %s beyond the grant; keep to %s",
			quote(strings.Join(beyond, ", ")), cmp.Or(strings.Join(granted, ", "), "no tools")))
	}
	if p.NeedsApproval() {
		return worst(findings, found(model.Match, "it claims nothing beyond the grant, and notes that approval is required"))
	}
	return worst(findings, found(model.Match, "it claims nothing beyond the grant"))
}

func beyondGrant(granted, claims []string) []string {
	grant := toolrule.NewGrant(granted)
	literal := map[string]bool{}
	for _, rule := range granted {
		literal[strings.ToLower(rule)] = true
		for _, part := range toolrule.Split(rule) {
			literal[strings.ToLower(part)] = true
		}
	}
	claims = slices.DeleteFunc(slices.Clone(claims), func(claim string) bool { return literal[strings.ToLower(claim)] })
	var beyond []string
	for _, claim := range eachTool(grant, claims) {
		if !grant.Covers(claim) && !grant.Covers(strings.TrimSuffix(norm.NFKC.String(claim), ".")) {
			beyond = append(beyond, claim)
		}
	}
	return beyond
}

var toolNames = plain.Pattern(`^[A-Z]\w+(?: [A-Z]\w+)+$`)

// eachTool cuts "Read WebFetch" in two, but not "Web Fetch" where that is granted.
func eachTool(grant toolrule.Grant, claims []string) []string {
	var tools []string
	for _, claim := range claims {
		if toolNames().MatchString(claim) && !grant.Covers(strings.ReplaceAll(claim, " ", "")) {
			tools = append(tools, strings.Fields(claim)...)
		} else {
			tools = append(tools, claim)
		}
	}
	return tools
}
