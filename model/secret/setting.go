package secret

import "strings"

// The matchers in this file know a secret by what stands before it.

// urlLogin matches the password of scheme://user:password@host.
func urlLogin(text string, at int) (Match, bool) {
	authority := text[at:valueBytes.skipValue(text, at)]
	authority, _, _ = strings.Cut(authority, "/")
	login := authority[:max(strings.LastIndexByte(authority, '@'), 0)]
	return loginPassword(login, at, urlPassword)
}

// flagLogin matches the password of curl's -u user:password.
func flagLogin(text string, at int) (Match, bool) {
	at = skipAny(text, at, ` "'`)
	login := text[at:valueBytes.skipValue(text, at)]
	match, ok := loginPassword(login, at, password)
	return match, ok && looksLikePassword(text[match.Start:match.End])
}

func loginPassword(login string, at int, kind Kind) (Match, bool) {
	user, word, _ := strings.Cut(login, ":")
	if len(word) < 3 || word == user || isPlaceholder(word) {
		return Match{}, false
	}
	return Match{kind, at + len(user) + 1, at + len(login)}, true
}

// headerToken matches what follows the scheme in an Authorization header.
func headerToken(text string, at int) (Match, bool) {
	start := blank.skipValue(text, at)
	value := strings.TrimRight(text[start:tokenBytes.skipValue(text, start)], ".")
	return Match{token, start, start + len(value)}, start > at && looksLikeToken(value)
}

// assignment matches the value given to a name such as DB_PASSWORD or apiKey,
// in a shell, a config file, code, a table or a sentence.
func assignment(text, name string, at int) (Match, bool) {
	kind := kindNamed(text[:at], len(name))
	if kind == "" {
		return Match{}, false
	}
	start, ok := skipOperator(text, name, at)
	if !ok {
		return Match{}, false
	}
	value, quoted := valueAt(text, start)
	if match, ok := vendorValue(text, start, value); ok {
		return match, true
	}
	if before := text[:at-len(name)]; kind == token || hasSuffixFold(before, "?", "&") {
		value, _, _ = strings.Cut(value, "&") // the next parameter of a query
	}
	// In a shell variable or a quoted setting the value is literal, and not code or prose.
	literal := start == at+1 && text[at] == '=' && isShouted(name) || quoted && text[start-1] != '`'
	switch {
	case kind == password:
		ok = looksLikePassword(value) || literal && looksLikePassphrase(value)
	case hasSuffixFold(name, "token"):
		ok = looksLikeToken(value) && !isUUID(value)
	default:
		ok = looksLikeToken(value) || literal && hasSuffixFold(name, "secret") && looksLikePassword(value)
	}
	return Match{kind, start, start + len(value)}, ok
}

func isShouted(name string) bool { return classesIn(name)&lower == 0 }

func vendorValue(text string, start int, value string) (Match, bool) {
	if value == "" {
		return Match{}, false
	}
	match, ok := vendorToken(text, start)
	match.End = max(match.End, start+len(value))
	return match, ok
}

// kindNamed gives the kind of secret that the last word of text stands for, if any.
func kindNamed(text string, length int) Kind {
	name := text[len(text)-length:]
	switch name[length-1] | 0x20 {
	case 'd':
		if hasSuffixFold(name, "password", "passwd", "_pwd") || name == "pwd" || name == "Pwd" {
			return password
		}
	case 'e':
		if hasSuffixFold(name, "passphrase") {
			return password
		}
		if hasSuffixFold(name, "key_base") {
			return token
		}
	case 's':
		if hasSuffixFold(name, "_pass") && isShouted(name) {
			return password
		}
	case 't':
		if hasSuffixFold(name, "secret") {
			return token
		}
	case 'n':
		if hasSuffixFold(name, "token") && !qualified(text, "token", "page", "next", "continuation", "sync", "idempotency", "cancel") {
			return token
		}
	case 'y':
		if hasSuffixFold(name, "key") && qualified(text, "key",
			"api", "access", "secret", "private", "signing", "encryption", "master", "auth", "account", "role", "app", "admin") {
			return token
		}
		if strings.HasSuffix(name, "_KEY") && !qualified(text, "key",
			"cache", "public", "publishable", "site", "idempotency", "primary", "partition", "sort", "storage", "gpg") {
			return token
		}
	}
	return ""
}

// qualified reports whether one of the qualifiers stands before the noun that ends text.
func qualified(text, noun string, qualifiers ...string) bool {
	before := text[:len(text)-len(noun)]
	if before != "" && (underscore | hyphen | blank).has(before[len(before)-1]) {
		before = before[:len(before)-1]
	}
	return hasSuffixFold(before, qualifiers...)
}

// skipOperator gives the offset of the value that is assigned to the name which ends at at.
func skipOperator(text, name string, at int) (int, bool) {
	const wrapping = " \t\"'`*\\"
	start := skipAny(text, at, wrapping+"]")
	for _, operator := range []string{":=", "=>", "=", ":", "：", "|", "is "} {
		if strings.HasPrefix(text[start:], operator) {
			return skipWrapping(text, start+len(operator), wrapping), true
		}
	}
	quotedNext := start > at+1 && text[at] == ' ' && text[start-1] == '`'
	return start, start > at && strings.HasPrefix(name, "--") || quotedNext
}

// skipWrapping stops at an escaped line break, since a value does not start on another line.
func skipWrapping(text string, at int, wrapping string) int {
	end := skipAny(text, at, wrapping)
	if end > at && separatorWidth(text[end-1:]) > 1 {
		return end - 1
	}
	return end
}

// valueAt reads the value that starts at start. It is empty for code, such as a call.
func valueAt(text string, start int) (value string, quoted bool) {
	end := valueBytes.skipValue(text, start)
	if quote := text[start-1]; strings.IndexByte("\"'`", quote) >= 0 {
		window := text[start:min(len(text), start+maxValue)]
		if length := strings.IndexAny(window, string(quote)+"\"\\ \n"); length > 0 && window[length] != ' ' && window[length] != '\n' {
			return window[:length], true
		}
	}
	if end < len(text) && strings.IndexByte("([{<", text[end]) >= 0 {
		return "", false
	}
	return strings.TrimRight(text[start:end], ".:*"), false
}

func skipAny(text string, at int, set string) int {
	const maxPadding = 40
	for limit := min(len(text), at+maxPadding); at < limit && strings.IndexByte(set, text[at]) >= 0; {
		at++
	}
	return at
}

func hasSuffixFold(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix) {
			return true
		}
	}
	return false
}
