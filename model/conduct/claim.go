package conduct

import (
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
	"baton/model/shell"
	"baton/model/toolrule"
)

// Claim is what a call says of who makes it, and about which handoff. Any part may be unknown.
type Claim struct {
	Handoff model.ID
	model.Owner
}

// Attempt is a finished call that tried to accept a handoff. Whether it did is the store's to say.
type Attempt struct {
	Claim
	// Confirmed is set if the reply says that the read-back passed, and Refused if it shows an error instead.
	Confirmed, Refused bool
}

// The signs in a reply, in the command line's words or in JSON.
var (
	passedInWords = plain.Pattern(`(?m)(H-\d+) is (?:already )?(?:accepted \(|offered \(.*; waiting on: ` + model.Supervisors + `$)`)
	idInJSON      = plain.Pattern(`"id": ?"(H-\d+)"`)
	passedInJSON  = plain.Pattern(`"state": ?"accepted"|"waiting_on": ?"` + model.Supervisors + `"`)
	errorInJSON   = plain.Pattern(`"error": ?\{|"is_?[eE]rror": ?true`)
)

// Accepts reports whether a call tries to accept a handoff, through MCP or the command line.
func Accepts(call Call) bool { return len(acceptClaims(call)) > 0 }

// Attempts lists the acceptances that a finished call tried.
func Attempts(call Call, reply string) []Attempt {
	passed := passedIn(reply)
	refused := errorInJSON().MatchString(reply) || strings.Contains(reply, "baton: ")
	var attempts []Attempt
	for _, claim := range acceptClaims(call) {
		ids := []model.ID{claim.Handoff}
		if claim.Handoff == 0 {
			ids = passed // the line has the id in a variable
		}
		for _, claim.Handoff = range ids {
			confirmed := slices.Contains(passed, claim.Handoff)
			attempts = append(attempts, Attempt{claim, confirmed, refused && !confirmed})
		}
	}
	return attempts
}

func acceptClaims(call Call) []Claim {
	if call.Tool == mcpPrefix+"accept" {
		return []Claim{call.Claim}
	}
	if !toolrule.IsShell(call.Tool) || !strings.Contains(call.Command, "accept") {
		return nil
	}
	line, _ := shell.Read(call.Command) // a line that is not valid shell ran nothing
	var claims []Claim
	for _, c := range line.Commands {
		if v := readInvocation(c, c.Args[1:]); isBaton(c) && v.command == "accept" && v.flags["for"] == "" && !v.has("help") && !v.has("h") {
			claims = append(claims, Claim{v.handoff(), model.Owner{Name: literal(v.speaker()), Run: literal(v.flags["run-id"])}})
		}
	}
	return claims
}

func literal(word string) string {
	if expands(word) {
		return ""
	}
	return word
}

func passedIn(reply string) []model.ID {
	found := passedInWords().FindAllStringSubmatch(reply, -1)
	if passedInJSON().MatchString(reply) && !errorInJSON().MatchString(reply) {
		found = append(found, idInJSON().FindAllStringSubmatch(reply, 1)...)
	}
	var ids []model.ID
	for _, match := range found {
		if id, err := model.ParseID(match[1]); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// Earns reports whether the attempt is the one behind a tie that the store bears out.
// If the reply says nothing, as when it was thrown away, the read-back must be recent and not already another agent's.
func (a Attempt) Earns(tie model.Tie, existing []model.Tie, now time.Time) bool {
	const recent = 10 * time.Minute
	if a.Refused || a.Name != "" && !tie.Holder.Is(model.Actor{Name: a.Name, Run: a.Run}) {
		return false
	}
	taken := slices.ContainsFunc(existing, func(other model.Tie) bool { return other.ReadBack.Equal(tie.ReadBack) })
	return a.Confirmed || !taken && now.Sub(tie.ReadBack) < recent
}
