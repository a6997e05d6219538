// Package ui is the terminal screen. Its root owns focus and geometry, and
// routes keys and requests; the panes under it do the work.
package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/act"
	"baton/ui/checklist"
	"baton/ui/editor"
	"baton/ui/inbox"
	"baton/ui/pane"
	"baton/ui/review"
	"baton/ui/shift"
	"baton/ui/stats"
	"baton/ui/timeline"
	"baton/ui/widget"
)

// Terminal is what the screen needs beyond drawing. Tests stand in for it.
type Terminal interface {
	Ring()
	SetTitle(title string)
	Copy(text string)
	Exec(pane.Executing) tea.Cmd
	// After delivers the message once the timer's delay has passed.
	After(pane.Timer) tea.Cmd
	// AfterFrame delivers the message once the present frame is on the terminal.
	AfterFrame(tea.Msg) tea.Cmd
}

// Root is the whole screen, as a Bubble Tea model.
type Root struct {
	pane.Env
	project  string
	terminal Terminal

	seats   []*seat
	inbox   *inbox.Pane
	editor  *editor.Pane
	actions act.Actions
	dialogs []pane.Dialog
	// farewell is the question before quitting, to which a second Ctrl+C says yes.
	farewell *widget.Confirm
	layout   layout

	keyboard  keyboard
	messages  messages
	attention attention
	duty      string
	// lost is why the store cannot be reached, while it cannot.
	lost error
	// drawn is the last frame, until something may have changed it.
	drawn string
}

// seat is a pane and what it was last told.
type seat struct {
	pane.Pane
	name    pane.Name
	frame   pane.Frame
	shown   model.ID
	current bool
}

// New makes the screen. project is the name in the header.
func New(env pane.Env, project string, terminal Terminal) *Root {
	r := &Root{Env: env, project: project, terminal: terminal, actions: act.New(env.Desk), layout: newLayout()}
	r.inbox, r.editor = inbox.New(env, r.listed), editor.New(env)
	r.seats = []*seat{
		{name: pane.Inbox, Pane: r.inbox},
		{name: pane.Packet, Pane: r.editor},
		{name: pane.Timeline, Pane: timeline.New(env)},
		{name: pane.Checklist, Pane: checklist.New(env)},
		{name: pane.Trace, Pane: review.New(env)},
		{name: pane.Shift, Pane: shift.New(env)},
		{name: pane.Stats, Pane: stats.New(env)},
	}
	return r
}

// Init implements tea.Model. The inbox loads alone, so that nothing holds up the first rows.
func (r *Root) Init() tea.Cmd { return r.keyboard.await(r.inbox.Watch(false), firmly) }

// listed takes the open handoffs after each load of the inbox.
func (r *Root) listed(rows []desk.Row) tea.Cmd {
	if first := r.attention.known == nil; first {
		return tea.Batch(r.attend(rows), r.watch(true))
	}
	return r.attend(rows)
}

// Update implements tea.Model.
func (r *Root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if a, awaited := msg.(answer); !awaited || !a.relays() || len(r.keyboard.held) > 0 {
		r.drawn = ""
	}
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		r.layout.width, r.layout.height = msg.Width, msg.Height
		cmd = r.sync()
	case tea.KeyMsg:
		cmd = r.receive(msg)
	case answer:
		cmd = r.answered(msg)
	case Pulse:
		cmd = tea.Batch(r.pulse(msg), r.sync())
	case pane.Request:
		cmd = tea.Batch(r.grant(msg), r.sync())
	}
	return r, tea.Batch(cmd, r.release())
}

// grant does what a pane asked for.
func (r *Root) grant(request pane.Request) tea.Cmd {
	switch request := request.(type) {
	case pane.Call:
		return request()
	case pane.Written:
		r.attention.ownDoing = true
		return tea.Batch(request.Then(), r.refresh())
	case pane.Deferred:
		return r.terminal.AfterFrame(request.Then)
	case pane.Timer:
		if request.Delay == 0 {
			return request.Then()
		}
		return r.terminal.After(request)
	case pane.Executing:
		return r.terminal.Exec(request)
	case pane.Notice:
		return r.say(request)
	case pane.Failure:
		r.complain(request.Err)
	case pane.Opening:
		r.dialogs = append(r.dialogs, request.Dialog)
	case pane.Closing:
		r.dialogs = slices.DeleteFunc(r.dialogs, func(d pane.Dialog) bool { return d == request.Dialog })
		r.messages.dismiss()
		return func() tea.Msg { return request.Then }
	case pane.Target:
		return r.goTo(request)
	case pane.Performing:
		return r.perform(request.Action)
	case pane.Acted:
		if chooser, ok := r.focused().Pane.(pane.Chooser); ok {
			return chooser.Acted(request.Handoff)
		}
		if r.layout.focus == pane.Checklist {
			return r.focused().Reveal(pane.Target{}) // what was urgent has been answered
		}
	case pane.Copying:
		return r.copy(request)
	case pane.Duty:
		r.duty = request.Name
	}
	return nil
}

// refresh has every pane load again: now if it watches or is in view, and else when it appears.
func (r *Root) refresh() tea.Cmd {
	for _, s := range r.seats {
		s.current = false
	}
	return r.watch(false)
}

func (r *Root) watch(first bool) tea.Cmd {
	var cmds []tea.Cmd
	for _, s := range r.seats {
		if watcher, ok := s.Pane.(pane.Watcher); ok {
			cmds = append(cmds, watcher.Watch(first))
		}
	}
	return tea.Batch(cmds...)
}

// sync tells the panes in view whatever has changed for them.
func (r *Root) sync() tea.Cmd {
	var cmds []tea.Cmd
	selected := r.inbox.Selected()
	r.layout.alone = r.layout.focus == pane.Trace && r.focused().detached() // an imported run is wide, and has no row in the inbox
	for _, place := range r.layout.places() {
		s := r.seat(place.name)
		cmds = append(cmds, r.resize(s, place))
		if !s.current || s.shown != selected && !fullScreen(s.name) {
			s.current, s.shown = true, selected
			cmds = append(cmds, s.Show(selected), r.resize(s, place))
		}
	}
	return tea.Batch(cmds...)
}

func (r *Root) resize(s *seat, at place) tea.Cmd {
	frame := r.frame(at)
	if frame == s.frame {
		return nil
	}
	s.frame = frame
	return s.Resize(frame)
}

func (r *Root) goTo(target pane.Target) tea.Cmd {
	if target.Unprompted && r.keyboard.touched {
		return nil
	}
	var find tea.Cmd
	if target.Handoff != 0 {
		find = r.inbox.Find(target.Handoff)
	}
	if target.Pane == "" {
		return find
	}
	r.layout.show(target.Pane)
	return tea.Batch(find, r.sync(), r.focused().Reveal(target))
}

func (r *Root) seat(name pane.Name) *seat {
	return r.seats[slices.IndexFunc(r.seats, func(s *seat) bool { return s.name == name })]
}

func (r *Root) focused() *seat { return r.seat(r.layout.focus) }

// subject is the handoff to which the handoff actions apply.
func (r *Root) subject() (desk.Row, bool) {
	s := r.focused()
	if chooser, ok := s.Pane.(pane.Chooser); ok {
		return r.inbox.Row(chooser.Chosen())
	}
	if fullScreen(s.name) || s.detached() {
		return desk.Row{}, false
	}
	return r.inbox.Row(r.inbox.Selected())
}

func (s *seat) detached() bool {
	detacher, ok := s.Pane.(pane.Detacher)
	return ok && detacher.Detached()
}
