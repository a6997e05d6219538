// Baton supervises handoffs between AI agents.
package main

import (
	"os"

	"baton/cmd/internal/cli"
	"baton/cmd/internal/dumbterm"
	_ "baton/cmd/internal/lategc"
)

func main() {
	dumbterm.Restore()
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
