package secret

import (
	"slices"
	"strings"
)

// The tests in this file tell a real value from a name, a reference or a stand-in.

func looksLikeToken(value string) bool {
	const minLength = 16
	seen := classesIn(value)
	return len(value) >= minLength && valueBytes.spells(value) && seen&letters != 0 &&
		(seen&digit != 0 || seen&letters == letters) && !isPlaceholder(value) && !readsAsWords(value)
}

func looksLikePassword(value string) bool {
	const minLength = 6
	seen := classesIn(strings.TrimRight(value, "!?"))
	return len(value) >= minLength && seen&letters != 0 && seen&(digit|symbol) != 0 &&
		!isPlaceholder(value) && !isTechnicalTerm(value)
}

func looksLikePassphrase(value string) bool {
	const minLength = 8
	lowered := strings.ToLower(value)
	return len(value) >= minLength && valueBytes.spells(value) && !isPlaceholder(value) &&
		!containsAny(lowered, "password", "required", "invalid", "missing", "optional", "undefined", "wrong", "test")
}

// isTechnicalTerm knows what a sentence about passwords says in place of one.
func isTechnicalTerm(value string) bool {
	lowered := strings.ToLower(value)
	return digit.has(value[0]) && containsAny(lowered, "char", "bit", "byte", "digit") || strings.Contains(value, "::") ||
		containsAny(lowered, "argon2", "bcrypt", "pbkdf2", "sha256", "sha-256", "sha512", "base64", "aes-", "utf-8", "1password")
}

var stockValues = []string{
	"password", "passwd", "pass", "pwd", "secret", "token", "test", "admin", "root", "guest", "user",
	"postgres", "mysql", "redis", "mypassword", "mysecretpassword", "string", "none", "null", "xxx",
}

func isPlaceholder(value string) bool {
	lowered := strings.ToLower(value)
	return isFiller(value) || isReference(value) || slices.Contains(stockValues, lowered) ||
		containsAny(lowered, "example", "dummy", "fake", "sample", "insert", "replace", "_here", "-here")
}

// isFiller reports whether the value was blanked out or is there to be filled in.
func isFiller(value string) bool {
	return containsAny(strings.ToLower(value),
		"xxxxx", "***", "...", "…", "0000000000000000", "your_", "your-", "yourpass", "yourkey", "yourtoken",
		"redacted", "masked", "placeholder", "changeme", "change_me", "change-me")
}

// isReference reports whether the value says where the secret is kept.
func isReference(value string) bool {
	seen := classesIn(value)
	switch {
	case strings.IndexByte("$%<{[~@&=", value[0]) >= 0, containsAny(value, "://", "${", "{{"):
		return true
	case seen&underscore != 0 && (upper | digit | underscore).spells(value):
		return true
	case strings.Contains(value, "/") || seen&dot != 0:
		return (dottedBytes | base64Sign).spells(value) && readsAsWords(value) && !digit.has(value[len(value)-1])
	}
	return false
}

// readsAsWords tells an identifier or a path from random text, in which the
// class of character changes every second or third byte.
func readsAsWords(value string) bool {
	const bytesPerChange, longRun, manyDigits = 5, 16, 3
	changes, length := 0, 0
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r > 0x7f || !alnum.has(byte(r)) }) {
		length += len(part)
		if len(part) >= longRun && countDigits(part) >= manyDigits {
			return false
		}
		for i := 1; i < len(part); i++ {
			if before, now := classes[part[i-1]], classes[part[i]]; before != now && (before != upper || now != lower) {
				changes++
			}
		}
	}
	return changes*bytesPerChange < length
}

func countDigits(text string) (count int) {
	for i := range len(text) {
		if digit.has(text[i]) {
			count++
		}
	}
	return count
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && value[8] == '-' && value[23] == '-'
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
