package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/ui/usereditor"
)

func (a *app) editCommand() *cobra.Command {
	var file string
	var base int
	cmd := &cobra.Command{
		Use:   "edit ID",
		Short: "Save a new revision of a packet",
		Long: `Replaces the packet with a file, or the fields that are given flags; with
neither, opens it in $VISUAL or $EDITOR. An empty value removes a field, and
"none" declares a list empty. Editing an offered packet offers it again, and
voids its read-back and approval.`,
		Example: "  baton edit H-12\n  baton edit H-12 --file packet.md\n  baton edit H-12 --goal \"One event creates one charge\" --risks none",
	}
	cmd.Flags().StringVar(&file, "file", "", "the whole packet, as Markdown, JSON or YAML; - is standard input")
	cmd.Flags().IntVar(&base, "base", 0, "refuse the edit unless this is still the latest revision")
	fields := addFieldFlags(cmd)
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		record, err := d.Show(ctx, id)
		if err != nil {
			return err
		}
		p := record.Packet
		if file != "" {
			if p, err = a.readPacket(ctx, d, file); err != nil {
				return a.report(desk.Receipt{Record: record}, err)
			}
		}
		if given, err := fields.apply(&p); err != nil {
			return err
		} else if !given && file == "" {
			return a.editByHand(ctx, d, record)
		}
		return a.reportDraft(d.Revise(ctx, id, cmp.Or(base, record.Revision), p))
	})
}

// readPacket reads a file that must hold one packet, with no invalid value.
func (a *app) readPacket(ctx context.Context, d *desk.Desk, name string) (model.Packet, error) {
	data, err := a.readFile(ctx, name)
	if err != nil {
		return model.Packet{}, err
	}
	p, err := packetfile.ReadOne(data, d.ReadOptions())
	if err == nil && p.SaysNothing() {
		err = model.Errorf(model.CodeInvalid, "it says nothing, and would blank the packet; write at least one section")
	}
	return p, inFile(name, err)
}

// editByHand keeps the edited text in its file until the store has it.
func (a *app) editByHand(ctx context.Context, d *desk.Desk, record desk.Record) error {
	if !a.interactive() {
		return model.Errorf(model.CodeUsage, "there is no terminal for an editor; pass --file, or a flag for each field")
	}
	if err := record.Allows(model.ActionEdit, d.Actor()); err != nil {
		return err
	}
	path, err := usereditor.TempFile("baton-"+record.ID.String()+"-*.md", packetfile.Markdown(record.Packet))
	if err != nil {
		return err
	}
	editor := usereditor.Command(path)
	editor.Stdin, editor.Stdout, editor.Stderr = a.In, a.Out, a.Err
	var p model.Packet
	if err = editor.Run(); err == nil {
		ctx = context.WithoutCancel(ctx) // Ctrl+C inside the editor was meant for the editor
		p, err = a.readPacket(ctx, d, path)
	}
	if err == nil {
		err = a.reportDraft(d.Revise(ctx, record.ID, record.Revision, p))
	}
	if err != nil {
		return model.Errorf(model.CodeOf(err), "%w; your text is kept: baton edit %s --file %s", err, record.ID, path)
	}
	return os.Remove(path)
}
