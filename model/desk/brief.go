package desk

import (
	"cmp"
	"context"
	"slices"

	"baton/model"
	"baton/model/brief"
	"baton/model/scope"
)

// Brief writes what a receiver needs to take over a handoff. For a chat it inlines the files that the packet names.
func (s Handover) Brief(ctx context.Context, id model.ID, o brief.Options) (brief.Brief, error) {
	if err := o.Check(); err != nil {
		return brief.Brief{}, err
	}
	source, err := read(ctx, s.core, func(tx Tx) (brief.Source, error) {
		h, err := tx.Handoff(id)
		if err := cmp.Or(err, h.NeedText("write a brief")); err != nil {
			return brief.Source{}, err
		}
		return s.briefSource(tx, h)
	})
	if err != nil {
		return brief.Brief{}, err
	}
	if o.Chat {
		o.MaxBytes = cmp.Or(o.MaxBytes, brief.ChatBytes)
		if source.Files, err = s.namedFiles(ctx, source, o.MaxBytes); err != nil {
			return brief.Brief{}, err
		}
	}
	return brief.Write(source, o), nil
}

func (c *core) briefSource(tx Tx, h model.Handoff) (brief.Source, error) {
	record, err := withPacket(tx, h)
	if err != nil {
		return brief.Source{}, err
	}
	source := brief.Source{Handoff: h, Packet: record.Packet}
	source.Held = h.Acceptance != nil && h.Acceptance.Revision == h.Revision && h.Stage() != model.StateOffered && h.Acceptance.Holder.Is(c.actor)
	if source.Ledger, err = tx.Entries(EntryFilter{Context: h.Context}); err != nil {
		return source, err
	}
	if source.Conflicts, err = readConflicts(tx, ConflictFilter{Context: h.Context, OpenOnly: true}); err != nil {
		return source, err
	}
	if source.Effects, err = taskEffects(tx, h.Task); err != nil {
		return source, err
	}
	source.Memory, err = readableMemory(tx, h, record.Packet)
	return source, err
}

// namedFiles reads files until they would fill the brief.
func (c *core) namedFiles(ctx context.Context, source brief.Source, room int) ([]brief.File, error) {
	repository, err := c.tree.Files(ctx)
	if err != nil {
		return nil, err
	}
	var files []brief.File
	for _, name := range brief.Named(source.Packet, repository) {
		file, size, err := c.namedFile(ctx, name, source.Handoff.Pins(), room)
		if err != nil {
			return nil, err
		}
		if repository == nil && size == 0 && scope.IsGlob(name) {
			file = brief.Unread(name, "outside git a glob is not expanded; name each file")
		}
		files, room = append(files, file), room-size
	}
	return files, nil
}

func (c *core) namedFile(ctx context.Context, name string, pins []model.Pin, room int) (file brief.File, size int, err error) {
	if brief.Private(name) {
		return brief.Unread(name, "it belongs to git or to Baton"), 0, nil
	}
	content, err := c.tree.ReadFile(name, int64(room))
	switch model.CodeOf(err) {
	case "":
	case model.CodeInvalid:
		return brief.Unread(name, brief.NoRoom), 0, nil
	default:
		return brief.Unread(name, "it is no readable file inside the checkout"), 0, nil
	}
	changed := false
	if i := slices.IndexFunc(pins, func(pin model.Pin) bool { return pin.Name == name && pin.Hash != "" }); i >= 0 {
		hash, err := c.tree.Hash(ctx, name)
		if err != nil {
			return file, 0, err
		}
		changed = hash != pins[i].Hash
	}
	return brief.Inline(name, content, changed), len(content), nil
}
