// Package activity works out what a run's tool calls did: which files they read
// and wrote, and which checks they ran with what result.
package activity

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/shell"
	"baton/model/trace"
)

// Touch is one read or write of a file, named from the run's working directory.
type Touch struct {
	Step  trace.StepID
	Agent trace.AgentID
	Path  string
	// Scratch is set for a file that is no part of the work: a temporary one, or an agent's own plan or memory.
	Scratch  bool
	document bool
}

// Matters reports whether a write could change what a check says.
func (t Touch) Matters() bool { return !t.Scratch && !t.document }

// Log is what some steps did. Every list is in step order.
type Log struct {
	Calls  []*trace.Step
	Reads  []Touch
	Writes []Touch
	Checks []Check
	// Commands are the simple commands of the shell calls that ran.
	Commands []Command
	// Opaque are the calls whose effects the log does not show.
	Opaque []trace.StepID
	// Scripts are the opaque calls that could have run a check under another name.
	Scripts []trace.StepID
}

// Command is one program with its arguments, without wrappers such as env or npx.
type Command struct {
	Step trace.StepID
	Text string
}

// Index holds what every step of a run did.
type Index struct {
	// All is the whole run's log.
	All Log

	run    *trace.Run
	ends   []offsets // where each step's entries end in All
	writes map[string][]Touch
	// files and scripts remember what a name or a shell line, as logged, stands for.
	files   map[string]Touch
	scripts map[string]*script
}

type offsets struct{ calls, reads, writes, checks, commands, opaque, scripts int }

// NewIndex reads each tool call of the run once.
func NewIndex(run *trace.Run) *Index {
	x := &Index{
		run: run, ends: make([]offsets, len(run.Steps)+1),
		writes: map[string][]Touch{}, files: map[string]Touch{}, scripts: map[string]*script{},
	}
	for i := range run.Steps {
		if step := &run.Steps[i]; step.Call != nil {
			x.addCall(step)
		}
		all := &x.All
		x.ends[i+1] = offsets{
			len(all.Calls), len(all.Reads), len(all.Writes), len(all.Checks), len(all.Commands), len(all.Opaque), len(all.Scripts),
		}
	}
	x.files, x.scripts = nil, nil
	for _, write := range x.All.Writes {
		x.writes[write.Path] = append(x.writes[write.Path], write)
	}
	return x
}

func (x *Index) addCall(step *trace.Step) {
	all, call := &x.All, step.Call
	all.Calls = append(all.Calls, step)
	if call.Status == trace.CallDenied {
		return
	}
	worked := call.Status != trace.CallFailed
	switch {
	case call.Action == trace.ActionRead && worked:
		all.Reads = x.touch(all.Reads, step, call.Paths)
	case call.Action == trace.ActionWrite && worked:
		all.Writes = x.touch(all.Writes, step, call.Paths)
	case call.Action == trace.ActionOther:
		x.addOtherTool(step)
	}
	if call.Command != "" {
		x.addScript(step, x.script(call.Command))
	}
}

func (x *Index) addOtherTool(step *trace.Step) {
	all, name := &x.All, strings.ToLower(step.Call.Tool)
	switch kind := toolKind(name); {
	case Bookkeeping(step.Call):
	case kind != "":
		all.Checks = append(all.Checks, newCheck(step, kind, step.Call.Tool, shell.ExitOwn))
	default:
		all.Opaque = append(all.Opaque, step.ID)
		if runsCode().MatchString(name) {
			all.Scripts = append(all.Scripts, step.ID)
		}
	}
}

var windowsSeparator = plain.Pattern(`([\w.:])\\([\w.])`)

