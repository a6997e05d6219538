package secret

// alphabet is a set of byte classes.
type alphabet uint16

const (
	lower alphabet = 1 << iota
	upper
	digit
	underscore
	hyphen
	dot
	base64Sign // + / =
	blank
	symbol // other punctuation that a password may hold

	letters     = lower | upper
	alnum       = letters | digit
	wordBytes   = alnum | underscore | hyphen
	dottedBytes = wordBytes | dot
	base64Bytes = alnum | base64Sign
	tokenBytes  = dottedBytes | base64Sign
	valueBytes  = tokenBytes | symbol
)

var classes = func() (table [256]alphabet) {
	for class, members := range map[alphabet]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		underscore: "_", hyphen: "-", dot: ".", base64Sign: "+/=", blank: " \t", symbol: "!#$%&*?@^~:",
	} {
		for i := range len(members) {
			table[members[i]] = class
		}
	}
	return table
}()

func (a alphabet) has(b byte) bool { return classes[b]&a != 0 }

// skip gives the offset of the first byte from at that is not in the alphabet.
func (a alphabet) skip(text string, at int) int {
	for at < len(text) && a.has(text[at]) {
		at++
	}
	return at
}

// maxValue bounds every look-ahead, which keeps the scan linear on any input.
const maxValue = 4096

// skipValue is skip for at most maxValue bytes.
func (a alphabet) skipValue(text string, at int) int {
	return a.skip(text[:min(len(text), at+maxValue)], at)
}

func (a alphabet) spells(text string) bool { return a.skip(text, 0) == len(text) }

func classesIn(text string) (seen alphabet) {
	for i := range len(text) {
		seen |= classes[text[i]]
	}
	return seen
}
