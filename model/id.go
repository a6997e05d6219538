package model

import (
	"strconv"
	"strings"
)

// ID names a handoff, written H-12. The zero ID names none.
type ID int64

// ParseID reads a handoff's id. Ids match exactly: nothing is guessed from a part of one.
func ParseID(text string) (ID, error) { return ParseNumbered[ID]("handoff", "H-", text) }

func (id ID) String() string { return Numbered("H-", id) }

// MarshalText gives the written form.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the written form.
func (id *ID) UnmarshalText(text []byte) error { return unmarshalNumbered(id, ParseID, text) }

// EntryID names a ledger entry, written L-7.
type EntryID int64

// ParseEntryID reads a ledger entry's id.
func ParseEntryID(text string) (EntryID, error) {
	return ParseNumbered[EntryID]("ledger entry", "L-", text)
}

func (id EntryID) String() string { return Numbered("L-", id) }

// MarshalText gives the written form.
func (id EntryID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the written form.
func (id *EntryID) UnmarshalText(text []byte) error { return unmarshalNumbered(id, ParseEntryID, text) }

// Numbered writes an id of any sort. Zero, which names nothing, is written as nothing.
func Numbered[T ~int64](prefix string, n T) string {
	if n == 0 {
		return ""
	}
	return prefix + strconv.FormatInt(int64(n), 10)
}

// ParseNumbered reads exactly what Numbered writes; what names the sort of id in an error.
func ParseNumbered[T ~int64](what, prefix, text string) (T, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(text, prefix), 10, 64)
	if err != nil || n <= 0 || Numbered(prefix, n) != text {
		return 0, Errorf(CodeNotFound, "no %s is called %q; ids look like %s12 and match exactly", what, text, prefix)
	}
	return T(n), nil
}

func unmarshalNumbered[T ~int64](id *T, parse func(string) (T, error), text []byte) (err error) {
	if len(text) == 0 {
		*id = 0
		return nil
	}
	*id, err = parse(string(text))
	return err
}
