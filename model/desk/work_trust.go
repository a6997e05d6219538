package desk

import (
	"cmp"
	"context"
	"strings"

	"baton/model"
	"baton/model/secret"
)

// Trusts lists the commands that supervisors have trusted.
func (s Work) Trusts(ctx context.Context) (model.Trusts, error) { return read(ctx, s.core, readTrusts) }

func readTrusts(tx Tx) (model.Trusts, error) {
	events, err := tx.Events(EventFilter{Types: []model.EventType{model.EventTrusted, model.EventUntrusted}})
	return model.ReadTrusts(events), err
}

// Trust lets a command, letter for letter, run in any handoff without being
// confirmed or, with revoke, ends that. It reports whether that changed anything.
func (s Work) Trust(ctx context.Context, command string, revoke bool) (changed bool, err error) {
	command = strings.TrimSpace(command)
	switch err := cmp.Or(s.checkActor(), checkNote("command", command)); {
	case err != nil:
		return false, err
	case command == "":
		return false, model.Errorf(model.CodeUsage, "name the command to trust, as the packet has it")
	case !s.actor.Supervisor:
		return false, model.Errorf(model.CodeForbidden, "cannot change which commands are trusted as %s: only a supervisor may", s.actor.Name)
	case len(secret.Find(command)) > 0:
		return false, model.Errorf(model.CodeInvalid, "the command holds a secret; have it read that from the environment")
	}

	return commit(ctx, s.core, func(u *unit) (bool, error) {
		trusts, err := readTrusts(u)
		if err != nil || trusts.Has(command) != revoke {
			return false, err
		}
		_, err = u.record(0, "", model.Trusted{Key: model.TextKey(command), Revoked: revoke, Command: command})
		return true, err
	})
}
