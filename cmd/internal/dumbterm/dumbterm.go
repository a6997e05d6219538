// Package dumbterm stops Bubble Tea from querying the terminal before main,
// which stalls every command for five seconds on a terminal that never answers.
// It imports only os, so its init runs before Bubble Tea's.
package dumbterm

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. It must be the first thing that main does.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
