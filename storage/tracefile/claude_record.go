package tracefile

import (
	"slices"

	"github.com/tidwall/gjson"
)

// claudeRecord is the part of a Claude Code record that every line is read
// into. Sessions run to hundreds of megabytes, so rarer fields are looked up in raw.
type claudeRecord struct {
	Type, Timestamp             string
	UUID, ParentUUID            string
	SessionID, AgentID          string
	Dir, Branch, PermissionMode string
	// ParentCall marks a child's record in the output of --output-format stream-json.
	ParentCall                         string
	Sidechain, Meta, Summary, APIError bool
	Message                            claudeMessage
	// These are JSON: a tool's structured result, and what a progress record, an attachment or a queue operation carries.
	Result, Data, Attachment, Content string

	raw string
}

type claudeMessage struct {
	Model, StopReason string
	Content           claudeContent
}

// claudeContent is a message's blocks. A bare string is one block of text.
type claudeContent []claudeBlock

type claudeBlock struct {
	Type, Text       string
	ID, Name, CallID string
	Input, Content   string // JSON
	IsError          bool
}

func (r *claudeRecord) get(path string) gjson.Result { return gjson.Get(r.raw, path) }

// read fills the record from a line, reusing its memory, and reports whether the line is sound.
func (r *claudeRecord) read(line string) bool {
	*r = claudeRecord{raw: line, Message: claudeMessage{Content: r.Message.Content[:0]}}
	s := skimmer{text: line}
	s.members(func(key string) {
		switch key {
		case "type":
			r.Type = s.string()
		case "timestamp":
			r.Timestamp = s.string()
		case "uuid":
			r.UUID = s.string()
		case "parentUuid":
			r.ParentUUID = s.string()
		case "sessionId", "session_id":
			r.SessionID = s.string()
		case "agentId":
			r.AgentID = s.string()
		case "cwd":
			r.Dir = s.string()
		case "gitBranch":
			r.Branch = s.string()
		case "permissionMode":
			r.PermissionMode = s.string()
		case "parent_tool_use_id":
			r.ParentCall = s.string()
		case "isSidechain":
			r.Sidechain = s.isTrue()
		case "isMeta":
			r.Meta = s.isTrue()
		case "isCompactSummary":
			r.Summary = s.isTrue()
		case "isApiErrorMessage":
			r.APIError = s.isTrue()
		case "message":
			r.Message.read(&s)
		case "toolUseResult", "tool_use_result":
			r.Result = s.raw()
		case "content":
			r.Content = s.raw()
		case "attachment":
			r.Attachment = s.raw()
		case "data":
			r.Data = s.raw()
		default:
			s.raw()
		}
	})
	return s.finished()
}

func (m *claudeMessage) read(s *skimmer) {
	s.members(func(key string) {
		switch {
		case key == "model":
			m.Model = s.string()
		case key == "stop_reason":
			m.StopReason = s.string()
		case key == "content" && s.next() == '"':
			m.Content = append(m.Content, claudeBlock{Type: "text", Text: s.string()})
		case key == "content":
			s.items(func() { m.Content = append(m.Content, readClaudeBlock(s)) })
		default:
			s.raw()
		}
	})
}

func readClaudeBlock(s *skimmer) (block claudeBlock) {
	s.members(func(key string) {
		switch key {
		case "type":
			block.Type = s.string()
		case "text", "thinking":
			block.Text = s.string()
		case "id":
			block.ID = s.string()
		case "name":
			block.Name = s.string()
		case "tool_use_id":
			block.CallID = s.string()
		case "input":
			block.Input = s.raw()
		case "content":
			block.Content = s.raw()
		case "is_error":
			block.IsError = s.isTrue()
		default:
			s.raw()
		}
	})
	return block
}

// readClaudeProgress gives the child and the copied record in a progress record's data.
func readClaudeProgress(data string) (agentID string, copied *claudeRecord) {
	var kind, message string
	s := skimmer{text: data}
	s.members(func(key string) {
		switch key {
		case "type":
			kind = s.string()
		case "agentId":
			agentID = s.string()
		case "message":
			message = s.raw()
		default:
			s.raw()
		}
	})
	if kind != "agent_progress" {
		return "", nil
	}
	copied = &claudeRecord{}
	if !copied.read(message) {
		*copied = claudeRecord{}
	}
	return agentID, copied
}

// claudeText gives the text of a tool's result, which is nearly always a string or blocks of text.
func claudeText(content string) string {
	s := skimmer{text: content}
	if s.next() == '"' {
		return s.string()
	}
	var blocks claudeContent
	s.items(func() { blocks = append(blocks, readClaudeBlock(&s)) })
	if len(blocks) == 0 || slices.ContainsFunc(blocks, func(block claudeBlock) bool { return block.Type != "text" }) {
		return outputText(gjson.Parse(content))
	}
	return blocks.text()
}

// claudeOutcome is a delegation's structured result.
type claudeOutcome struct {
	AgentID, Status string
	Report, Calls   string // JSON
}

func readClaudeOutcome(result string) (outcome claudeOutcome) {
	s := skimmer{text: result}
	s.members(func(key string) {
		switch key {
		case "agentId":
			outcome.AgentID = s.string()
		case "status":
			outcome.Status = s.string()
		case "content":
			outcome.Report = s.raw()
		case "totalToolUseCount":
			outcome.Calls = s.raw()
		default:
			s.raw()
		}
	})
	return outcome
}

// text joins the blocks of text.
func (c claudeContent) text() string {
	var text string
	for _, block := range c {
		if block.Type == "text" && text != "" {
			text += "\n" + block.Text
		} else if block.Type == "text" {
			text = block.Text
		}
	}
	return text
}
