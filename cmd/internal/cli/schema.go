package cli

import (
	"github.com/spf13/cobra"

	"baton/model/packetfile"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a packet",
		Example: "  baton schema > packet.schema.json",
		Args:    needs(),
		RunE: func(*cobra.Command, []string) error {
			schema, err := packetfile.Schema()
			a.write([]byte(schema))
			return err
		},
	}
}
