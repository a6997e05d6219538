package desk

import (
	"cmp"
	"context"
	"strings"

	"baton/model"
	"baton/model/contract"
	"baton/model/packetfile"
	"baton/model/plain"
)

// OfferOptions qualifies an offer.
type OfferOptions struct {
	// To replaces the packet's receiver.
	To string
	// Replace supersedes a pending offer to another receiver.
	Replace bool
}

// Offer pins the packet's artifacts and puts it before its receiver.
func (s Handover) Offer(ctx context.Context, id model.ID, o OfferOptions) (Receipt, error) {
	return s.changeOffer(ctx, id, o, func(_ *unit, chain *model.Chain, h *model.Handoff, terms model.Terms) error {
		return chain.Offer(h, terms)
	})
}

// Send drafts a packet and offers it, or does neither.
func (s Handover) Send(ctx context.Context, p model.Packet, o OfferOptions) (Receipt, error) {
	seen, err := s.look(ctx, p)
	if err != nil {
		return Receipt{}, err
	}
	p.From, p.To = cmp.Or(p.From, s.actor.Name), cmp.Or(o.To, p.To)
	return commit(ctx, s.core, func(u *unit) (Receipt, error) {
		chain, h, err := s.draft(u, p, "")
		if err != nil {
			return Receipt{}, err
		}
		drafted, err := u.receipt(h.ID)
		if err != nil {
			return Receipt{}, err
		}
		if err := s.offer(u, chain, h, offering{drafted.Packet, seen, o, chain.Offer}); err != nil {
			return Receipt{}, err
		}
		return u.receipt(h.ID)
	})
}

// Reassign offers the handoff to another receiver. The owner stays until that one accepts.
func (s Handover) Reassign(ctx context.Context, id model.ID, o OfferOptions, r Ruling) (Receipt, error) {
	return s.changeOffer(ctx, id, o, func(u *unit, chain *model.Chain, h *model.Handoff, terms model.Terms) error {
		return because(r.Why, func(u *unit, chain *model.Chain, h *model.Handoff, why string) error {
			if h.State == model.StateEscalated {
				u.notice("it cannot be accepted until its escalation is resolved")
			}
			r.Why = why
			return chain.Reassign(h, terms, why, r.overrideReason())
		})(u, chain, h)
	})
}

func (s Handover) changeOffer(
	ctx context.Context, id model.ID, o OfferOptions, makeOffer func(*unit, *model.Chain, *model.Handoff, model.Terms) error,
) (Receipt, error) {
	before, err := s.Show(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	seen, err := s.look(ctx, before.Packet)
	if err != nil {
		return Receipt{Record: before}, err
	}
	return s.changeFrom(ctx, before, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		if h.Revision != before.Revision {
			return model.Errorf(model.CodeConflict, "%s was revised just now; read rev %d and try again", id, h.Revision)
		}
		return s.offer(u, chain, h, offering{before.Packet, seen, o, func(h *model.Handoff, terms model.Terms) error {
			return makeOffer(u, chain, h, terms)
		}})
	})
}

// sighting is what Baton saw in the checkout, just before the transaction that offers a packet.
type sighting struct {
	commit string
	pins   []model.Pin
}

func (c *core) look(ctx context.Context, p model.Packet) (sighting, error) {
	commit, err := c.tree.Head(ctx)
	if err != nil {
		return sighting{}, err
	}
	seen := sighting{commit: commit}
	for _, artifact := range p.Artifacts {
		hash, err := c.tree.Hash(ctx, artifact.Name)
		if err != nil {
			return sighting{}, err
		}
		seen.pins = append(seen.pins, model.Pin{Name: artifact.Name, Version: cmp.Or(artifact.Version, hash), Hash: hash})
	}
	return seen, nil
}

// lookIf spares a packet that is not about to be offered the cost of asking git.
func (c *core) lookIf(ctx context.Context, offering bool, p model.Packet) (sighting, error) {
	if !offering {
		return sighting{}, nil
	}
	return c.look(ctx, p)
}

// offering is an offer on its way into the store; make is the transition that makes it.
type offering struct {
	packet  model.Packet
	seen    sighting
	options OfferOptions
	make    func(*model.Handoff, model.Terms) error
}

func (c *core) offer(u *unit, chain *model.Chain, h *model.Handoff, o offering) error {
	p, to := o.packet, model.CleanName(o.options.To)
	p.From, p.To = cmp.Or(h.From, u.By.Name), cmp.Or(to, h.To)
	terms := model.Terms{To: to, Replace: o.options.Replace, Commit: o.seen.commit, Pins: o.seen.pins, NotReady: c.notReady(h.ID, p)}
	var err error
	if terms.Loosened, err = loosened(u, chain, h, p); err != nil {
		return err
	}
	before := h.Offer
	if err := o.make(h, terms); err != nil {
		return err
	}
	if h.Offer == before {
		if terms.NotReady != nil {
			u.notice(terms.NotReady.Error())
		}
		return nil
	}
	if len(terms.Loosened) > 0 {
		u.notice("a supervisor must approve it, because it " + strings.Join(terms.Loosened, "; "))
	}
	if err := joinLedger(u, *h, p); err != nil {
		return err
	}
	return noticeOverlaps(u, *h, p)
}

// loosened says why an offer needs a supervisor's approval, beyond the packet's own demand for it.
func loosened(u *unit, chain *model.Chain, h *model.Handoff, p model.Packet) ([]string, error) {
	var phrases []string
	if upstream := chain.Upstream(h); upstream.Handoff != 0 {
		earlier, err := u.Packet(upstream)
		if err != nil {
			return nil, err
		}
		if phrases = contract.Loosened(earlier, p); chain.HandsToSelf(p.From, p.To) {
			phrases = append(phrases, contract.EasedGates(earlier, p)...)
		}
	}
	// A giver may rewrite its own terms, but not edit the supervisor out of them.
	if own := chain.Task.Contract; own.Handoff == h.ID && !u.By.Supervisor && phrases == nil {
		earlier, err := u.Packet(own)
		return contract.Unsupervised(earlier, p), err
	}
	return phrases, nil
}

// notReady is lint's refusal of a packet, or nil.
func (c *core) notReady(id model.ID, p model.Packet) error {
	const named = 3
	errs := c.lintErrors(packetfile.Written(p))
	if len(errs) == 0 {
		return nil
	}
	var messages []string
	for _, finding := range errs[:min(len(errs), named)] {
		messages = append(messages, strings.TrimSuffix(finding.Message, "."))
	}
	return model.Errorf(model.CodeLint, "%s cannot be offered with %s (%s); mend the packet, as `baton lint` shows",
		id, plain.Count(len(errs), "lint error"), strings.Join(messages, "; "))
}
