package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/guide"
	"baton/model/packetfile"
)

// fieldFlags gives every field of a packet a flag.
type fieldFlags map[model.Field]*texts

// texts is each value that a flag was given.
type texts []string

func (t *texts) String() string { return strings.Join(*t, "\n") }
func (*texts) Type() string     { return "text" }

func (t *texts) Set(text string) error {
	*t = append(*t, text)
	return nil
}

func fieldFlag(f model.Field) string { return strings.ReplaceAll(string(f), "_", "-") }

func addFieldFlags(cmd *cobra.Command) fieldFlags {
	flags := fieldFlags{}
	for _, f := range model.Fields() {
		help := guide.For(f).Hint
		if f.IsList() {
			help += " (repeat for each)"
		}
		flags[f] = new(texts)
		cmd.Flags().Var(flags[f], fieldFlag(f), strings.ReplaceAll(help, "`", "'"))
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
			return true, model.Errorf(model.CodeUsage, "--%s: %w", fieldFlag(f), err)
		}
		given = true
	}
	return given, nil
}