func (x *Index) script(line string) *script {
	if strings.Contains(x.run.Dir, `\`) { // a shell would take the separators for escapes
		line = windowsSeparator().ReplaceAllString(line, "$1/$2")
	}
	if x.scripts[line] == nil {
		x.scripts[line] = readScript(line)
	}
	return x.scripts[line]
}

func (x *Index) addScript(step *trace.Step, s *script) {
	all, checks := &x.All, len(x.All.Checks)
	all.Reads = x.touch(all.Reads, step, s.reads)
	// A failed line of one command wrote nothing; a longer one may have failed after its write.
	if step.Call.Status != trace.CallFailed || len(s.programs) > 1 {
		all.Writes = x.touch(all.Writes, step, s.writes)
	}
	for _, p := range s.programs {
		all.Commands = append(all.Commands, Command{step.ID, p.text})
		for _, kind := range p.kinds {
			all.Checks = append(all.Checks, newCheck(step, kind, p.text, p.exit))
		}
	}
	if s.opaque {
		all.Opaque = append(all.Opaque, step.ID)
	}
	if !s.scripted || len(all.Checks) > checks {
		return
	}
	if printsTests(step.Call.Output) {
		all.Checks = append(all.Checks, newCheck(step, Tests, step.Call.Command, shell.ExitLost))
		return
	}
	all.Scripts = append(all.Scripts, step.ID)
}

func (x *Index) touch(touches []Touch, step *trace.Step, names []string) []Touch {
	for _, name := range names {
		touch, known := x.files[name]
		if !known {
			touch.Path = x.Relative(name)
			touch.Scratch, touch.document = scratchPath().MatchString(touch.Path), Document(touch.Path)
			x.files[name] = touch
		}
		touch.Step, touch.Agent = step.ID, step.Agent
		touches = append(touches, touch)
	}
	return touches
}

// Relative names a file from the run's working directory, if it lies there.
func (x *Index) Relative(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if x.run.Dir == "" {
		return name
	}
	return strings.TrimPrefix(name, path.Clean(strings.ReplaceAll(x.run.Dir, `\`, "/"))+"/")
}

// Within names files as Relative does, leaving out the working directory itself, which narrows nothing.
func (x *Index) Within(names []string) []string {
	var within []string
	for _, name := range names {
		if name = x.Relative(name); name != "." && !strings.HasPrefix(x.run.Dir+"/", name+"/") {
			within = append(within, name)
		}
	}
	return within
}

// Of gives the log of some steps, which must be in order.
func (x *Index) Of(steps []trace.StepID) Log {
	var log Log
	for _, id := range steps {
		if x.run.Step(id) == nil {
			continue
		}
		part := x.Between(id-1, id+1)
		log.Calls = append(log.Calls, part.Calls...)
		log.Reads = append(log.Reads, part.Reads...)
		log.Writes = append(log.Writes, part.Writes...)
		log.Checks = append(log.Checks, part.Checks...)
		log.Commands = append(log.Commands, part.Commands...)
		log.Opaque = append(log.Opaque, part.Opaque...)
		log.Scripts = append(log.Scripts, part.Scripts...)
	}
	return log
}

// Between gives, without copying, what every agent did strictly between two steps.
func (x *Index) Between(after, before trace.StepID) Log {
	last := len(x.ends) - 1
	first := min(max(int(after), 0), last)
	from, to, all := x.ends[first], x.ends[min(max(int(before)-1, first), last)], &x.All
	return Log{
		Calls: all.Calls[from.calls:to.calls], Reads: all.Reads[from.reads:to.reads], Writes: all.Writes[from.writes:to.writes],
		Checks: all.Checks[from.checks:to.checks], Commands: all.Commands[from.commands:to.commands],
		Opaque: all.Opaque[from.opaque:to.opaque], Scripts: all.Scripts[from.scripts:to.scripts],
	}
}

// WritesTo lists the writes to one file after a step.
func (x *Index) WritesTo(name string, after trace.StepID) []Touch {
	return After(x.writes[name], after)
}

// After keeps the touches later than a step.
func After(touches []Touch, step trace.StepID) []Touch {
	i, _ := slices.BinarySearchFunc(touches, step+1, func(t Touch, id trace.StepID) int { return cmp.Compare(t.Step, id) })
	return touches[i:]
}

// Files keeps the first touch of each file.
func Files(touches []Touch) []Touch {
	seen := map[string]bool{}
	var files []Touch
	for _, touch := range touches {
		if !seen[touch.Path] {
			seen[touch.Path] = true
			files = append(files, touch)
		}
	}
	return files
}

// Bookkeeping reports whether a call only keeps the agent's own house, such as its to-do list.
func Bookkeeping(call *trace.Call) bool {
	return call.Todos != nil || bookkeeping().MatchString(strings.ToLower(call.Tool))
}

// OnlyLooks reports whether a call, had it run, would have changed nothing.
func OnlyLooks(call *trace.Call) bool {
	if call.Command == "" {
		return call.Action == trace.ActionRead || call.Action == trace.ActionSearch
	}
	s := readScript(call.Command)
	return !s.opaque && len(s.writes) == 0
}

// Document reports whether changing a file cannot change what a check says.
func Document(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".mdx", ".rst", ".txt", ".adoc", ".log":
		return !strings.HasPrefix(path.Base(name), "requirements") && path.Base(name) != "CMakeLists.txt"
	}
	return false
}

var (
	runsCode    = plain.Pattern(`exec|run|python|code|terminal|shell|bash|stdin|diagnos|skill`)
	bookkeeping = plain.Pattern(`^(todo|task(create|update|list|get|output)|update_plan|tool_?search|askuser|(enter|exit)planmode|think|mcp__baton__)`)
	scratchPath = plain.Pattern(`^(/private)?/(tmp|dev|var/folders|var/tmp)/|(^|/)\.(claude|codex)/(plans|projects|todos|memories)/|/AppData/Local/Temp/|\.(log|out|tmp)$`)
)
