package review

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// transcript is a cursor over entries of any height. Only those in view are ever drawn.
type transcript struct {
	source
	// shown holds the entries' indexes while only one agent's are; nil shows all.
	shown []int
	// cursor and top count among the entries shown; skip is the lines scrolled within a tall one.
	cursor, top, skip int
	// inView and room are the entries and lines of the last view.
	inView, room int
	// centre asks the next view to put the cursor in the middle, on its first match.
	centre bool

	toggled  map[int]bool
	unfolded bool
	drawn    map[int][]string
	width    int

	// why is the finding that led here, and cited what it points at.
	why   string
	cited []int64

	query   string
	matches []int
	search  pane.Slot
}

func newTranscript(s source) *transcript { return &transcript{source: s, toggled: map[int]bool{}} }

func (t *transcript) length() int {
	if t.shown != nil {
		return len(t.shown)
	}
	return t.count
}

func (t *transcript) index(row int) int {
	if t.shown != nil {
		return t.shown[row]
	}
	return row
}

func (t *transcript) open(i int) bool { return t.toggled[i] != t.unfolded }

// goTo puts the cursor on an entry and unfolds it, showing every agent again if it is another's.
func (t *transcript) goTo(i int) {
	row, visible := slices.BinarySearch(t.shown, i)
	if !visible {
		t.shown, row = nil, i
	}
	t.cursor, t.skip, t.centre, t.drawn = row, 0, true, nil
	t.toggled[i] = !t.unfolded
}

// indexOf finds the entry with a number, or the nearest. There must be entries.
func (s source) indexOf(number int64) int {
	return min(sort.Search(s.count, func(i int) bool { return s.at(i).number >= number }), s.count-1)
}

func (t *transcript) goToNumber(number int64) {
	if t.count > 0 {
		t.goTo(t.indexOf(number))
	}
}

func (t *transcript) can(action keys.Action) error {
	switch {
	case t.count == 0:
		return model.Errorf(model.CodeNotFound, "the transcript is empty")
	case (action == keys.ReviewNext || action == keys.ReviewPrevious) && len(t.cited) < 2:
		return model.Errorf(model.CodeNotFound, "no other %s is cited", t.noun)
	case (action == keys.ReviewNextMatch || action == keys.ReviewPriorMatch) && len(t.matches) == 0:
		return model.Errorf(model.CodeNotFound, "nothing is found; press %s to search", keys.For(keys.ReviewSearch))
	}
	return nil
}

func (t *transcript) do(action keys.Action) tea.Cmd {
	if t.count == 0 {
		return nil
	}
	here := t.index(t.cursor)
	switch action {
	case keys.ReviewOpen:
		t.toggled[here], t.skip, t.drawn = !t.toggled[here], 0, nil
	case keys.ReviewUnfoldAll:
		t.unfolded, t.toggled, t.skip, t.drawn = !t.unfolded, map[int]bool{}, 0, nil
	case keys.ReviewOneAgent:
		t.toggleAgent(here)
	case keys.ReviewNext:
		t.goToNumber(t.cited[(slices.Index(t.cited, t.at(here).number)+1)%len(t.cited)])
	case keys.ReviewPrevious:
		t.goToNumber(t.cited[(max(slices.Index(t.cited, t.at(here).number), 0)+len(t.cited)-1)%len(t.cited)])
	case keys.ReviewNextMatch:
		t.goTo(t.matches[sort.SearchInts(t.matches, here+1)%len(t.matches)])
	case keys.ReviewPriorMatch:
		t.goTo(t.matches[(sort.SearchInts(t.matches, here)+len(t.matches)-1)%len(t.matches)])
	case keys.ReviewSearch:
		return t.askQuery()
	default:
		t.move(action)
	}
	return nil
}

func (t *transcript) toggleAgent(here int) {
	t.centre, t.skip = true, 0
	if t.shown != nil {
		t.shown, t.cursor = nil, here
		return
	}
	agent := t.at(here).agent
	for i := range t.count {
		if t.at(i).agent == agent {
			t.shown = append(t.shown, i)
		}
	}
	t.cursor = sort.SearchInts(t.shown, here)
}

// move scrolls through an entry that is taller than the view before it leaves it.
func (t *transcript) move(action keys.Action) {
	hidden := len(t.drawn[t.index(t.cursor)]) - t.room - t.skip
	lines, rows := 1, 1
	if action == keys.PageDown || action == keys.PageUp {
		lines, rows = max(t.room-2, 1), max(t.inView-1, 1)
	}
	down, up := action == keys.Down || action == keys.PageDown, action == keys.Up || action == keys.PageUp
	to := t.cursor
	switch {
	case down && hidden > 0:
		t.skip += min(lines, hidden)
	case up && t.skip > 0:
		t.skip -= min(lines, t.skip)
	case down:
		to += rows
	case up:
		to -= rows
	case action == keys.Top:
		to, t.skip = 0, 0
	case action == keys.Bottom:
		to = t.length() - 1
	}
	if to = max(min(to, t.length()-1), 0); to != t.cursor {
		t.cursor, t.skip = to, 0
	}
}

func (t *transcript) askQuery() tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Search the transcript", Placeholder: "words, or #12 for " + t.noun + " 12", Optional: true, OnSubmit: t.find,
	})
}

func (t *transcript) find(query string) tea.Cmd {
	query = strings.ToLower(strings.TrimSpace(query))
	if digits, numbered := strings.CutPrefix(query, "#"); numbered {
		if number, err := strconv.ParseInt(digits, 10, 64); err == nil {
			t.goToNumber(number)
			return nil
		}
	}
	if t.clearSearch(); query == "" {
		return nil
	}
	s := t.source
	return pane.Compute(&t.search, func() (matches []int) {
		for i := range s.count {
			if s.at(i).holds(query) {
				matches = append(matches, i)
			}
		}
		return matches
	}, func(matches []int) tea.Cmd {
		if len(matches) == 0 {
			return pane.Warn("No " + t.noun + " holds “" + query + "”")
		}
		t.query, t.matches = query, matches
		t.goTo(matches[sort.SearchInts(matches, t.index(t.cursor))%len(matches)])
		return nil
	})
}

// clearSearch reports whether there was a search to clear.
func (t *transcript) clearSearch() bool {
	had := t.query != ""
	t.search.Drop()
	t.query, t.matches, t.drawn = "", nil, nil
	return had
}
