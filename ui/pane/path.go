package pane

import (
	"os"
	"path/filepath"
	"strings"
)

// Path reads a path as it is typed or dropped on a terminal, from the top of the checkout.
func (e Env) Path(name string) string {
	name = strings.ReplaceAll(strings.Trim(name, `"'`), `\ `, " ")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return filepath.Join(home, name[1:])
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.Desk.Root(), name)
}
