package inbox

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/keys"
	"baton/ui/pane"
)

// page is how many closed handoffs, or search results, are loaded at a time.
const page = 50

// query is which rows the user asked for.
type query struct {
	// words filter the rows or, while searching, are looked up in the store.
	words     string
	searching bool
	// closed counts the pages of closed work, and further those of results after the first.
	closed, further int
	// only is the handoffs behind a figure, which title names.
	only  []model.ID
	title string
}

func (q query) searches() bool { return q.searching && strings.TrimSpace(q.words) != "" }

// found is what a query gave.
type found struct {
	open, listed []desk.Row
	// more is set when a further page may exist, and closed when the store holds closed work.
	more, closed bool
}

// load runs the query again. The cursor stays on its handoff unless the query is a fresh one.
func (p *Pane) load(fresh bool) tea.Cmd {
	if fresh {
		p.query.further, p.wanted = 0, 0
	}
	// A handoff that closes under the cursor stays listed until the cursor has left it.
	keep := p.wanted
	if row, _ := p.Row(p.Selected()); keep == 0 && (row.State.Open() || p.lingering == row.ID) {
		keep = row.ID
	}
	q, d := p.query, p.Desk
	fetch := func(ctx context.Context) (found, error) { return q.run(ctx, d, keep) }
	return pane.Load(&p.slot, fetch, func(rows found) tea.Cmd {
		p.found, p.ready, p.lingering = rows, true, keep
		p.list.SetItems(q.entries(rows.listed))
		if fresh {
			p.list.Move(keys.Top)
		}
		p.list.Select(p.wanted.String())
		p.wanted = 0
		return p.loaded(rows.open)
	})
}

// loadMore fetches the next page as the cursor nears the end.
func (p *Pane) loadMore() tea.Cmd {
	if !p.found.more || p.slot.Loading() || len(p.list.Items())-p.list.Index() > page/5 {
		return nil
	}
	p.query.further++
	return p.load(false)
}

func (q query) run(ctx context.Context, d *desk.Desk, keep model.ID) (f found, err error) {
	inbox, err := d.Inbox(ctx)
	if err != nil {
		return f, err
	}
	f.open = inbox.Rows
	limit := page * (1 + q.further)
	switch {
	case q.searches():
		f.listed, err = search(ctx, d, q.words, limit)
		f.more = len(f.listed) > limit-page/5
		return f, err
	case q.only != nil:
		f.listed, err = d.List(ctx, desk.Filter{IDs: q.only[:min(len(q.only), limit)]})
		f.more = len(q.only) > limit
	default:
		err = f.listAll(ctx, d, q.closed*limit, keep)
	}
	if !q.searching {
		f.listed = slices.DeleteFunc(slices.Clone(f.listed), func(row desk.Row) bool { return !matches(row, q.words) })
	}
	return f, err
}

// listAll lists the open handoffs, so many of the newest closed ones, and the one to keep.
func (f *found) listAll(ctx context.Context, d *desk.Desk, closed int, keep model.ID) error {
	f.listed = slices.Clone(f.open)
	listed := func(id model.ID) bool {
		return slices.ContainsFunc(f.listed, func(row desk.Row) bool { return row.ID == id })
	}
	if closed > 0 || len(f.open) == 0 {
		rows, err := d.List(ctx, desk.Filter{States: model.ClosedStates(), Limit: closed + 1})
		if err != nil {
			return err
		}
		f.closed, f.more = len(rows) > 0, closed > 0 && len(rows) > closed
		// Those that still have a concern are among the open ones.
		f.listed = append(f.listed, slices.DeleteFunc(rows[:min(len(rows), closed)], func(row desk.Row) bool { return row.Group != desk.Closed })...)
	}
	if keep == 0 || listed(keep) {
		return nil
	}
	rows, err := d.List(ctx, desk.Filter{IDs: []model.ID{keep}})
	f.listed = append(f.listed, rows...)
	return err
}

// search also finds a handoff by its id.
func search(ctx context.Context, d *desk.Desk, words string, limit int) ([]desk.Row, error) {
	if id, err := model.ParseID(strings.ToUpper(strings.TrimSpace(words))); err == nil {
		return d.List(ctx, desk.Filter{IDs: []model.ID{id}})
	}
	return d.Search(ctx, words, limit)
}

// matches reports whether every word is somewhere in what a row says of itself.
func matches(row desk.Row, words string) bool {
	if words == "" {
		return true
	}
	text := strings.ToLower(strings.Join([]string{
		row.ID.String(), row.Title, row.Why, string(row.State), string(row.Kind), row.Giver(), row.To, row.Owner.Name, row.Task, row.Context,
	}, " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool { return !strings.Contains(text, word) })
}

// entries puts a heading before each run of rows.
func (q query) entries(rows []desk.Row) []entry {
	var entries []entry
	head := -1
	for i := range rows {
		row := &rows[i]
		heading := row.Group.Label()
		if q.searches() {
			heading = "Found"
		} else if q.only != nil {
			heading = q.title
		}
		if head < 0 || entries[head].heading != heading {
			entries = append(entries, entry{Row: &desk.Row{Group: row.Group}, heading: heading, first: head < 0})
			head = len(entries) - 1
		}
		entries[head].count++
		entries = append(entries, entry{Row: row})
	}
	return entries
}
