package ui

import (
	"fmt"
	"os"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"baton/model/plain"
)

// backgroundPatience is how long a terminal that answers nothing can delay the first frame.
const backgroundPatience = 150 * time.Millisecond

// starter asks the terminal for its background and then starts the screen.
// It reads the reply out of the ordinary input, so that keys typed meanwhile
// are kept, and a reply that comes late is not taken for keys.
type starter struct {
	terminal device
	asks     bool
	start    func(dark bool) tea.Model

	screen tea.Model
	early  []tea.Msg
	// reply is the part of the terminal's reply read so far, while inReply.
	reply   string
	inReply bool
}

type noReply struct{}

func (s *starter) Init() tea.Cmd {
	if !s.asks {
		return s.begin(presumedDark())
	}
	// Nearly every terminal answers the second question, which ends the wait on those that skip the first.
	s.terminal.write(ansi.RequestBackgroundColor + ansi.RequestPrimaryDeviceAttributes)
	return tea.Tick(backgroundPatience, func(time.Time) tea.Msg { return noReply{} })
}

func (s *starter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, isKey := msg.(tea.KeyMsg); isKey {
		if cmd, taken := s.readReply(key); taken {
			return s, cmd
		}
	}
	if s.screen != nil {
		_, cmd := s.screen.Update(msg)
		return s, cmd
	}
	// Bubble Tea hands over the second answer as a sequence that it does not know.
	if unknown, ok := msg.(fmt.Stringer); msg == (noReply{}) || ok && strings.HasPrefix(unknown.String(), "?CSI") {
		return s, s.begin(presumedDark())
	}
	s.early = append(s.early, msg)
	return s, nil
}

func (s *starter) View() string {
	if s.screen == nil {
		return ""
	}
	return s.screen.View()
}

var replyText = plain.Pattern(`^1(1(;[rgba]*(:[0-9a-fA-F/]*)?)?)?$`)

// readReply follows ESC ] 11;rgb:1616/1616/1e1e BEL, which arrives as keys.
func (s *starter) readReply(key tea.KeyMsg) (cmd tea.Cmd, taken bool) {
	name, wasInReply := key.String(), s.inReply
	s.inReply = name == "alt+]" || wasInReply && replyText().MatchString(s.reply+name)
	switch {
	case name == "alt+]":
		s.reply = ""
	case s.inReply:
		s.reply += name
	case wasInReply && (name == "ctrl+g" || name == `alt+\`):
		return s.begin(isDark(strings.TrimPrefix(s.reply, "11;"))), true
	}
	return nil, s.inReply
}

// presumedDark stands in for the terminal's answer. Some terminals put "foreground;background" in COLORFGBG.
func presumedDark() bool {
	colours := os.Getenv("COLORFGBG")
	return !strings.HasSuffix(colours, ";7") && !strings.HasSuffix(colours, ";15")
}

func isDark(colour string) bool {
	background := ansi.XParseColor(colour)
	if background == nil {
		return presumedDark()
	}
	r, g, b, _ := background.RGBA()
	return 299*r+587*g+114*b < 1000*0x8000
}

func (s *starter) begin(dark bool) tea.Cmd {
	if s.screen != nil {
		return nil
	}
	s.screen = s.start(dark)
	cmds := []tea.Cmd{s.screen.Init()}
	for _, msg := range s.early {
		_, cmd := s.screen.Update(msg)
		cmds = append(cmds, cmd)
	}
	return tea.Batch(cmds...)
}
