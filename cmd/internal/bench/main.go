// Command bench measures Baton against its speed targets, and prints Markdown tables.
// Run it from the top of the repository; docs/performance.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
)

// sizes are the stores' numbers of handoffs: small, then large.
type sizes [2]int

const small, large = 0, 1

type options struct {
	sizes        sizes
	stores       string
	rounds, keys int
}

func main() {
	log.SetFlags(0)
	var o options
	flag.IntVar(&o.sizes[small], "small", 10_000, "handoffs in the small store")
	flag.IntVar(&o.sizes[large], "large", 100_000, "handoffs in the large store")
	flag.StringVar(&o.stores, "stores", "", "keep the stores in this `folder`, and use those already there")
	flag.IntVar(&o.rounds, "rounds", 60, "how often to run each command; 0 skips them")
	flag.IntVar(&o.keys, "keys", 200, "how many keys to time in each pane; 0 skips the open screen")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	scratch, err := os.MkdirTemp("", "baton-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r, err := newRig(scratch, o)
	if err != nil {
		return err
	}
	fmt.Println(machine())
	if o.rounds > 0 {
		results, err := r.timeCommands(o.rounds)
		if err != nil {
			return err
		}
		fmt.Print("\n", commandTable(results, o))
	}
	if o.keys > 0 {
		session, err := r.useScreen(o.keys)
		if err != nil {
			return err
		}
		fmt.Print("\n", screenTable(session, o))
	}
	return nil
}

// output runs a program, and puts its complaint in the error if it fails.
func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%s: %w: %s", strings.Join(cmd.Args, " "), err, failure.Stderr)
	}
	return out, err
}
