package plain

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on first use, so that commands which
// never need it do not pay for it at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
