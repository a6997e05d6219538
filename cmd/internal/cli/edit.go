package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/guide"
	"baton/model/packetfile"
	"baton/ui/usereditor"
)

// fieldFlags gives every field of a packet a flag.
type fieldFlags map[model.Field]*[]string

func addFieldFlags(cmd *cobra.Command) fieldFlags {
	flags := fieldFlags{}
	for _, f := range model.Fields() {
		help := guide.For(f).Hint
		if f.IsList() {
			help += " (repeat for each)"
		}
		flags[f] = cmd.Flags().StringArray(strings.ReplaceAll(string(f), "_", "-"), nil, strings.ReplaceAll(help, "`", "'"))
	}
	cmd.Flags().SortFlags = false
	return flags
}

// apply replaces each field that was given a flag, and reports whether there was any.
func (flags fieldFlags) apply(p *model.Packet) (given bool, err error) {
	for _, f := range model.Fields() {
		items := *flags[f]
		if len(items) == 0 {
			continue
		}
		switch {
		case len(items) == 1 && items[0] == "":
			items = nil
		case len(items) == 1 && f.IsList() && strings.EqualFold(items[0], "none"):
			items = []string{}
		}
		if err := packetfile.SetItems(p, f, items); err != nil {
			return true, model.Errorf(model.CodeUsage, "--%s: %w", strings.ReplaceAll(string(f), "_", "-"), err)
		}
		given = true
	}
	return given, nil
}

func (a *app) newCommand() *cobra.Command {
	var like string
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Start a draft, empty or like an earlier packet",
		Example: `  baton new --kind dispatch --title "Stop double charges" --scope billing/webhook.go
  baton new --kind governed --authority "Allowed tools: Read, Edit" --memory "May write: yes"
  baton new --like H-12 --task refund-retries`,
		Args: needs(),
	}
	cmd.Flags().StringVar(&like, "like", "", "start from this handoff's packet")
	fields := addFieldFlags(cmd)
	cmd.RunE = a.withDesk(func(ctx context.Context, d *desk.Desk, _ []string) error {
		var p model.Packet
		if like != "" {
			id, err := model.ParseID(like)
			if err != nil {
				return err
			}
			if p, err = d.Like(ctx, id); err != nil {
				return err
			}
		}
		if _, err := fields.apply(&p); err != nil {
			return err
		}
		return a.reportDraft(d.Draft(ctx, p))
	})
	return cmd
}

// reportDraft adds to a receipt what the packet still lacks.
func (a *app) reportDraft(r desk.Receipt, err error) error {
	if err := a.report(r, err); err != nil || a.json || r.State != model.StateDraft {
		return err
	}
	if missing := r.Packet.Lacks(r.Kind.Required()); len(missing) > 0 {
		a.printf("A %s packet also needs: %s. Add them with `baton edit %s`.\n", r.Kind, model.List(missing), r.ID)
	}
	return nil
}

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
