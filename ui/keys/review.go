package keys

import "slices"

// The actions of the trace review.
const (
	ReviewOpen       Action = "review-open"
	ReviewConfirm    Action = "review-confirm"
	ReviewCorrect    Action = "review-correct"
	ReviewNote       Action = "review-note"
	ReviewTag        Action = "review-tag"
	ReviewWeak       Action = "review-weak"
	ReviewDecisive   Action = "review-decisive"
	ReviewUnmark     Action = "review-unmark"
	ReviewTranscript Action = "review-transcript"
	ReviewReport     Action = "review-report"
	ReviewRescue     Action = "review-rescue"
	ReviewSort       Action = "review-sort"
	ReviewRuns       Action = "review-runs"
	ReviewImport     Action = "review-import"
	ReviewNext       Action = "review-next"
	ReviewPrevious   Action = "review-previous"
	ReviewSearch     Action = "review-search"
	ReviewNextMatch  Action = "review-next-match"
	ReviewPriorMatch Action = "review-previous-match"
	ReviewOneAgent   Action = "review-one-agent"
	ReviewUnfoldAll  Action = "review-unfold-all"
)

func reviewScopes() []Scope {
	return []Scope{Review(), ReviewedRuns(), ReviewedRun(), ReviewedBoundary(), Transcript()}
}

func marking(note Binding) []Binding {
	return []Binding{
		note,
		bind(ReviewTag, "t", "tag", "Tag failure modes"),
		bind(ReviewWeak, "w", "weak", "Name the packet section that was weak"),
		bind(ReviewDecisive, "d", "decisive", "Mark as the decisive handoff, or unmark"),
		bind(ReviewTranscript, "v", "transcript", "Show the transcript"),
		bind(ReviewReport, "P", "report", "Read, copy or save the post-mortem"),
	}
}

// runNote also takes n, since a new packet is far from the mind of somebody reviewing a run.
func runNote() Binding { return shadow(ReviewNote, "m n", "note", "Add a note") }

func answering() []Binding {
	return []Binding{
		bind(ReviewCorrect, "C", "correct", "Correct the selected answer"),
		bind(ReviewUnmark, "u delete", "remove", "Remove the selected note, tag or correction"),
	}
}

// Review is the scope of the selected handoff's audit.
func Review() Scope {
	return Scope{Name: "Trace review: a handoff", Bindings: slices.Concat([]Binding{
		bind(ReviewOpen, "enter", "event", "Go to the cited event"),
		bind(ReviewRuns, "l", "runs", "List the imported runs"),
		bind(ReviewConfirm, "c", "confirm", "Confirm all seven answers"),
	}, answering(), marking(bind(ReviewNote, "m", "note", "Add a note")), []Binding{bind(ReviewImport, "i", "", "Import an agent's log")})}
}

// ReviewedRuns is the scope of the list of runs.
func ReviewedRuns() Scope {
	return Scope{Name: "Trace review: runs", Bindings: []Binding{
		bind(ReviewOpen, "enter", "open", "Open the run"),
		bind(ReviewImport, "i", "import", "Import an agent's log"),
	}}
}

// ReviewedRun is the scope of one run's boundaries.
func ReviewedRun() Scope {
	return Scope{Name: "Trace review: a run", Bindings: slices.Concat([]Binding{
		bind(ReviewOpen, "enter", "open", "Open the selected row, or unfold the look-ups"),
		bind(ReviewConfirm, "c", "confirm", "Confirm the selected row and go to the next"),
		bind(ReviewSort, "s", "sort", "Sort by outcome, concern or time"),
		bind(ReviewRescue, "S", "rescue", "Draft a packet that continues the run, or repairs the selected brief"),
		bind(ReviewSearch, "/", "", "Search the transcript"),
	}, marking(runNote()), []Binding{bind(ReviewRuns, "l", "", "List the imported runs")})}
}

// ReviewedBoundary is the scope of one boundary's seven questions.
func ReviewedBoundary() Scope {
	return Scope{Name: "Trace review: a boundary", Bindings: slices.Concat([]Binding{
		bind(ReviewOpen, "enter", "step", "Go to the cited step"),
		bind(ReviewConfirm, "c", "confirm", "Confirm all seven answers and go to the next boundary"),
	}, answering(), marking(runNote()), []Binding{
		bind(ReviewRescue, "S", "rescue", "Draft a repaired packet from the brief"),
		bind(ReviewNext, "] right", "", "Go to the next boundary"),
		bind(ReviewPrevious, "[ left", "", "Go to the previous boundary"),
		bind(ReviewSearch, "/", "", "Search the transcript"),
		bind(ReviewRuns, "l", "", "List the imported runs"),
	})}
}

// Transcript is the scope of a run's steps, or a handoff's events.
func Transcript() Scope {
	return Scope{Name: "Trace review: the transcript", Bindings: []Binding{
		bind(ReviewOpen, "enter space", "fold", "Unfold or fold the step"),
		bind(ReviewNext, "] right", "next cited", "Go to the next cited step"),
		bind(ReviewPrevious, "[ left", "", "Go to the previous cited step"),
		bind(ReviewSearch, "/", "search", "Search, tool output included; #12 goes to step 12"),
		shadow(ReviewNextMatch, "n", "next match", "Go to the next match"),
		bind(ReviewPriorMatch, "N", "", "Go to the previous match"),
		bind(ReviewOneAgent, "f", "one agent", "Show only this step's agent, or everybody again"),
		bind(ReviewUnfoldAll, "z", "unfold all", "Unfold or fold every step"),
	}}
}
