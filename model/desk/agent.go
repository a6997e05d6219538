package desk

import "baton/model"

type agentTx interface {
	// Ties lists an agent's ties, the latest read-back first.
	Ties(model.Agent) ([]model.Tie, error)
	TiesTo(model.ID) ([]model.Tie, error)
	PutTie(model.Tie) error
	// DropOutdatedTies deletes the ties to closed handoffs, and those that rest on an earlier read-back than this one by its holder.
	DropOutdatedTies(current model.Tie) error
	// Delegations lists newest first.
	Delegations(DelegationFilter) ([]model.Delegation, error)
	// PutDelegation numbers one that has no id.
	PutDelegation(model.Delegation) error
}

// holding is a handoff with the tie by which an agent came to it.
type holding struct {
	model.Handoff
	tie model.Tie
}

// tiedTo lists the agent's handoffs of which is says so, the latest read-back first.
func tiedTo(tx Tx, agent model.Agent, is func(model.Tie, model.Handoff) bool) ([]holding, error) {
	ties, err := tx.Ties(agent)
	if err != nil {
		return nil, err
	}
	var found []holding
	for _, tie := range ties {
		h, err := tx.Handoff(tie.Handoff)
		if err != nil {
			return nil, err
		}
		if is(tie, h) {
			found = append(found, holding{h, tie})
		}
	}
	return found, nil
}

func heldWork(agent model.Agent) func(Tx) ([]holding, error) {
	return func(tx Tx) ([]holding, error) { return tiedTo(tx, agent, model.Tie.Holds) }
}

// speakingFor is the desk under the name by which the work is held, if any is.
func (c *core) speakingFor(held []holding) *Desk {
	if len(held) == 0 {
		return c.As(c.actor)
	}
	return c.As(held[0].tie.Actor())
}
