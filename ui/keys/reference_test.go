package keys

import (
	"fmt"
	"strings"
)

const referenceHead = "# Keys\n\n" +
	"`?` lists the keys of the pane you are in, and `:` finds any action by name.\n" +
	"The first three tables hold in every pane, except while you type or where a pane gives the key another use.\n\n" +
	"This page is generated from `ui/keys` by `UPDATE=1 go test ./ui/keys`.\n"

// reference is the table as the Markdown of docs/keys.md.
func reference() string {
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, scope := range All() {
		fmt.Fprintf(&page, "\n## %s\n\n| Key | Action |\n|---|---|\n", scope.Name)
		for _, binding := range scope.Bindings {
			keys := "`" + strings.Join(binding.AllKeys(), "` `") + "`"
			fmt.Fprintf(&page, "| %s | %s |\n", strings.ReplaceAll(keys, "|", `\|`), binding.Help)
		}
	}
	return page.String()
}
