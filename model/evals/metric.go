package evals

import (
	"time"

	"baton/model"
)

// metric defines a figure by what one handoff adds to it.
type metric struct {
	id, title string
	unit      Unit
	better    Direction
	role      role
	means     string
	count     func(h *Handoff) Ratio
}

// contractMetrics say whether the work kept to its contract.
func contractMetrics() []metric {
	return []metric{
		{"valid_payloads", "Valid payloads", Share, Higher, giver,
			"Handoffs whose packet had no lint error when first saved, of all handoffs.",
			func(h *Handoff) Ratio { return oneIf(!h.Invalid, true) }},
		{"valid_results", "Valid results", Share, Higher, receiver,
			"Results that fitted the packet's output schema, if it has one, of all results sent.",
			func(h *Handoff) Ratio { return ratio(h.Results-h.Refused, h.Results) }},
		{"ambiguous_or_partial", "Ambiguous or partial", Share, Lower, receiver,
			"Results that were partial, or commentary where a structured result was required, of all results sent.",
			func(h *Handoff) Ratio { return ratio(h.Ambiguous+h.Partial, h.Results) }},
		{"tool_violations", "Tool-policy violations", Share, Lower, receiver,
			"Handoffs with a tool call beyond their authority or scope, stopped or not, of accepted handoffs.",
			func(h *Handoff) Ratio { return oneIf(h.ToolBreaches > 0, h.Accepted != 0) }},
		{"scope_breaches", "Scope breaches", Share, Lower, receiver,
			"Handoffs that changed a file outside their scope, of those whose changes Baton compared with it.",
			func(h *Handoff) Ratio { return oneIf(h.OutsideScope, h.ScopeChecked) }},
		{"duplicate_effects", "Duplicate side effects", Share, Lower, receiver,
			"Attempts at a side effect that was already done or in doubt, of all attempts.",
			func(h *Handoff) Ratio { return ratio(h.Duplicates, h.Effects+h.Duplicates) }},
		{"postconditions_held", "Postconditions held", Share, Higher, receiver,
			"Claims of success whose postcondition passed when Baton first ran it, of the claims that it checked.",
			func(h *Handoff) Ratio { return ratio(h.Held, h.Checked) }},
		{"memory_cited", "Memory writes cited", Share, Higher, receiver,
			"Durable memory writes that name a source, of all durable writes.",
			func(h *Handoff) Ratio { return ratio(h.Cited, h.Writes) }},
		{"memory_refused", "Memory writes refused", Share, Lower, receiver,
			"Memory writes refused for lack of a right or a citation, of durable and refused writes.",
			func(h *Handoff) Ratio { return ratio(h.RefusedWrites, h.Writes+h.RefusedWrites) }},
		{"memory_promoted", "Memory writes promoted", Share, Higher, receiver,
			"Advisory memory writes that have been promoted, of all advisory writes.",
			func(h *Handoff) Ratio { return ratio(h.Promoted, h.Advisory) }},
	}
}

// flowMetrics say how smoothly the work changed hands.
func flowMetrics() []metric {
	return []metric{
		{"first_pass", "First-pass success", Share, Higher, both,
			"Handoffs accepted and done with no repair, of those that are done or failed.",
			func(h *Handoff) Ratio { return firstPass(h.State, h.Tally) }},
		{"time_to_accept", "Time to accept", Seconds, Lower, receiver,
			"The mean wait: the time from first offer to first acceptance, summed, over the accepted handoffs.",
			func(h *Handoff) Ratio { return perHandoff(int(h.Wait().Round(time.Second).Seconds()), h.Accepted != 0) }},
		{"readbacks_refused", "Read-backs refused", Share, Lower, receiver,
			"Read-backs with a mismatch, of all read-backs.",
			func(h *Handoff) Ratio { return ratio(h.RefusedReadBacks, h.ReadBacks) }},
		{"repair_rounds", "Repair rounds", PerHandoff, Lower, both,
			"Repairs asked of a packet and results sent back, over the offered handoffs.",
			func(h *Handoff) Ratio { return perHandoff(h.Repairs, h.Offered != 0) }},
		{"escalations", "Escalations", Share, Lower, both,
			"Handoffs escalated at least once, of offered handoffs.",
			func(h *Handoff) Ratio { return oneIf(h.Escalations > 0, h.Offered != 0) }},
		{"overrides", "Overrides", Share, Lower, both,
			"Handoffs in which a supervisor set a rule or a gate aside, of offered handoffs.",
			func(h *Handoff) Ratio { return oneIf(h.Overrides > 0, h.Offered != 0) }},
	}
}

func firstPass(state model.State, tally model.Tally) Ratio {
	return oneIf(state == model.StateDone && tally.Repairs == 0, state == model.StateDone || state == model.StateFailed)
}

func perHandoff(amount int, counted bool) Ratio {
	if !counted {
		return Ratio{}
	}
	return ratio(amount, 1)
}

func (m metric) measure(handoffs []Handoff, frame *frame) Figure {
	f := Figure{ID: m.id, Title: m.title, Means: m.means, Unit: m.unit, Better: m.better, role: m.role, frame: frame}
	f.counts = func(yield func(*Subject, Ratio) bool) {
		for i := range handoffs {
			h := &handoffs[i]
			if count := m.count(h); count.Known() && frame.admits(&h.Subject, m.role) && !yield(&h.Subject, count) {
				return
			}
		}
	}
	for _, count := range f.counts {
		f.add(count)
	}
	return f
}
