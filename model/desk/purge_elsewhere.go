package desk

import (
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/secret"
)

func (p *Purge) alsoIn(where string) {
	if !slices.Contains(p.Elsewhere, where) {
		p.Elsewhere = append(p.Elsewhere, where)
	}
}

// noteSecretHolders names the records that still hold a recognised secret that the events held.
func noteSecretHolders(u *unit, purge *Purge, erased []model.Event) error {
	for _, leaked := range secretsIn(erased) {
		holders, err := u.Holders(leaked)
		if err != nil {
			return err
		}
		for _, holder := range holders {
			purge.alsoIn(holder + " holds a secret that " + purge.Target + " held")
		}
	}
	return nil
}

func secretsIn(events []model.Event) []string {
	const mostSought = 20 // each costs a read of every text in the store
	var secrets []string
	for _, e := range events {
		text := e.SearchText()
		for _, match := range secret.Find(text) {
			secrets = append(secrets, text[match.Start:match.End])
		}
	}
	slices.Sort(secrets)
	secrets = slices.Compact(secrets)
	return secrets[:min(len(secrets), mostSought)]
}

// noteHeirs names the later handoffs of the task that inherited or quote its fields. They are
// contracts in their own right, so whether to purge them is the supervisor's choice.
func noteHeirs(u *unit, purge *Purge, h model.Handoff) error {
	handoffs, err := u.Handoffs(Filter{Task: h.Task})
	if err != nil {
		return err
	}
	for _, heir := range slices.Backward(handoffs) {
		if heir.ID <= h.ID {
			continue
		}
		first, err := u.Packet(model.Revision{Handoff: heir.ID, Number: 1})
		if err != nil {
			return err
		}
		if len(first.Inherited) > 0 {
			purge.alsoIn(fmt.Sprintf("%s inherited %s from earlier in the task", heir.ID, model.List(first.Inherited)))
		}
		if offer := heir.Offer; offer != nil && offer.Upstream.Handoff == h.ID && len(offer.Loosened) > 0 && !heir.Purged {
			purge.alsoIn(fmt.Sprintf("the offer of %s quotes the terms of %s that it eased", heir.ID, h.ID))
		}
	}
	return nil
}

// noteShifts names the shift handovers that listed the handoff, and so copied its title and its note.
func noteShifts(u *unit, purge *Purge, id model.ID) error {
	events, err := u.Events(EventFilter{Task: model.ShiftTask, Types: []model.EventType{model.EventDrafted, model.EventRevised}, Since: purge.From})
	for _, e := range events {
		if strings.Contains(e.SearchText(), id.String()+" ") {
			purge.alsoIn(fmt.Sprintf("%s, a shift handover, quotes the title of %s and any note on it", e.Handoff, id))
		}
	}
	return err
}
