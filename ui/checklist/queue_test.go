package checklist

import (
	"context"
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"baton/ui/pane"
)

func TestErrandsNeitherOverlapNorPileUp(t *testing.T) {
	var q queue
	var ran, shown []int
	ask := func(n int) pane.Call {
		return q.ask(promptly, func(context.Context) pane.Call {
			ran = append(ran, n)
			return func() tea.Cmd {
				shown = append(shown, n)
				return nil
			}
		})().(pane.Timer).Then
	}
	passed, rested := ask(1), ask(2)
	if passed() != nil {
		t.Fatal("an errand started while the cursor was still moving")
	}
	running := rested()
	for n := 3; n <= 50; n++ {
		if q.drop(); ask(n)() != nil {
			t.Fatalf("errand %d started beside a running one", n)
		}
	}
	for running != nil {
		running = running().(pane.Call)()
	}
	if !slices.Equal(ran, []int{2, 50}) || !slices.Equal(shown, []int{50}) {
		t.Errorf("ran %v and showed %v", ran, shown)
	}
}
