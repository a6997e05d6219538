package storage

import (
	"database/sql"

	"baton/model"
	"baton/model/desk"
)

const selectTies = `SELECT session, subagent, handoff, holder, run, read_back, reminded FROM ties`

func (t *tx) Ties(agent model.Agent) ([]model.Tie, error) {
	return collect(t, scanTie, selectTies+` WHERE session = ? AND subagent = ? ORDER BY read_back DESC, handoff DESC`, agent.Session, agent.Subagent)
}

func (t *tx) TiesTo(id model.ID) ([]model.Tie, error) {
	return collect(t, scanTie, selectTies+` WHERE handoff = ?`, int64(id))
}

func scanTie(rows *sql.Rows) (tie model.Tie, err error) {
	var readBack int64
	err = rows.Scan(&tie.Session, &tie.Subagent, &tie.Handoff, &tie.Holder.Name, &tie.Holder.Run, &readBack, &tie.Reminded)
	tie.ReadBack = fromMillis(readBack)
	return tie, err
}

func (t *tx) PutTie(tie model.Tie) error {
	return t.put("ties", 3, row{
		{"session", tie.Session}, {"subagent", tie.Subagent}, {"handoff", int64(tie.Handoff)},
		{"holder", tie.Holder.Name}, {"run", tie.Holder.Run}, {"read_back", tie.ReadBack.UnixMilli()}, {"reminded", flag(tie.Reminded)},
	})
}

func (t *tx) DropOutdatedTies(current model.Tie) error {
	return t.exec(`DELETE FROM ties WHERE handoff = ? AND holder = ? AND read_back <> ? OR handoff NOT IN (SELECT id FROM handoffs WHERE is_open = 1)`,
		int64(current.Handoff), current.Holder.Name, current.ReadBack.UnixMilli())
}

func (t *tx) Delegations(f desk.DelegationFilter) ([]model.Delegation, error) {
	var w where
	w.add(f.ID != 0, "id = ?", int64(f.ID))
	w.add(f.Session != "", "session = ?", f.Session)
	w.add(f.Call != "", "tool_call = ?", f.Call)
	w.add(f.Subagent != "" || f.Unstarted, "subagent = ?", f.Subagent)
	w.add(!f.Since.IsZero(), "active >= ?", f.Since.UnixMilli())
	return collect(t, scanBody[model.Delegation], `SELECT body FROM delegations`+w.String()+` ORDER BY id DESC`+limit(f.Limit), w.args...)
}

func (t *tx) PutDelegation(d model.Delegation) error {
	if d.ID == 0 {
		last, err := t.number(`SELECT MAX(id) FROM delegations`)
		if err != nil {
			return err
		}
		d.ID = model.DelegationID(last + 1)
	}
	return t.put("delegations", 1, row{
		{"id", int64(d.ID)}, {"session", d.Session}, {"tool_call", d.Call}, {"subagent", d.Subagent},
		{"active", max(d.Started.UnixMilli(), d.Ended.UnixMilli())}, {"body", d},
	})
}
