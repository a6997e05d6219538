package setup

import (
	"errors"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"
)

const (
	serverName = "baton"
	serverJSON = `{"command":"baton","args":["mcp"]}`
	serverTOML = "[mcp_servers.baton]\ncommand = \"baton\"\nargs = [\"mcp\"]"
)

// jsonServer is the MCP entry of Claude Code, Gemini CLI and Cursor.
type jsonServer struct{}

func (jsonServer) check(text string) error {
	if err := checkJSON(text); err != nil {
		return err
	}
	if servers := rootOf(text).member("mcpServers"); servers != nil && !servers.IsObject() {
		return invalid("mcpServers, on line %d, is not an object", lineAt(text, servers.start))
	}
	return nil
}

func (jsonServer) find(text string) *node {
	return rootOf(text).member("mcpServers").member(serverName)
}

func (s jsonServer) in(text string) bool { return s.find(text) != nil }

func (s jsonServer) add(text string) string {
	if s.in(text) {
		return text
	}
	return put(text, serverJSON, "mcpServers", serverName)
}

func (s jsonServer) remove(text string) string {
	if server := s.find(text); server != nil && reflect.DeepEqual(server.Value(), gjson.Parse(serverJSON).Value()) {
		return cut(text, server)
	}
	return text
}

// tomlServer is Codex's MCP entry. TOML lets a table stand last, so the rest of the file is not rewritten.
type tomlServer struct{}

func (tomlServer) find(text string) (server map[string]any, err error) {
	var config struct {
		Servers map[string]map[string]any `toml:"mcp_servers"`
	}
	err = toml.Unmarshal([]byte(text), &config)
	return config.Servers[serverName], err
}

func (s tomlServer) check(text string) error {
	_, err := s.find(text)
	if broken, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := broken.Position()
		return invalid("line %d is not valid TOML for Codex (%w)", line, err)
	} else if err != nil {
		return invalid("it is not valid TOML (%w)", err)
	}
	if _, err := s.find(s.add(text)); err != nil {
		return invalid("mcp_servers is an inline table, which cannot be added to; give each server a [mcp_servers.NAME] table")
	}
	return nil
}

func (s tomlServer) in(text string) bool {
	server, _ := s.find(text)
	return server != nil
}

func (s tomlServer) add(text string) string {
	if s.in(text) {
		return text
	}
	return appendBlock(text, serverTOML)
}

func (s tomlServer) remove(text string) string {
	server, _ := s.find(text)
	own, _ := s.find(serverTOML)
	block := inLinesOf(text, serverTOML)
	start := strings.LastIndex(text, block)
	if start < 0 || !reflect.DeepEqual(server, own) {
		return text
	}
	return cutBlock(text, start, start+len(block))
}
