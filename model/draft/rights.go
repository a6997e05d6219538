package draft

import (
	"reflect"
	"sync"

	"baton/model"
	"baton/model/guide"
)

// right is one part of a packet's authority or memory rights.
type right struct {
	Slot
	label  string
	advice guide.Advice
	access
}

type access struct {
	isList  bool
	choices []string
	get     func(model.Packet) []string
	set     func(*model.Packet, []string)
}

func (s Slot) right() (right, bool) {
	for _, r := range rights() {
		if r.Slot == s {
			return r, true
		}
	}
	return right{}, false
}

var rights = sync.OnceValue(func() []right {
	type auth = model.Authority
	type mem = model.MemoryRights
	authority := holder[auth](func(p *model.Packet) **auth { return &p.Authority })
	memory := holder[mem](func(p *model.Packet) **mem { return &p.Memory })
	describe := func(f model.Field, key, label, hint, example string, a access) right {
		return right{Slot{f, key}, label, guide.Advice{Hint: hint, Example: example}, a}
	}
	return []right{
		describe(model.FieldAuthority, "allowed_tools", "Allowed tools",
			"One tool to an item. Brackets narrow it to certain commands or paths.", "Bash(go test:*)",
			authority.list(func(a *auth) *[]string { return &a.AllowedTools })),
		describe(model.FieldAuthority, "data_boundaries", "Data boundaries",
			"Which data the receiver may touch, and where it may not go.", "Staging data only; no card numbers in logs",
			authority.list(func(a *auth) *[]string { return &a.DataBoundaries })),
		describe(model.FieldAuthority, "approval_required", "Approval required",
			"Whether a supervisor must approve before the work can be accepted.", "",
			authority.flag(func(a *auth) *bool { return &a.ApprovalRequired })),
		describe(model.FieldAuthority, "approval_for", "Approval for",
			"What the supervisor is asked to approve.", "Issuing refunds",
			authority.list(func(a *auth) *[]string { return &a.ApprovalFor })),
		describe(model.FieldMemory, "may_read", "May read memory",
			"Globs over the memory keys that may be read. Unset allows every key.", "billing/*",
			memory.list(func(m *mem) *[]string { return &m.MayRead })),
		describe(model.FieldMemory, "may_write", "May write memory",
			"Whether the receiver may add to the context's shared memory.", "",
			memory.flag(func(m *mem) *bool { return &m.MayWrite })),
		describe(model.FieldMemory, "must_cite", "Writes must cite",
			"Whether each write has to name its evidence.", "",
			memory.flag(func(m *mem) *bool { return &m.MustCite })),
		describe(model.FieldMemory, "standing", "Writes are",
			"Advisory writes wait to be promoted; authoritative ones count at once.", "",
			memory.text(func(m *mem) *string { return (*string)(&m.Standing) }, string(model.Advisory), string(model.Authoritative))),
		describe(model.FieldMemory, "promoter", "Promoter",
			"Who, besides the supervisors, may promote an advisory write.", "reviewer",
			memory.text(func(m *mem) *string { return &m.Promoter })),
	}
})

// holder finds a packet's authority or its memory rights.
type holder[T any] func(*model.Packet) **T

func (h holder[T]) list(at func(*T) *[]string) access {
	a := h.access(func(v *T) []string { return *at(v) }, func(v *T, items []string) { *at(v) = items })
	a.isList = true
	return a
}

func (h holder[T]) flag(at func(*T) *bool) access {
	const no, yes = "no", "yes"
	a := h.access(func(v *T) []string {
		if *at(v) {
			return []string{yes}
		}
		return []string{no}
	}, func(v *T, items []string) { *at(v) = first(items) == yes })
	a.choices = []string{no, yes}
	return a
}

func (h holder[T]) text(at func(*T) *string, choices ...string) access {
	a := h.access(func(v *T) []string {
		if *at(v) == "" {
			return nil
		}
		return []string{*at(v)}
	}, func(v *T, items []string) { *at(v) = first(items) })
	a.choices = choices
	return a
}

// access writes to a copy, since earlier versions of the packet share the
// original. Removing the last right removes the field.
func (h holder[T]) access(get func(*T) []string, set func(*T, []string)) access {
	return access{
		get: func(p model.Packet) []string {
			if *h(&p) == nil {
				return nil
			}
			return get(*h(&p))
		},
		set: func(p *model.Packet, items []string) {
			var changed T
			if *h(p) != nil {
				changed = **h(p)
			}
			set(&changed, items)
			*h(p) = &changed
			if items == nil && reflect.ValueOf(changed).IsZero() {
				*h(p) = nil
			}
		},
	}
}
