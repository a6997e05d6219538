package checklist_test

import (
	"runtime"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/themes"
	"baton/ui/checklist"
	"baton/ui/keys"
	"baton/ui/pane"
)

// drain stands in for the root, which a story cannot use while a command runs. It gives the last notice.
func drain(cmd tea.Cmd, aside func(pane.Call)) (notice string) {
	if cmd == nil {
		return ""
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			notice += drain(cmd, aside)
		}
	case pane.Call:
		return drain(msg(), aside)
	case pane.Timer:
		aside(msg.Then)
	case pane.Notice:
		return msg.Text
	}
	return notice
}

func TestOutputShowsAsItComesAndARunCanBeStopped(t *testing.T) {
	const command = "seq 41 42; sleep 600"
	for name, stop := range map[string]func(*checklist.Pane){
		"cancel": func(p *checklist.Pane) { p.Do(keys.ChecklistCancel) },
		"quit":   (*checklist.Pane).Stop,
	} {
		t.Run(name, func(t *testing.T) {
			w, id := accepted(t, strings.Replace(runnable, "grep -c eventID billing/webhook.go", "bash -c '"+command+"'", 1))
			w.Check(w.Desk.Trust(w.Context(), "bash -c '"+command+"'", false))
			p := checklist.New(pane.Env{Theme: themes.New(themes.Mono, true), Desk: w.Desk})
			p.Resize(pane.Frame{Width: 76, Height: 17})
			var timer pane.Call
			keep := func(call pane.Call) { timer = call }
			drain(p.Show(id), keep)
			drain(timer(), keep)
			drain(p.Do(keys.ChecklistRun), keep)

			work, ended := timer(), make(chan tea.Msg)
			go func() { ended <- work() }()
			for !strings.Contains(p.View(), "41\n42") {
				runtime.Gosched()
			}
			stop(p)
			if notice := drain((<-ended).(pane.Written).Then(), keep); !strings.HasPrefix(notice, "Cancelled") {
				t.Errorf("the footer says %q", notice)
			}
			runs, err := w.Desk.Events(w.Context(), desk.EventFilter{Handoff: id, Types: []model.EventType{model.EventCommandRan}})
			if err != nil || len(runs) > 0 {
				t.Errorf("a cancelled run left %v, %v", runs, err)
			}
		})
	}
}
