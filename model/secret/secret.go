// Package secret finds credentials in text and masks them.
//
// It makes one pass over the words of the text, without regular expressions,
// because traces of many megabytes go through it.
package secret

import "strings"

// Kind names a sort of credential, in words fit for a message.
type Kind string

// The kinds that are known by their setting rather than by a vendor's prefix.
const (
	privateKey  Kind = "private key"
	password    Kind = "password"
	urlPassword Kind = "password in a URL"
	token       Kind = "key or token"
)

// Match is where a secret stands, as byte offsets. It does not hold the secret.
type Match struct {
	Kind       Kind
	Start, End int
}

// Find lists the secrets in text, in order and without overlaps.
func Find(text string) []Match {
	var matches []Match
	for at := 0; at < len(text); {
		if !wordBytes.has(text[at]) {
			at += separatorWidth(text[at:])
			continue
		}
		end := wordBytes.skip(text, at)
		if match, ok := matchAt(text, at, end); ok {
			matches = append(matches, match)
			end = match.End
		}
		at = end
	}
	return matches
}

// Mask replaces each secret with a sign that names its kind. Masked text holds
// no secret, and masked JSON is still JSON.
func Mask(text string) string {
	matches := Find(text)
	if len(matches) == 0 {
		return text
	}
	var masked strings.Builder
	masked.Grow(len(text))
	at := 0
	for _, match := range matches {
		masked.WriteString(text[at:match.Start])
		masked.WriteString(match.Kind.sign())
		at = match.End
	}
	masked.WriteString(text[at:])
	return masked.String()
}

// Masker is Mask for excerpts of a source. It also hides the source's secrets
// in an excerpt that has lost the words which gave them away.
func Masker(source string) func(excerpt string) string {
	const shortest, most = 6, 1000 // a shorter one would be found inside ordinary words
	var pairs []string
	for _, match := range Find(source) {
		if match.End-match.Start >= shortest && len(pairs) < 2*most {
			pairs = append(pairs, source[match.Start:match.End], match.Kind.sign())
		}
	}
	known := strings.NewReplacer(pairs...)
	return func(excerpt string) string { return known.Replace(Mask(excerpt)) }
}

func (k Kind) sign() string { return "[masked " + string(k) + "]" }

// matchAt finds the secret that the word text[start:end] begins or announces.
func matchAt(text string, start, end int) (Match, bool) {
	if match, ok := vendorToken(text, start); ok {
		return match, true
	}
	switch word := text[start:end]; {
	case word == "-----BEGIN":
		return keyBlock(text, start)
	case strings.HasPrefix(text[end:], "://"):
		return urlLogin(text, end+len("://"))
	case word == "Bearer" || word == "bearer" || word == "Basic":
		return headerToken(text, end)
	case word == "-u" || word == "--user":
		return flagLogin(text, end)
	default:
		return assignment(text, word, end)
	}
}

// separatorWidth steps over an escaped line break as a whole, so that the word
// after it is seen in text that is still JSON-encoded.
func separatorWidth(text string) int {
	if len(text) > 1 && text[0] == '\\' && strings.IndexByte("nrt", text[1]) >= 0 {
		return 2
	}
	return 1
}
