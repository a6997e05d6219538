package tracefile

import (
	"bytes"

	fastjson "github.com/goccy/go-json"
	"github.com/tidwall/gjson"
)

// claudeRecord is the part of a Claude Code record that every line is decoded
// into. Sessions run to hundreds of megabytes, so rarer fields are looked up in raw.
type claudeRecord struct {
	Type           string `json:"type"`
	UUID           string `json:"uuid"`
	ParentUUID     string `json:"parentUuid"`
	SessionID      string `json:"sessionId"`
	AgentID        string `json:"agentId"`
	Timestamp      string `json:"timestamp"`
	Dir            string `json:"cwd"`
	Branch         string `json:"gitBranch"`
	PermissionMode string `json:"permissionMode"`
	Sidechain      bool   `json:"isSidechain"`
	Meta           bool   `json:"isMeta"`
	Summary        bool   `json:"isCompactSummary"`
	APIError       bool   `json:"isApiErrorMessage"`
	// ParentCall marks a child's record in the output of --output-format stream-json.
	ParentCall string `json:"parent_tool_use_id"`
	Message    struct {
		Model      string        `json:"model"`
		StopReason string        `json:"stop_reason"`
		Content    claudeContent `json:"content"`
	} `json:"message"`

	raw []byte
}

func (r *claudeRecord) get(path string) gjson.Result { return gjson.GetBytes(r.raw, path) }

func decodeClaude(raw []byte) (*claudeRecord, bool) {
	record := &claudeRecord{raw: raw}
	return record, fastjson.Unmarshal(raw, record) == nil
}

type claudeBlock struct {
	Type     string              `json:"type"`
	Text     string              `json:"text"`
	Thinking string              `json:"thinking"`
	ID       string              `json:"id"`
	Name     string              `json:"name"`
	Input    fastjson.RawMessage `json:"input"`
	CallID   string              `json:"tool_use_id"`
	Content  fastjson.RawMessage `json:"content"`
	IsError  bool                `json:"is_error"`
}

// claudeContent is a message's blocks. A bare string is one block of text.
type claudeContent []claudeBlock

func (c *claudeContent) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		*c = claudeContent{{Type: "text"}}
		return fastjson.Unmarshal(data, &(*c)[0].Text)
	}
	return fastjson.Unmarshal(data, (*[]claudeBlock)(c))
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

// isClaudeBookkeeping knows the record types that say nothing about the work.
func isClaudeBookkeeping(recordType string) bool {
	switch recordType {
	case "file-history-snapshot", "file-history-delta", "last-prompt", "mode", "tag", "agent-name", "agent-color",
		"agent-setting", "pr-link", "worktree-state", "attribution-snapshot", "content-replacement", "task-summary",
		"speculation-accept", "bridge-session", "marble-origami-commit", "marble-origami-snapshot", "fork-context-ref",
		"saved_hook_context", "stream_event", "rate_limit_event", "tool_progress", "tool_use_summary":
		return true
	}
	return false
}
