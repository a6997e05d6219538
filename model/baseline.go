package model

import "time"

// Baseline is a checkout as its receiver found it on accepting.
type Baseline struct {
	Worktree string `json:"worktree"`
	Host     string `json:"host"`
	// OutsideGit marks a plain folder, of which nothing more is recorded.
	OutsideGit bool `json:"outside_git,omitempty"`
	// Commit is empty before the repository's first commit.
	Commit string `json:"commit,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Mark identifies the newest entry of the worktree's reflog.
	Mark  string      `json:"mark,omitempty"`
	Dirty []DirtyFile `json:"dirty,omitempty"`
}

// Baseline is the checkout as the holder found it, or nil if there is no holder or they have none.
func (h Handoff) Baseline() *Baseline {
	if h.Acceptance == nil {
		return nil
	}
	return h.Acceptance.Baseline
}

// DirtyFile is a file with uncommitted changes. A version is empty where the file is absent.
type DirtyFile struct {
	Path   string `json:"path"`
	OnDisk string `json:"on_disk,omitempty"`
	Staged string `json:"staged,omitempty"`
}

// FileAction is what was done to a file.
type FileAction string

// What can be done to a file.
const (
	FileAdded    FileAction = "added"
	FileModified FileAction = "modified"
	FileDeleted  FileAction = "deleted"
	FileRenamed  FileAction = "renamed"
)

// FileStage is the least settled place that holds a change.
type FileStage string

// The places that can hold a change.
const (
	Committed FileStage = "committed"
	Staged    FileStage = "staged"
	Unstaged  FileStage = "unstaged"
	Untracked FileStage = "untracked"
)

// FileChange is one file that differs from the baseline.
type FileChange struct {
	Path string `json:"path"`
	// From is a renamed file's earlier path.
	From   string     `json:"from,omitempty"`
	Action FileAction `json:"action"`
	Stage  FileStage  `json:"stage"`
	// WasDirty says that the file already had uncommitted changes at acceptance.
	WasDirty bool `json:"was_dirty,omitempty"`
}

// TreeChanges is everything that has changed in a checkout since its baseline.
type TreeChanges struct {
	// Files are the receiver's changes, by path.
	Files []FileChange
	// Upstream lists the files that only other people's commits changed.
	Upstream []string
}

// TreeState identifies the content of a checkout. Committing does not change Digest.
type TreeState struct {
	Commit string `json:"commit,omitempty"`
	// Digest is empty for a folder outside git that is too large to follow.
	Digest string `json:"digest,omitempty"`
	// Tracked leaves out untracked files, which a test run may well create.
	Tracked string `json:"-"`
}

// Commit is one line of a repository's history.
type Commit struct {
	ID      string    `json:"id"`
	Author  string    `json:"author"`
	At      time.Time `json:"at"`
	Subject string    `json:"subject"`
}

// Movement is how a repository has moved since some commit.
type Movement struct {
	Since  string `json:"since,omitempty"`
	Head   string `json:"head,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Lost says that the repository no longer has the commit Since.
	Lost bool `json:"lost,omitempty"`
	// Ahead counts new commits; Dropped counts those that a rebase, reset or switch left behind.
	Ahead   int `json:"ahead"`
	Dropped int `json:"dropped"`
	// Commits holds the newest of the new commits.
	Commits     []Commit `json:"commits,omitempty"`
	Files       []string `json:"files,omitempty"`
	Uncommitted []string `json:"uncommitted,omitempty"`
}

// Execution is what Baton saw of one run of a command.
type Execution struct {
	// Exit is the exit status, or 128 plus the signal that ended the command.
	Exit     int           `json:"exit"`
	TimedOut bool          `json:"timed_out,omitempty"`
	Duration time.Duration `json:"duration_ns"`
	// Output is the end of standard output and standard error together.
	Output string `json:"output,omitempty"`
}
