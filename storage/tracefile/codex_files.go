package tracefile

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"baton/model/trace"
)

// widenToSessions lets a rollout in sessions/YYYY/MM/DD reach the children of other days.
func widenToSessions(l *log) {
	day := l.folder.Name()
	sessions := filepath.Dir(filepath.Dir(filepath.Dir(day)))
	if date, err := filepath.Rel(sessions, day); err == nil {
		if _, err := time.Parse("2006/01/02", filepath.ToSlash(date)); err == nil {
			l.widen(sessions)
		}
	}
}

// readChildren reads each child's rollout, and then those of the children it spawned.
func (r *codexReader) readChildren(root *codexThread) {
	if len(r.spawns) == 0 {
		return
	}
	files := r.rollouts()
	read := map[string]bool{root.id: true}
	for i := 0; i < len(r.spawns); i++ { // reading a child may add to the list
		s := r.spawns[i]
		s.StepsRecorded = false
		if s.threadID != "" && read[s.threadID] {
			r.log.warn(trace.WarnCycle, s.threadID)
			continue
		}
		read[s.threadID] = true
		name, found := r.log.locate(files.of(s))
		if !found || r.log.visited[name] {
			r.log.warn(trace.WarnMissingChild, cmp.Or(s.threadID, s.path))
			continue
		}
		child := &codexThread{agent: s.Receiver, spawn: s}
		before := r.last()
		r.readThread(child, name)
		s.StepsRecorded = true
		// The parent need not have asked after a child for it to have finished.
		last := r.run.Step(r.last())
		if s.Outcome == trace.NeverReturned && !child.inTurn && last.ID > before && last.Kind == trace.StepMessage {
			s.Outcome = trace.Returned
		}
	}
}

// codexRollouts finds a thread's file by its name or, if it was renamed, by its first record.
type codexRollouts struct {
	log     *log
	names   []string
	byName  map[string]string
	byFirst map[string]string // by thread id, and by parent id and path
}

func (r *codexReader) rollouts() *codexRollouts {
	files := &codexRollouts{log: r.log, byName: map[string]string{}}
	files.names = r.log.glob("*.json*")
	if filepath.Dir(r.log.name) != "." {
		files.names = r.log.glob("*/*/*/*.jsonl")
	}
	const uuidLength = 36
	for _, name := range files.names {
		stem := strings.TrimSuffix(name, ".jsonl")
		files.byName[stem[max(len(stem)-uuidLength, 0):]] = name
	}
	return files
}

func (f *codexRollouts) of(s *codexSpawn) string {
	if name := f.byName[s.threadID]; name != "" {
		return name
	}
	if f.byFirst == nil {
		f.byFirst = map[string]string{}
		for _, name := range f.names {
			if filepath.Dir(name) == filepath.Dir(f.log.name) {
				meta := f.log.first(name).Get("payload")
				origin := meta.Get("source.subagent.thread_spawn")
				f.byFirst[strings.Clone(meta.Get("id").Str)] = name
				f.byFirst[origin.Get("parent_thread_id").Str+" "+origin.Get("agent_path").Str] = name
			}
		}
	}
	return cmp.Or(f.byFirst[cmp.Or(s.threadID, s.parent.id+" "+s.path)], ".")
}
