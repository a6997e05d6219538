package desk

import (
	"cmp"
	"context"
	"strings"

	"baton/model"
	"baton/model/contract"
	"baton/model/plain"
	"baton/model/secret"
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
	return s.changeOffer(ctx, id, o, func(chain *model.Chain, h *model.Handoff, terms model.Terms) error {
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
	var receipt Receipt
	err = s.write(ctx, func(u *unit) error {
		chain, h, err := s.draft(u, p, "")
		if err != nil {
			return err
		}
		if receipt, err = u.receipt(h.ID); err != nil {
			return err
		}
		if err := s.offer(u, chain, h, offering{receipt.Packet, seen, o, chain.Offer}); err != nil {
			return err
		}
		receipt, err = u.receipt(h.ID)
		return err
	})
	if err != nil {
		return Receipt{}, err
	}
	return receipt, nil
}

// Ruling is a supervisor's word on a handoff.
type Ruling struct {
	Why string
	// Override sets aside the rule that would refuse the ruling; Why is then required.
	Override bool
}

// overrideReason is empty for a ruling that is no override. One with no reason stays blank, to be refused as such.
func (r Ruling) overrideReason() string {
	if !r.Override {
		return ""
	}
	return cmp.Or(r.Why, " ")
}

// Reassign offers the handoff to another receiver. The owner stays until that one accepts.
func (s Handover) Reassign(ctx context.Context, id model.ID, o OfferOptions, r Ruling) (Receipt, error) {
	r.Why = secret.Mask(r.Why)
	receipt, err := s.changeOffer(ctx, id, o, func(chain *model.Chain, h *model.Handoff, terms model.Terms) error {
		return chain.Reassign(h, terms, r.Why, r.overrideReason())
	})
	if err == nil && receipt.State == model.StateEscalated {
		receipt.Notices = append(receipt.Notices, "it cannot be accepted until its escalation is resolved")
	}
	return receipt, err
}

func (s Handover) changeOffer(
	ctx context.Context, id model.ID, o OfferOptions, makeOffer func(*model.Chain, *model.Handoff, model.Terms) error,
) (Receipt, error) {
	before, err := s.Show(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	seen, err := s.look(ctx, before.Packet)
	if err != nil {
		return Receipt{Record: before}, err
	}
	return s.change(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		if h.Revision != before.Revision {
			return model.Errorf(model.CodeConflict, "%s was revised just now; read rev %d and try again", id, h.Revision)
		}
		return s.offer(u, chain, h, offering{before.Packet, seen, o, func(h *model.Handoff, terms model.Terms) error {
			return makeOffer(chain, h, terms)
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
	p := o.packet
	p.From, p.To = cmp.Or(h.From, u.By.Name), cmp.Or(o.options.To, h.To)
	terms := model.Terms{
		To: o.options.To, Replace: o.options.Replace, Commit: o.seen.commit, Pins: o.seen.pins, NotReady: c.notReady(h.ID, p),
	}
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
	errs := c.lintErrors(p)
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
