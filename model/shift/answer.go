package shift

import (
	"cmp"
	"strings"

	"baton/model"
)

// Answer is the obvious way to deal with an item.
type Answer string

// The answers. Each completes "press Enter to".
const (
	Resolve        Answer = "resolve"
	Approve        Answer = "approve"
	AskRepair      Answer = "ask for a repair"
	SendBack       Answer = "send it back"
	Reassign       Answer = "reassign"
	Finish         Answer = "finish as done"
	SettleEffect   Answer = "settle the effect"
	SettleConflict Answer = "settle the conflict"
	SettleMemory   Answer = "promote or reject"
	Accept         Answer = "accept"
	Edit           Answer = "edit the packet"
	Inspect        Answer = "open the checklist"
)

// Answer picks the answer to the item's most urgent concern.
func (item Item) Answer() Answer {
	submitted := item.State == model.StateSubmitted
	switch item.Reason {
	case model.ReasonEscalated:
		return Resolve
	case model.ReasonApproval, model.ReasonReadBackUnsure:
		return Approve
	case model.ReasonReadBackRefused:
		return AskRepair
	case model.ReasonOverdue, model.ReasonSilent:
		return Reassign
	case model.ReasonScopeBreach, model.ReasonGateFailed:
		if submitted {
			return SendBack
		}
	case model.ReasonEffectInDoubt:
		return SettleEffect
	case model.ReasonConflict:
		return SettleConflict
	case model.ReasonPromotion:
		return SettleMemory
	case model.ReasonResult:
		if item.Handoff.Work.Submission.Result.Status == model.Success {
			return Finish
		}
		return SendBack
	case WaitsOnYou:
		return cmp.Or(map[model.State]Answer{model.StateOffered: Accept, model.StateRepair: Edit}[item.State], Inspect)
	}
	return Inspect
}

// Command is the item's answer at a shell.
func (item Item) Command() string {
	command := map[Answer]string{
		Resolve:        "resolve ID --why TEXT",
		Approve:        "approve ID",
		AskRepair:      "repair ID --why TEXT",
		SendBack:       "send-back ID",
		Reassign:       "reassign ID --to NAME",
		Finish:         "done ID",
		SettleEffect:   "effect settle ID KEY --done|--not-done --why TEXT",
		SettleConflict: "conflicts",
		SettleMemory:   "memory promote|reject ID KEY",
		Accept:         "brief ID",
		Edit:           "edit ID",
		Inspect:        "check ID",
	}[item.Answer()]
	return "baton " + strings.Replace(command, "ID", item.ID.String(), 1)
}
