package plain

import "strings"

var colourCode = Pattern(`\x1b\[[\d;]*[mK]`)

// Uncoloured drops the colour codes from a program's output.
func Uncoloured(output string) string {
	if !strings.Contains(output, "\x1b") {
		return output
	}
	return colourCode().ReplaceAllString(output, "")
}

// Newlines turns Windows line ends and lone carriage returns into line feeds.
func Newlines(text string) string { return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) }
