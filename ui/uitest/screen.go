package uitest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"baton/themes"
	"baton/ui"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Screen is the running screen and the terminal that it believes it has.
type Screen struct {
	*World
	// What the screen has done to the terminal.
	Bells            int
	Title, Clipboard string
	Quit             bool

	root          *ui.Root
	poller        *ui.Poller
	timers        []timer
	width, height int
}

type timer struct {
	due  time.Time
	then pane.Call
}

// Open starts the screen on the inbox, leaving the shift view if that came first.
func (w *World) Open(width, height int) *Screen {
	s := w.Arrive(width, height)
	if strings.Contains(s.Text(), "[5 Shift]") {
		s.Press("esc")
	}
	return s
}

// Arrive starts the screen as `baton` does, which shows the shift view first if there is news.
func (w *World) Arrive(width, height int) *Screen {
	s := &Screen{World: w, poller: ui.NewPoller(w.Context(), w.Desk)}
	s.root = ui.New(pane.Env{Theme: themes.New(themes.Dark, true), Desk: w.Desk}, "shop-api", terminal{s})
	start := s.root.Init()
	s.Resize(width, height)
	s.run(start)
	return s
}

// Resize changes the terminal's size.
func (s *Screen) Resize(width, height int) *Screen {
	s.width, s.height = width, height
	return s.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Press presses keys, spelled as in the key table: "j", "enter", "ctrl+s", "space", "alt+j".
func (s *Screen) Press(names ...string) *Screen {
	s.Helper()
	for _, name := range names {
		s.Send(s.key(name))
	}
	return s
}

// Time presses a key and gives how long its first frame took.
func (s *Screen) Time(name string) time.Duration {
	key, start := s.key(name), time.Now()
	_, cmd := s.root.Update(key)
	s.Frame()
	took := time.Since(start)
	s.run(cmd)
	return took
}

// Type types text, a character at a time.
func (s *Screen) Type(text string) *Screen {
	s.Helper()
	for _, r := range text {
		s.Press(strings.NewReplacer(" ", "space", "\n", "enter").Replace(string(r)))
	}
	return s
}

// Paste pastes text as a terminal does.
func (s *Screen) Paste(text string) *Screen {
	return s.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.ReplaceAll(text, "\n", "\r")), Paste: true})
}

// Poll lets the screen notice what others have written.
func (s *Screen) Poll() *Screen {
	if pulse, news := s.poller.Poll(s.Context()); news {
		s.Send(pulse)
	}
	return s
}

// Wait moves the clock, fires the timers that fall due, and polls.
func (s *Screen) Wait(d time.Duration) *Screen {
	s.Now = s.Now.Add(d)
	for {
		at := slices.IndexFunc(s.timers, func(t timer) bool { return !t.due.After(s.Now) })
		if at < 0 {
			return s.Poll()
		}
		then := s.timers[at].then
		s.timers = slices.Delete(s.timers, at, at+1)
		s.Send(then)
	}
}

// Send delivers messages in one burst, and then runs all that follows from them.
func (s *Screen) Send(msgs ...tea.Msg) *Screen {
	var cmds []tea.Cmd
	for _, msg := range msgs {
		_, cmd := s.root.Update(msg)
		cmds = append(cmds, cmd)
	}
	s.run(cmds...)
	return s
}

func (s *Screen) run(queue ...tea.Cmd) {
	for ; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		switch msg := queue[0]().(type) {
		case nil:
		case tea.QuitMsg:
			s.Quit = true
		case tea.BatchMsg:
			queue = append(queue, msg...)
		default:
			if steps := reflect.ValueOf(msg); steps.CanConvert(reflect.TypeFor[[]tea.Cmd]()) {
				// The message of tea.Sequence has no exported type.
				for _, step := range steps.Convert(reflect.TypeFor[[]tea.Cmd]()).Interface().([]tea.Cmd) {
					s.run(step)
				}
				continue
			}
			_, cmd := s.root.Update(msg)
			queue = append(queue, cmd)
		}
	}
	s.Frame() // as after every update, since lists learn their height by being drawn
}

func (s *Screen) key(name string) tea.KeyMsg {
	s.Helper()
	rest, alt := strings.CutPrefix(name, "alt+")
	if rest == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}, Alt: alt}
	}
	if runes := []rune(rest); len(runes) == 1 {
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: runes, Alt: alt}
	}
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind.String() == rest {
			return tea.KeyMsg{Type: kind, Alt: alt}
		}
	}
	s.Fatalf("no key is called %q; use Type for text", name)
	return tea.KeyMsg{}
}

// Frame is exactly what would be sent to the terminal.
func (s *Screen) Frame() string { return s.root.View() }

// Text is the screen without styles. It fails the test if the screen overflows the terminal.
func (s *Screen) Text() string {
	s.Helper()
	lines := strings.Split(ansi.Strip(s.Frame()), "\n")
	for i, line := range lines {
		if widget.Width(line) > s.width || i >= s.height {
			s.Fatalf("line %d overflows %dx%d:\n%s", i+1, s.width, s.height, strings.Join(lines, "\n"))
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

// Sees fails the test unless each text is on the screen.
func (s *Screen) Sees(texts ...string) *Screen {
	s.Helper()
	return s.expect(true, texts)
}

// Lacks fails the test if any text is on the screen.
func (s *Screen) Lacks(texts ...string) *Screen {
	s.Helper()
	return s.expect(false, texts)
}

func (s *Screen) expect(want bool, texts []string) *Screen {
	s.Helper()
	screen := s.Text()
	for _, text := range texts {
		if strings.Contains(screen, text) != want {
			s.Fatalf("%q on the screen: got %v, want %v\n%s", text, !want, want, screen)
		}
	}
	return s
}

// Golden compares the screen with testdata/screens/NAME-WxH.txt. With UPDATE=1 it writes that file.
func (s *Screen) Golden(name string) *Screen {
	s.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "testdata", "screens", fmt.Sprintf("%s-%dx%d.txt", name, s.width, s.height))
	if os.Getenv("UPDATE") != "" {
		s.Check(nil, os.MkdirAll(filepath.Dir(path), 0o755))
		s.Check(nil, os.WriteFile(path, []byte(s.Text()), 0o644))
	}
	want, err := os.ReadFile(path)
	s.Check(nil, err)
	if diff := udiff.Unified(path, "screen", string(want), s.Text()); diff != "" {
		s.Errorf("the screen has changed; if that is meant, run the test with UPDATE=1\n%s", diff)
	}
	return s
}

// terminal records what the screen does to it.
type terminal struct{ *Screen }

func (t terminal) Ring()                 { t.Bells++ }
func (t terminal) SetTitle(title string) { t.Title = title }
func (t terminal) Copy(text string)      { t.Clipboard = text }

func (terminal) Exec(e pane.Executing) tea.Cmd {
	return func() tea.Msg { return e.Ended(e.Program.Run()) }
}

func (t terminal) After(set pane.Timer) tea.Cmd {
	t.timers = append(t.timers, timer{t.Now.Add(set.Delay), set.Then})
	return nil
}

func (terminal) AfterFrame(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }
