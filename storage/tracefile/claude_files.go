package tracefile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

func (r *claudeReader) readChild(thread *claudeThread, name string) {
	if name == "" || r.log.visited[name] || r.depth == maxNesting {
		return
	}
	if name, found := r.log.locate(name); found {
		thread.hasLog = true
		r.depth++
		r.readFile(name, func(*claudeRecord) *claudeThread { return thread })
		r.depth--
	}
}

// childFile names a subagent's file: under the session's folder or, in older versions, beside it.
func (r *claudeReader) childFile(agentID string) string {
	name := "agent-" + agentID + ".jsonl"
	if _, found := slices.BinarySearch(r.beside(), name); !found {
		name = ""
	}
	return cmp.Or(r.sessionFiles()[agentID], name)
}

func (r *claudeReader) sessionFiles() map[string]string {
	if r.childFiles != nil {
		return r.childFiles
	}
	r.childFiles = map[string]string{}
	stem := strings.TrimSuffix(r.log.name, filepath.Ext(r.log.name))
	for _, session := range slices.Compact(append([]string{".", stem}, r.sessions...)) {
		dir := filepath.Join(session, "subagents")
		r.log.locate(dir) // warns if it leads outside
		for _, name := range r.log.files(dir) {
			if id, ok := claudeAgentID(name); ok {
				r.childFiles[id] = name
			}
		}
	}
	return r.childFiles
}

func claudeAgentID(name string) (string, bool) {
	id, isAgent := strings.CutPrefix(filepath.Base(name), "agent-")
	id, isLog := strings.CutSuffix(id, ".jsonl")
	return id, isAgent && isLog
}

// adoptOrphans reads the subagent files that no result names: those of children
// that never came back, and of those started by a workflow or a skill.
func (r *claudeReader) adoptOrphans() {
	for _, name := range r.orphanFiles() {
		if r.log.visited[name] {
			continue
		}
		id, _ := claudeAgentID(name)
		opening := r.log.first(name)
		if !r.inSession(opening.Get("sessionId").Str) {
			continue
		}
		meta := r.log.first(strings.TrimSuffix(name, ".jsonl") + ".meta.json")
		prompt := words(opening.Get("message.content"))
		if d := cmp.Or(r.byCall[meta.Get("toolUseId").Str], r.awaiting(prompt)); d != nil && d.agentID == "" {
			r.link(d, id)
		} else if strings.HasPrefix(id, "acompact") || prompt == warmupPrompt {
			r.log.session.consumed[r.log.path(name)] = true
		} else if filepath.Dir(name) != "." {
			r.readChild(r.thread(id, cmp.Or(meta.Get("agentType").Str, "subagent")), name)
		}
	}
}

func (r *claudeReader) orphanFiles() []string {
	var names []string
	for _, name := range r.sessionFiles() {
		names = append(names, name)
	}
	if len(names) == 0 && slices.ContainsFunc(r.delegations, func(d *claudeDelegation) bool { return !d.identified() }) {
		names = r.beside()
	}
	slices.Sort(names)
	return names
}
