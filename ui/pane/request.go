package pane

import (
	"os/exec"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/trace"
	"baton/ui/keys"
)

// Request is a message that the root acts on.
type Request interface{ request() }

// The requests. Panes make them with the functions below.
type (
	// Notice is a line for the footer.
	Notice struct {
		Text    string
		Warning bool
	}
	// Failure is an error for the footer, or for the dialog whose submission it ends.
	Failure struct{ Err error }
	// Opening puts a dialog on top.
	Opening struct{ Dialog Dialog }
	// Closing takes a dialog away, and then passes a message on.
	Closing struct {
		Dialog Dialog
		Then   tea.Msg
	}
	// Performing stands for the press of an action's key.
	Performing struct{ Action keys.Action }
	// Copying puts text on the clipboard.
	Copying struct{ What, Text string }
	// Acted says that a handoff action has succeeded.
	Acted struct{ Handoff model.ID }
	// Duty names who is on duty, for the header.
	Duty struct{ Name string }
	// Executing lends the terminal to a program until it exits.
	Executing struct {
		Program *exec.Cmd
		Then    func(error) tea.Cmd
	}
	// Call runs on the screen's goroutine. It is how a result from elsewhere gets back into a pane.
	Call func() tea.Cmd
	// Written is a Call that follows a change to the store.
	Written struct{ Then Call }
	// Deferred is a Call for when the present frame is on the terminal.
	Deferred struct{ Then Call }
	// Timer is a Call for later.
	Timer struct {
		Delay time.Duration
		Then  Call
	}
)

// Target is a place on the screen. What is left zero stays as it is.
type Target struct {
	Handoff model.ID
	Pane    Name
	// Run is a stored trace, for the trace review to open.
	Run trace.ID
	// Only narrows the inbox to these handoffs, under the heading Title.
	Only  []model.ID
	Title string
	// Unprompted targets are dropped once the user has pressed a key.
	Unprompted bool
}

func (Notice) request()     {}
func (Failure) request()    {}
func (Opening) request()    {}
func (Closing) request()    {}
func (Performing) request() {}
func (Copying) request()    {}
func (Acted) request()      {}
func (Duty) request()       {}
func (Executing) request()  {}
func (Call) request()       {}
func (Written) request()    {}
func (Deferred) request()   {}
func (Timer) request()      {}
func (Target) request()     {}

func ask(request Request) tea.Cmd { return func() tea.Msg { return request } }

// Notify says in the footer what has happened.
func Notify(text string) tea.Cmd { return ask(Notice{Text: text}) }

// Warn is Notify for what went less than well.
func Warn(text string) tea.Cmd { return ask(Notice{Text: text, Warning: true}) }

// Fail shows an error. As the answer to a dialog, it keeps the dialog open.
func Fail(err error) tea.Cmd { return ask(Failure{err}) }

// Open shows a dialog.
func Open(dialog Dialog) tea.Cmd { return ask(Opening{dialog}) }

// Close takes a dialog away.
func Close(dialog Dialog) tea.Cmd { return ask(Closing{Dialog: dialog}) }

// Go selects a handoff, focuses a pane and has it reveal the rest of the target.
func Go(target Target) tea.Cmd { return ask(target) }

// Perform does an action as if its key had been pressed.
func Perform(action keys.Action) tea.Cmd { return ask(Performing{action}) }

// Copy puts text on the clipboard, and says that what was copied.
func Copy(what, text string) tea.Cmd { return ask(Copying{what, text}) }

// OnDuty names who is on duty in the header; an empty name clears it.
func OnDuty(name string) tea.Cmd { return ask(Duty{name}) }

// Exec lends the terminal to a program, such as $EDITOR, and calls then when it has exited.
func Exec(program *exec.Cmd, then func(error) tea.Cmd) tea.Cmd { return ask(Executing{program, then}) }

// Ended is the message that follows the program's exit.
func (e Executing) Ended(err error) tea.Msg { return Call(func() tea.Cmd { return e.Then(err) }) }

// Reload has the panes load again, after a load that turned out to change the store.
func Reload() tea.Cmd { return ask(Written{func() tea.Cmd { return nil }}) }

// Aside starts slow work that typed-ahead keys need not wait for.
func Aside(start Call) tea.Cmd { return After(0, start) }

// AfterFrame lets a key's own frame go out before heavy work starts. Keys that act wait for that work.
func AfterFrame(start Call) tea.Cmd { return ask(Deferred{start}) }

// After calls then once the delay has passed. Unlike tea.Tick it runs on the tests' clock.
// Keys typed meanwhile do not wait for it, even with no delay.
func After(delay time.Duration, then Call) tea.Cmd { return ask(Timer{delay, then}) }

// Redraw keeps the screen moving while a job that it shows is under way.
func Redraw(underWay func() bool) tea.Cmd {
	const interval = 100 * time.Millisecond
	if !underWay() {
		return nil
	}
	return After(interval, func() tea.Cmd { return Redraw(underWay) })
}
