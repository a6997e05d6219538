// Package keys is the one table of what each key does. Dispatch, the footer,
// the help, the command palette and docs/keys.md are all read from it.
package keys

import (
	"slices"
	"strings"
	"sync"
)

// Action names something that the user can ask for.
type Action string

// Binding ties an action to its keys.
type Binding struct {
	Action Action
	// Keys are spelled as Bubble Tea spells them, but for "space". An action
	// that has lost them to a nearer scope is reached through the command palette.
	Keys []string
	// Help says what the action does, starting with a verb.
	Help string
	// Footer is a word or two for the footer. Without it the action is only in the help.
	Footer string
	// shadows says that the binding takes a shared key on purpose.
	shadows bool
}

// Scope is the bindings of one pane, or of one of its modes.
type Scope struct {
	Name     string
	Bindings []Binding
	// Typing scopes take every key that they do not bind as text, so the shared scopes are off.
	Typing bool
}

// All lists every scope, in the order of the key reference.
func All() []Scope {
	return slices.Concat(shared(), inboxScopes(), editorScopes(), timelineScopes(), checklistScopes(),
		reviewScopes(), shiftScopes(), statsScopes(), dialogScopes())
}

// shared is made once, as every frame asks for it many times.
var shared = sync.OnceValue(func() Layers { return Layers{handoff(), Move(), global()} })

// OnHandoff reports whether the action applies to the selected handoff, and so works from any pane.
func (a Action) OnHandoff() bool { return shared()[0].Has(a) }

// Moves reports whether the action is a movement.
func (a Action) Moves() bool { return shared()[1].Has(a) }

// Has reports whether the scope binds the action.
func (s Scope) Has(action Action) bool {
	return slices.ContainsFunc(s.Bindings, func(b Binding) bool { return b.Action == action })
}

// Layers is the scopes in force together, nearest first.
type Layers []Scope

// WithShared puts the shared scopes behind s, less the keys that s takes from them.
func (s Scope) WithShared() Layers {
	layers := Layers{s}
	if s.Typing {
		return layers
	}
	taken := func(key string) bool {
		_, bound := layers[:1].Lookup(key)
		return bound
	}
	for _, scope := range shared() {
		scope.Bindings = slices.Clone(scope.Bindings)
		for i, binding := range scope.Bindings {
			if slices.ContainsFunc(binding.Keys, taken) {
				scope.Bindings[i].Keys = slices.DeleteFunc(slices.Clone(binding.Keys), taken)
			}
		}
		layers = append(layers, scope)
	}
	return layers
}

// Lookup finds the action of a key as Bubble Tea reports it.
func (l Layers) Lookup(key string) (Action, bool) {
	if key == " " {
		key = "space"
	}
	for _, scope := range l {
		for _, binding := range scope.Bindings {
			if slices.Contains(binding.Keys, key) {
				return binding.Action, true
			}
		}
	}
	return "", false
}

// For is the first key of an action, for a hint such as "press o to offer it".
func For(action Action) string { return firstKeys()[action] }

var firstKeys = sync.OnceValue(func() map[Action]string {
	first := map[Action]string{}
	for _, scope := range slices.Backward(All()) {
		for _, binding := range scope.Bindings {
			first[binding.Action] = binding.Key()
		}
	}
	return first
})

// Key is the binding's first key as it is shown, if it has one.
func (b Binding) Key() string {
	if len(b.Keys) == 0 {
		return ""
	}
	return shown(b.Keys[0])
}

// AllKeys is every key of the binding as it is shown.
func (b Binding) AllKeys() []string {
	names := make([]string, len(b.Keys))
	for i, key := range b.Keys {
		names[i] = shown(key)
	}
	return names
}

func shown(key string) string {
	modifiers, name := "", key
	if at := strings.LastIndex(key, "+"); at > 0 {
		modifiers, name = key[:at+1], key[at+1:]
	}
	switch name {
	case "up":
		name = "↑"
	case "down":
		name = "↓"
	case "left":
		name = "←"
	case "right":
		name = "→"
	}
	return modifiers + name
}

// bind makes a binding from keys separated by spaces.
func bind(action Action, keys, footer, help string) Binding {
	return Binding{Action: action, Keys: strings.Fields(keys), Footer: footer, Help: help}
}

// shadow is bind for a key that a shared scope also uses.
func shadow(action Action, keys, footer, help string) Binding {
	binding := bind(action, keys, footer, help)
	binding.shadows = true
	return binding
}
