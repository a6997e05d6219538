package model

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Anyone is the receiver of an offer that any agent may accept.
const Anyone = "anyone"

// MaxName is the longest name of an actor, a task or a context, in characters.
const MaxName = 300

// CheckName refuses a name that could not be shown on one line or typed again.
func CheckName(what, name string) error {
	switch {
	case utf8.RuneCountInString(name) > MaxName:
		return Errorf(CodeInvalid, "the %s is longer than %d characters; use a short name", what, MaxName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return Errorf(CodeInvalid, "the %s %q holds a line break or control character; use a plain name", what, name)
	}
	return nil
}

// CleanName gives an agent's name as it is compared: without the space around it, and Anyone in any letter case.
func CleanName(name string) string {
	if name = strings.TrimSpace(name); strings.EqualFold(name, Anyone) {
		return Anyone
	}
	return name
}

// WithCleanNames gives the packet with its names as they are compared.
func (p Packet) WithCleanNames() Packet {
	p.Task, p.Context, p.From, p.To = strings.TrimSpace(p.Task), strings.TrimSpace(p.Context), CleanName(p.From), CleanName(p.To)
	return p
}

func (p Packet) checkNames() error {
	if p.From == Anyone {
		return Errorf(CodeInvalid, "a packet cannot be from %s, since its sender owns the task; name the sender, or leave from out", Anyone)
	}
	return cmp.Or(CheckName("task", p.Task), CheckName("context", p.Context), CheckName("sender", p.From), CheckName("receiver", p.To))
}
