package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

// brokenRule says why a file may not have an import, or is empty if it may.
func brokenRule(file, imported string) string {
	switch {
	case under(imported, "github.com/charmbracelet") && !under(file, "ui", "themes"):
		return "Charm libraries belong under ui and themes"
	case strings.HasSuffix(file, "_test.go"), under(file, "ui/uitest"):
		return ""
	case under(file, "model") && under(imported, "baton") && !under(imported, "baton/model"):
		return "model imports nothing above it"
	case under(file, "model") && under(imported, "os", "net/http", "database/sql", "syscall"):
		return "model does no I/O"
	case under(file, "ui", "themes") && under(imported, "baton/storage", "baton/cmd"):
		return "the screen reaches the store through desk"
	case under(file, "storage") && under(imported, "baton/ui", "baton/themes", "baton/cmd"):
		return "storage knows no door"
	}
	return ""
}

func TestImportsFollowTheLayout(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || under(file, "testdata") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := brokenRule(file, imported); rule != "" {
				t.Errorf("%s imports %s: %s", file, imported, rule)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTheTopLevelIsFixed(t *testing.T) {
	// baton and dist are what building leaves behind.
	allowed := []string{"cmd", "ui", "model", "storage", "themes", "testdata", "docs", "go.mod", "go.sum", "README.md", "baton", "dist"}
	entries, err := os.ReadDir("../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") && !slices.Contains(allowed, entry.Name()) {
			t.Errorf("%s does not belong at the top level", entry.Name())
		}
	}
}
