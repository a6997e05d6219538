package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
)

func (a *app) exportCommand() *cobra.Command {
	var output string
	chosen := packetfile.FormatMarkdown
	cmd := &cobra.Command{
		Use:   "export ID",
		Short: "Write a handoff's packet in another format",
		Long: `Write a handoff's packet in another format.

  md           the written form, which reads back as the same packet
  json         the same as JSON; see baton schema
  decisions    a decisions.json with the whole context's ledger; with --output, the file's own entries are kept
  work-packet  a flat contract for a workflow runtime
  a2a          a task of the A2A protocol, version 1.0`,
		Example: `  baton export H-12 > HANDOFF.md
  baton export H-12 --format decisions --output decisions.json`,
	}
	addFormat(cmd, &chosen, "what to write", packetfile.Formats()...)
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write to this `FILE`")
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		if a.json && !cmd.Flags().Changed("format") {
			chosen = packetfile.FormatJSON
		}
		return a.export(ctx, d, id, chosen, output)
	})
}

func (a *app) export(ctx context.Context, d *desk.Desk, id model.ID, format packetfile.Format, output string) error {
	var existing []byte
	if info, err := os.Stat(output); err == nil && info.Mode().IsRegular() && output != "-" && format == packetfile.FormatDecisions {
		if existing, err = a.readFile(ctx, output); err != nil {
			return err
		}
	}
	text, err := d.Export(ctx, id, format, existing)
	switch {
	case model.CodeOf(err) == model.CodeInvalid:
		return inFile(output, err)
	case err != nil:
		return err
	case output == "-":
		a.write([]byte(text))
		return nil
	}
	if err := replaceFile(output, text); err != nil {
		return model.Errorf(model.CodeInvalid, "cannot write %s: %w; choose another --output", output, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// replaceFile leaves a file as it was unless the whole new text could be written.
func replaceFile(name, text string) error {
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return os.WriteFile(name, []byte(text), 0o644)
	}
	draft := name + "." + rand.Text()
	defer os.Remove(draft)
	if err := os.WriteFile(draft, []byte(text), info.Mode().Perm()); err != nil {
		return err
	}
	return os.Rename(draft, name)
}
