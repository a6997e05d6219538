package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"baton/cmd/internal/mcpserver"
	"baton/cmd/internal/project"
	"baton/model"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the agents' tools over MCP, on standard input and output",
		Long:    "An agent's program starts this; `baton setup` tells it to. Each call names its caller; --as names one for calls that do not.",
		Example: "  baton mcp",
		Args:    needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.json = false // standard output is the protocol's
			err := mcpserver.Serve(cmd.Context(), mcpserver.Options{
				Project: project.Options{Store: a.store, Warn: a.warn},
				Actor:   model.Actor{Name: cmp.Or(a.as, os.Getenv("BATON_ACTOR")), Run: cmp.Or(a.runID, os.Getenv("BATON_RUN"))},
				Version: buildVersion(),
			}, a.In, a.Out)
			if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		},
	}
}
