package setup

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type tree map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) write(t *testing.T, root string) string {
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	return root
}

func readTree(t *testing.T, root string) tree {
	files := tree{}
	check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(root, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func apply(t *testing.T, root string, agent Agent, remove bool) Plan {
	t.Helper()
	plan, err := NewPlan(Options{Agent: agent, Root: root, Private: filepath.Join(root, ".baton"), Remove: remove})
	check(t, err)
	check(t, plan.Apply())
	return plan
}

func TestSetupIsRepeatableAndRemovalGivesBackTheOriginal(t *testing.T) {
	samples := map[string][]string{
		".json": {
			"", " \n", "{}", "{ }\r\n", `{"z":1,"a":[1.0,"\u00e9"]}`, "{\n  \"hooks\": {},\n  \"mcpServers\": {\n  }\n}\n", `{"hooks": {"Stop": []}, "é": 1}`,
			"\uFEFF{\r\n\t\"mcpServers\": {\r\n\t\t\"db\": {\"command\": \"db\"}\r\n\t}\r\n}", `{"mcpServers":{"a":{}},"mcpServers":{"b":{}}}`,
			"\n {\n    \"hooks\" : { \"Stop\" : [ {\"hooks\": [{\"type\": \"command\", \"command\": \"say done\"}]} ] }\n}\n\n",
		},
		".toml": {"", "# mine", "model = 'x' # why\r\n\r\n[mcp_servers.db]\r\ncommand = \"db\"\r\n", "\uFEFFmodel = 'x'\n\n\n"},
		".md":   {"", "\n", "# Rules", "# Rules\r\n\r\nBe brief.\r\n", "\uFEFF", "caf\xe9\n\n", "a\r\nb\n"},
	}
	for _, agent := range Agents() {
		for i := -1; i < len(samples[".json"]); i++ {
			original := tree{}
			for _, p := range agent.parts(t.TempDir()) {
				if texts := samples[filepath.Ext(p.path)]; i >= 0 {
					original[p.path] = texts[i%len(texts)]
				}
			}
			root := original.write(t, t.TempDir())
			apply(t, root, agent, false)
			if w := Examine(root, agent); w.Err != nil || len(w.Missing) > 0 || apply(t, root, agent, false).Changed() {
				t.Errorf("%s, sample %d: %+v in %q", agent, i, w, readTree(t, root))
			}
			apply(t, root, agent, true)
			if got := readTree(t, root); !maps.Equal(got, original) || apply(t, root, agent, true).Changed() {
				t.Errorf("%s: got back\n%q\nwant\n%q", agent, got, original)
			}
			if left, _ := os.ReadDir(root); i < 0 && len(left) > 0 {
				t.Errorf("%s left %v", agent, left)
			}
		}
	}
}

func TestAnEntryTakesTheLayoutOfItsFile(t *testing.T) {
	got := jsonServer{}.add("{\r\n\t\"z\": 1\r\n}")
	want := "{\n\t\"z\": 1,\n\t\"mcpServers\": {\n\t\t\"baton\": {\n\t\t\t\"command\": \"baton\",\n\t\t\t\"args\": [\n\t\t\t\t\"mcp\"\n\t\t\t]\n\t\t}\n\t}\n}"
	if got != strings.ReplaceAll(want, "\n", "\r\n") {
		t.Errorf("got %q", got)
	}
}

func TestRemovalKeepsWhatWasWrittenSince(t *testing.T) {
	for _, c := range []struct {
		entry
		text, want string
	}{
		{jsonServer{}, `{"mcpServers": {"baton": {"args": ["mcp"], "command": "baton"}, "db": {}}}`, `{"mcpServers": {"db": {}}}`},
		{jsonServer{}, `{"mcpServers": {"baton": {"command": "/opt/baton"}}}`, `{"mcpServers": {"baton": {"command": "/opt/baton"}}}`},
		{claudeHooks(), `{"hooks": {"Stop": [{"hooks": [{"command": "baton hook"}, {"command": "x"}]}]}}`, `{"hooks": {"Stop": [{"hooks": [{"command": "x"}]}]}}`},
		{tomlServer{}, "a = 1\n\n" + serverTOML + "\n\n[b]\n", "a = 1\n\n[b]\n"},
		{tomlServer{}, serverTOML + "\ncwd = 'x'\n", serverTOML + "\ncwd = 'x'\n"},
		{instructionBlock{}, instructionBlock{}.add("Before\n") + "\nAfter\n", "Before\n\nAfter\n"},
	} {
		if got := c.remove(c.text); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAFileThatCannotBeParsedIsRefused(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{".codex/hooks.json", "{\n// mine\n}", "line 2 is not valid JSON"},
		{".codex/hooks.json", `{"a": 1,}`, "trailing commas"},
		{".codex/hooks.json", "[]", "not a JSON object"},
		{".codex/hooks.json", `{"hooks": {"Stop": {}}}`, "hooks.Stop, on line 1, is not a list"},
		{".codex/config.toml", "a = 1\n[b", "line 2 is not valid TOML"},
		{".codex/config.toml", "mcp_servers = {db = {command = 'db'}}", "inline table"},
		{"AGENTS.md", blockBegin, "once each"},
		{"AGENTS.md", "\xff\xfe#\x00", "save it as UTF-8"},
	} {
		_, err := NewPlan(Options{Agent: Codex, Root: tree{c.path: c.text}.write(t, t.TempDir()), Private: t.TempDir()})
		if err == nil || !strings.Contains(err.Error(), c.path) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v", c.text, err)
		}
	}
}

func TestLinksModesAndSharedInstructionsSurvive(t *testing.T) {
	root := tree{"AGENTS.md": "# Rules\n"}.write(t, t.TempDir())
	check(t, os.Symlink("AGENTS.md", filepath.Join(root, "CLAUDE.md")))
	apply(t, root, Claude, false)
	apply(t, root, Cursor, false)
	apply(t, root, Cursor, true)
	if text := readTree(t, root)["AGENTS.md"]; strings.Count(text, blockBegin) != 1 {
		t.Errorf("Claude Code still reads %q", text)
	}
	apply(t, root, Claude, true)
	_, err := os.Readlink(filepath.Join(root, "CLAUDE.md"))
	check(t, err)
	info, err := os.Stat(filepath.Join(root, "AGENTS.md"))
	check(t, err)
	if text := readTree(t, root)["AGENTS.md"]; text != "# Rules\n" || info.Mode().Perm() != 0o600 {
		t.Errorf("got %q with mode %v", text, info.Mode())
	}
}

func FuzzJSONEdits(f *testing.F) {
	f.Add(`{"a": [1, {"b": null}], "hooks": {"Stop": [{"hooks": []}]}, "mcpServers": {}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range []entry{jsonServer{}, claudeHooks()} {
			if e.check(text) != nil {
				continue
			}
			if added := e.add(text); e.check(added) != nil || !e.in(added) || e.add(added) != added || e.check(e.remove(added)) != nil {
				t.Errorf("%q became %q", text, added)
			}
		}
	})
}
