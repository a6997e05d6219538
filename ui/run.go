package ui

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"baton/model/desk"
	"baton/themes"
	"baton/ui/pane"
)

// Options is what the screen is started with.
type Options struct {
	Desk *desk.Desk
	// Project is the name in the header.
	Project string
	Theme   themes.Name
	// In and Out are the terminal.
	In  io.Reader
	Out io.Writer
}

// framesPerSecond is the most that Bubble Tea allows. It draws only on its
// clock's tick, so at its usual 60 a key could wait 17 ms for its frame.
const framesPerSecond = 120

// The terminal keeps a stack of window titles.
const pushTitle, popTitle = "\x1b[22;2t", "\x1b[23;2t"

// Run shows the screen until the user quits or the context ends.
func Run(ctx context.Context, o Options) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	theme, terminal := chooseColours(o), device{o.Out}
	terminal.write(pushTitle)
	defer terminal.write(popTitle)

	var root *Root
	screen := &starter{terminal: terminal, asks: theme == themes.Auto || theme == themes.HighContrast, start: func(dark bool) tea.Model {
		lipgloss.SetHasDarkBackground(dark) // or Bubbles would ask again, and wait
		root = New(pane.Env{Theme: themes.New(theme, dark), Desk: o.Desk}, o.Project, terminal)
		return root
	}}
	defer func() {
		if root != nil {
			root.stop()
		}
	}()
	program := tea.NewProgram(screen, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithFPS(framesPerSecond), tea.WithInput(o.In), tea.WithOutput(o.Out))
	go NewPoller(ctx, o.Desk).run(ctx, program.Send)
	if _, err := program.Run(); err != nil && !errors.Is(err, tea.ErrInterrupted) && ctx.Err() == nil {
		return err
	}
	return nil
}

// chooseColours settles the colour depth. Without colour, bold and reverse still mark focus and the text cursor.
func chooseColours(o Options) themes.Name {
	theme, profile := o.Theme, termenv.NewOutput(o.Out, termenv.WithTTY(true)).ColorProfile()
	if profile == termenv.Ascii || os.Getenv("NO_COLOR") != "" {
		theme, profile = themes.Mono, termenv.ANSI
	}
	lipgloss.SetColorProfile(profile)
	return theme
}

// device is the real terminal. Each sequence is one write, so it cannot land inside a frame.
type device struct{ out io.Writer }

func (d device) write(sequence string) { _, _ = io.WriteString(d.out, sequence) }

func (d device) Ring()                 { d.write("\a") }
func (d device) SetTitle(title string) { d.write(ansi.SetWindowTitle(title)) }
func (d device) Copy(text string)      { d.write(ansi.SetSystemClipboard(text)) }

func (device) Exec(e pane.Executing) tea.Cmd { return tea.ExecProcess(e.Program, e.Ended) }

func (device) After(timer pane.Timer) tea.Cmd {
	return tea.Tick(timer.Delay, func(time.Time) tea.Msg { return timer.Then })
}

func (device) AfterFrame(msg tea.Msg) tea.Cmd {
	const drawing = 2 * time.Millisecond
	return tea.Tick(time.Second/framesPerSecond+drawing, func(time.Time) tea.Msg { return msg })
}
