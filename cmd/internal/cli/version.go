package cli

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the release build; any other reports what Go recorded.
var version string

func buildVersion() string {
	var recorded string
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = info.Main.Version
	}
	return cmp.Or(version, recorded, "(devel)")
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the build's version",
		Example: "  baton version",
		Args:    needs(),
		RunE: func(*cobra.Command, []string) error {
			return a.printAnswer(map[string]string{"version": buildVersion()}, nil, func() { a.printf("baton %s\n", buildVersion()) })
		},
	}
}
