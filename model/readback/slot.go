package readback

import (
	"slices"
	"strings"
	"sync"
)

type form int

const (
	readBackForm form = iota + 1
	repairForm
	resultForm
)

// slot is one line of a form.
type slot struct {
	form form
	name string
}

var (
	revisionSlot  = slot{readBackForm, "revision"}
	goalSlot      = slot{readBackForm, "goal"}
	actionSlot    = slot{readBackForm, "next action"}
	artifactsSlot = slot{readBackForm, "artifacts"}
	risksSlot     = slot{readBackForm, "risks"}
	toolsSlot     = slot{readBackForm, "allowed tools"}
	approvalSlot  = slot{readBackForm, "approval required"}
	repairSlot    = slot{repairForm, "repair request"}
	whySlot       = slot{repairForm, "why"}
	fieldsSlot    = slot{repairForm, "fields"}
	statusSlot    = slot{resultForm, "status"}
	summarySlot   = slot{resultForm, "summary"}
	checksSlot    = slot{resultForm, "checks"}
	outputSlot    = slot{resultForm, "output"}
)

var slots = sync.OnceValue(func() map[string]slot {
	byLabel := map[string]slot{}
	for s, others := range map[slot]string{
		revisionSlot:  "rev, packet revision",
		goalSlot:      "my goal, the goal",
		actionSlot:    "next step, first action, first step, my next action",
		artifactsSlot: "artifact, artefacts, artifact version, artifact versions",
		risksSlot:     "risk, open risks, unresolved risks",
		toolsSlot:     "tools, tools allowed, authority, authority boundary",
		approvalSlot:  "approval, approval needed, requires approval, needs approval",
		repairSlot:    "repair, repair needed, request for repair",
		whySlot:       "reason",
		fieldsSlot:    "field",
		statusSlot:    "result, outcome",
		summarySlot:   "",
		checksSlot:    "verification",
		outputSlot:    "",
	} {
		for label := range strings.SplitSeq(s.name+","+others, ",") {
			byLabel[bare(label)] = s
		}
	}
	delete(byLabel, "")
	return byLabel
})

// slotNamed finds a slot by a label or a JSON key, in any spelling.
func slotNamed(label string) (slot, bool) {
	s, ok := slots()[bare(label)]
	return s, ok
}

func (s slot) isList() bool {
	return s == artifactsSlot || s == risksSlot || s == toolsSlot || s == fieldsSlot || s == checksSlot
}

func (s slot) isProse() bool {
	return slices.Contains([]slot{goalSlot, actionSlot, risksSlot, whySlot, repairSlot, summarySlot, outputSlot}, s)
}
