package ui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
)

// patience is how long typed-ahead keys wait for a slow command.
const patience = 500 * time.Millisecond

// keyboard makes typing ahead safe. What a key sets off arrives later, as
// messages; the next key waits for them, or the reason typed right after "x"
// would be run as commands before its dialog had opened.
type keyboard struct {
	// held is keys, and calls that take their turn among them.
	held []tea.Msg
	// awaited counts the commands under way, by how they are waited for.
	awaited [2]int
	// round changes when waiting is given up, which disowns those commands.
	round int
	// timer numbers the limit on the present wait, and timed says that it is running.
	timer   int
	timed   bool
	touched bool
}

// waiting says which keys wait for a command.
type waiting int

const (
	// loosely is for what moving and typing set off: more of the same need not wait.
	loosely waiting = iota
	firmly
)

// answer is the message of an awaited command.
type answer struct {
	msg   tea.Msg
	how   waiting
	round int
}

// relays reports whether the answer only leads to further commands, and so changes nothing on the screen.
func (a answer) relays() bool {
	switch msg := a.msg.(type) {
	case nil, tea.BatchMsg:
		return true
	case pane.Timer:
		return msg.Delay > 0
	}
	return false
}

func (k *keyboard) await(cmd tea.Cmd, how waiting) tea.Cmd {
	if cmd == nil {
		return nil
	}
	k.awaited[how]++
	round := k.round
	return func() tea.Msg { return answer{cmd(), how, round} }
}

// answered handles an awaited message, and awaits what follows from it.
func (r *Root) answered(a answer) tea.Cmd {
	await := func(cmd tea.Cmd) tea.Cmd { return cmd }
	if a.round == r.keyboard.round {
		r.keyboard.awaited[a.how]--
		await = func(cmd tea.Cmd) tea.Cmd { return r.keyboard.await(cmd, a.how) }
	}
	switch msg := a.msg.(type) {
	case nil:
		return nil
	case tea.BatchMsg:
		for i, cmd := range msg {
			msg[i] = await(cmd)
		}
		return tea.Batch(msg...)
	case pane.Timer:
		return r.grant(msg)
	case pane.Request:
		return await(tea.Batch(r.grant(msg), r.sync()))
	}
	return func() tea.Msg { return a.msg }
}

func (r *Root) receive(key tea.KeyMsg) tea.Cmd {
	r.keyboard.touched = true
	if key.Type == tea.KeyCtrlZ {
		return tea.Suspend
	}
	r.keyboard.held = append(r.keyboard.held, key)
	return nil
}

// release handles the held keys that need wait no longer.
func (r *Root) release() tea.Cmd {
	k := &r.keyboard
	var cmds []tea.Cmd
	for len(k.held) > 0 {
		how, handle := r.next()
		if k.awaited[firmly] > 0 || how == firmly && k.awaited[loosely] > 0 {
			return tea.Batch(append(cmds, r.limitWait())...)
		}
		k.held = k.held[1:]
		cmds = append(cmds, k.await(tea.Batch(handle(), r.syncAfter(how)), how))
	}
	if k.timed {
		k.giveUpTimer()
	}
	return tea.Batch(cmds...)
}

// syncAfter has the panes follow a key. The inbox's cursor is drawn first, as loading the panes beside it can take every core.
func (r *Root) syncAfter(how waiting) tea.Cmd {
	if how == loosely && r.layout.focus == pane.Inbox && len(r.dialogs) == 0 {
		return r.terminal.AfterFrame(pane.Call(r.sync))
	}
	return r.sync()
}

func (r *Root) limitWait() tea.Cmd {
	k := &r.keyboard
	if k.timed {
		return nil
	}
	k.timed = true
	timer := k.timer
	return r.terminal.After(pane.Timer{Delay: patience, Then: func() tea.Cmd {
		if k.timer == timer {
			k.giveUpTimer()
			k.round++
			k.awaited = [2]int{}
		}
		return nil
	}})
}

// first has a call wait for the commands under way, ahead of the keys that do.
func (k *keyboard) first(call pane.Call) { k.held = slices.Insert(k.held, 0, tea.Msg(call)) }

// forgetTypedAhead drops the keys that were meant for a dialog that will not open. Ctrl+C still counts.
func (k *keyboard) forgetTypedAhead() {
	k.held = slices.DeleteFunc(k.held, func(msg tea.Msg) bool {
		key, isKey := msg.(tea.KeyMsg)
		return isKey && key.Type != tea.KeyCtrlC
	})
}

func (k *keyboard) giveUpTimer() { k.timed, k.timer = false, k.timer+1 }

// next says what the first held key would do, and how that is waited for.
// A dialog has the keyboard first, then the focused pane, then the shared scopes.
func (r *Root) next() (waiting, func() tea.Cmd) {
	key, isKey := r.keyboard.held[0].(tea.KeyMsg)
	if !isKey {
		return firmly, r.keyboard.held[0].(pane.Call)
	}
	if key.Type == tea.KeyCtrlC || r.layout.tooSmall() && key.String() == "q" {
		return firmly, r.quit
	}
	if r.layout.tooSmall() {
		return loosely, func() tea.Cmd { return nil }
	}
	target := r.keyed()
	scope := target.Scope()
	if len(key.Runes) > 1 && !key.Paste {
		// Keys that arrive together come as one message, but each may change what the next means.
		first, rest := key, key
		first.Runes, rest.Runes = key.Runes[:1], key.Runes[1:]
		if scope.Typing && !bindsText(scope) {
			return loosely, func() tea.Cmd { return target.Type(key) }
		}
		r.keyboard.held = append([]tea.Msg{first, rest}, r.keyboard.held[1:]...)
		key = first
	}
	action, bound := scope.WithShared().Lookup(key.String())
	how := firmly
	if !bound && scope.Typing || action.Moves() {
		how = loosely
	}
	return how, func() tea.Cmd {
		r.messages.dismiss()
		switch {
		case bound && scope.Typing:
			return target.Do(action)
		case bound:
			return r.perform(action)
		case scope.Typing:
			return target.Type(key)
		case key.Paste:
			return r.paste(plain.Newlines(string(key.Runes)))
		}
		return nil
	}
}

// bindsText reports whether the scope gives a meaning to a key that could be part of a word.
func bindsText(scope keys.Scope) bool {
	for _, binding := range scope.Bindings {
		for _, key := range binding.Keys {
			if len([]rune(key)) == 1 {
				return true
			}
		}
	}
	return false
}

// keyed is whatever has the keyboard.
func (r *Root) keyed() pane.Keyed {
	if len(r.dialogs) > 0 {
		return r.dialogs[len(r.dialogs)-1]
	}
	return r.focused()
}
