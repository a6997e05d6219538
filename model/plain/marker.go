package plain

var (
	// Word's lists, pasted as text, have a glyph of its symbol fonts or an "o" before a tab.
	bullet     = Pattern(`^\s*(?:[-*+–—]\s+|[•●◦▪‣·・○■►▸➤\x{F0A7}\x{F0B7}]\s*|o\t\s*|\d{1,3}[.)]\s+|\d{1,3}[、．）]\s*|\(\d{1,3}\)\s+)`)
	tickBox    = Pattern(`^\[[ xX]\]\s+`)
	quoteMarks = Pattern(`^(?:\s*>)+ ?`)
)

// CutBullet parts the bullet or number that starts a list item, with the space around it, from the rest of the line.
func CutBullet(line string) (marker, rest string) {
	marker = bullet().FindString(line)
	return marker, line[len(marker):]
}

// CutTickBox parts a leading "[ ]" or "[x]", with the space after it, from the rest of an item.
func CutTickBox(item string) (box, rest string) {
	box = tickBox().FindString(item)
	return box, item[len(box):]
}

// Unquoted is a line without the > marks of a block quotation.
func Unquoted(line string) string { return line[len(quoteMarks().FindString(line)):] }
