package model

import (
	"slices"
	"time"
)

// Tally counts what has happened to one handoff, so that statistics read a
// short row for each handoff and none of its events. It holds no text, and so
// outlasts a purge.
type Tally struct {
	// Invalid is set if the first revision had a lint error.
	Invalid bool `json:"invalid,omitempty"`
	// Offered and Accepted are the first time of each, in Unix milliseconds.
	Offered  int64 `json:"offered,omitempty"`
	Accepted int64 `json:"accepted,omitempty"`

	ReadBacks        int `json:"readbacks,omitempty"`
	RefusedReadBacks int `json:"refused_readbacks,omitempty"`
	Repairs          int `json:"repairs,omitempty"`
	Escalations      int `json:"escalations,omitempty"`
	Overrides        int `json:"overrides,omitempty"`

	// Results counts every result sent, the refused ones too.
	Results   int `json:"results,omitempty"`
	Partial   int `json:"partial,omitempty"`
	Ambiguous int `json:"ambiguous,omitempty"`
	Refused   int `json:"refused,omitempty"`
	// Checked counts claims of success whose postcondition was run, and Held those that passed the first time.
	Checked int `json:"checked,omitempty"`
	Held    int `json:"held,omitempty"`

	ToolBreaches int  `json:"tool_breaches,omitempty"`
	ScopeChecked bool `json:"scope_checked,omitempty"`
	OutsideScope bool `json:"outside_scope,omitempty"`
	Effects      int  `json:"effects,omitempty"`
	Duplicates   int  `json:"duplicates,omitempty"`

	// Writes counts durable memory only.
	Writes        int `json:"writes,omitempty"`
	Cited         int `json:"cited,omitempty"`
	RefusedWrites int `json:"refused_writes,omitempty"`
	Advisory      int `json:"advisory,omitempty"`
	Promoted      int `json:"promoted,omitempty"`

	// Repaired holds a field once for each repair that named it.
	Repaired []Field `json:"repaired,omitempty"`
	FailedOn Field   `json:"failed_on,omitempty"`
	// Broken holds each limit once, however often it was broken.
	Broken []Limit `json:"broken,omitempty"`
}

// Limit is a bound that a packet sets: its field and, if the field sets several, the tool or the memory rule.
type Limit struct {
	Field Field  `json:"field"`
	On    string `json:"on,omitempty"`
}

// Wait is the time from the first offer to the first acceptance, or zero without one.
func (t Tally) Wait() time.Duration {
	return time.Duration(max(t.Accepted-t.Offered, 0)) * time.Millisecond
}

// count adds an event to the tally of h, which the event has yet to change.
func (t *Tally) count(h *Handoff, e Event) {
	switch c := e.Change.(type) {
	case Saved:
		t.Invalid = t.Invalid || c.Revision == 1 && c.LintErrors > 0
	case Offered:
		if h.Offer == nil {
			t.Offered = e.At.UnixMilli()
		}
	case Accepted:
		if h.Acceptance == nil {
			t.Accepted = e.At.UnixMilli()
		}
	case Answered:
		t.ReadBacks++
		countIf(&t.RefusedReadBacks, c.Verdict == Mismatch)
	case RepairAsked:
		t.Repairs++
		t.Repaired = append(slices.Clip(t.Repaired), slices.Compact(slices.Sorted(slices.Values(c.Fields)))...)
	case Escalated:
		t.Escalations++
	case Overridden:
		t.Overrides++
	case GateOverridden:
		countIf(&t.Overrides, !c.WithDone)
	case Closed:
		t.FailedOn = c.Weak
	default:
		t.countWork(h, c)
		t.countMemory(c)
	}
}

func (t *Tally) countWork(h *Handoff, change Change) {
	switch c := change.(type) {
	case Submitted:
		t.Results++
		countIf(&t.Partial, c.Status == Partial)
	case ResultRefused:
		t.Results++
		t.Refused++
		countIf(&t.Ambiguous, c.Ambiguous)
	case PostconditionChecked:
		if h.Work.Submission.Postcondition == "" {
			t.Checked++
			countIf(&t.Held, c.Status == Passed)
		}
	case ScopeChecked:
		if t.ScopeChecked = true; c.Outside > 0 {
			t.OutsideScope = true
			t.broke(Limit{Field: FieldScope})
		}
	case ToolBreached:
		t.ToolBreaches++
		if c.breaksScope() {
			t.broke(Limit{Field: FieldScope})
		} else {
			t.broke(Limit{FieldAuthority, c.Tool})
		}
	case EffectBegun:
		t.Effects++
	case EffectRefused:
		t.Duplicates++
	}
}

func (t *Tally) countMemory(change Change) {
	switch c := change.(type) {
	case MemoryWritten:
		if c.Standing != Ephemeral {
			t.Writes++
			countIf(&t.Cited, c.Cited)
			countIf(&t.Advisory, c.Standing == Advisory)
		}
	case MemoryRuled:
		countIf(&t.Promoted, !c.Reject)
	case MemoryRefused:
		countIf(&t.RefusedWrites, c.Rule == RuleMayWrite || c.Rule == RuleMustCite)
		t.broke(Limit{FieldMemory, string(c.Rule)})
	}
}

func (t *Tally) broke(limit Limit) {
	if !slices.Contains(t.Broken, limit) {
		t.Broken = append(slices.Clip(t.Broken), limit)
	}
}

func countIf(counter *int, applies bool) {
	if applies {
		*counter++
	}
}
