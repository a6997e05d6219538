package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// a2aTask finds an A2A task, of protocol 0.3 or 1.0: bare, or inside a JSON-RPC reply.
func a2aTask(v *value) *value {
	for _, task := range []*value{v, v.get("result"), v.get("task"), v.get("result", "task")} {
		if task.has("id") && task.get("status", "state").shape == str {
			return task
		}
	}
	return nil
}

// a2a reads a task. Its first message is the brief, and its status and later messages say how the work stands.
func (r *reader) a2a(task *value) {
	history := task.get("history").members
	if len(history) > 0 {
		if r.a2aPacket(history[0]) && len(history) == 1 && !task.has("artifacts") && !task.get("status").has("message") {
			return
		}
		history = history[1:]
	}
	for f, id := range map[model.Field]*value{model.FieldTask: task.get("id"), model.FieldContext: task.get("contextId")} {
		if !r.Packet.Has(f) {
			r.value(f, id.key, id.text, id.line)
		}
	}
	status := task.get("status")
	state := strings.NewReplacer("task_state_", "", "_", " ", "-", " ").Replace(strings.ToLower(status.get("state").text))
	said := partsText(status.get("message"))
	if state == "input required" && said != "" {
		r.item(model.FieldOpenQuestions, said, status.line)
		said = ""
	}
	r.value(model.FieldCurrentState, "", plain.Join("\n", "Task state: "+plain.Join(" at ", state, status.get("timestamp").text), said), status.line)
	r.found("status", model.FieldCurrentState, status.line)
	for _, a := range task.get("artifacts").members {
		artifact := model.Artifact{Name: a.get("name").text, Version: a.get("artifactId").text, Note: plain.Join("\n", a.get("description").text, partsText(a))}
		if artifact.Name == "" {
			artifact.Name, artifact.Version = artifact.Version, ""
		}
		r.item(model.FieldArtifacts, literal(artifact), a.line)
	}
	var talk []string
	for _, message := range history {
		talk = append(talk, bullet(strings.TrimPrefix(strings.ToLower(message.get("role").text), "role_")+": "+partsText(message)))
	}
	if talk != nil {
		r.note("history", strings.Join(talk, "\n"), history[0].line)
	}
	for _, m := range task.members {
		if !slices.Contains([]string{"id", "contextId", "kind", "status", "artifacts", "history"}, m.key) {
			r.note(m.key, m.prose(), m.line)
		}
	}
}

// a2aPacket reads the brief, and reports whether it was a packet as Baton exports one.
func (r *reader) a2aPacket(message *value) bool {
	for _, part := range message.get("parts").members {
		if packet := part.get("data", "packet"); packet.shape == object {
			r.object(packet)
			return true
		}
	}
	text := partsText(message)
	if brief := fragment(text, message.line); r.fieldsIn(r.titled(brief).root) > 0 {
		r.file(brief)
	} else {
		r.value(model.FieldGoal, "", text, message.line)
		r.found("history", model.FieldGoal, message.line)
	}
	return false
}

// partsText gives the parts of a message or artifact as text. A file is given by its name and address.
func partsText(v *value) string {
	var texts []string
	for _, part := range v.get("parts").members {
		texts = append(texts, part.get("text").text, part.get("data").prose(),
			plain.Join(" ", part.get("filename").text, part.get("url").text, part.get("file", "name").text, part.get("file", "uri").text))
	}
	return plain.Join("\n", texts...)
}
