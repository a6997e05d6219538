package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"baton/cmd/internal/cli"
	"baton/model"
)

const top = "../../.."

var (
	fenced  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
	dropped = regexp.MustCompile(`[^\w -]`)
)

func pages(t *testing.T) []string {
	t.Helper()
	found, err := filepath.Glob(top + "/docs/*.md")
	if err != nil || len(found) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return append(found, top+"/README.md")
}

func read(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func prose(t *testing.T, page string) string {
	t.Helper()
	return fenced.ReplaceAllString(read(t, page), "")
}

func everyCommand(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, everyCommand(child)...)
	}
	return all
}

func TestEveryCommandAndEventIsListed(t *testing.T) {
	var names []string
	for _, cmd := range everyCommand(cli.Tree()) {
		if !cmd.HasSubCommands() {
			names = append(names, strings.TrimPrefix(cmd.CommandPath(), "baton "))
		}
	}
	for _, event := range model.EventTypes() {
		names = append(names, string(event))
	}
	page := read(t, top+"/docs/commands.md")
	for _, name := range names {
		if !strings.Contains(page, "`"+name+"`") {
			t.Errorf("docs/commands.md lacks %s", name)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

func anchors(markdown string) []string {
	var all []string
	for _, match := range heading.FindAllStringSubmatch(markdown, -1) {
		all = append(all, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestExamplesFitTheCommandLine(t *testing.T) {
	for _, cmd := range everyCommand(cli.Tree()) {
		if cmd.Example == "" && !cmd.HasSubCommands() && cmd.Parent().Name() != "completion" && cmd.Name() != "help" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		checkScript(t, cmd.CommandPath()+" --help", cmd.Example)
	}
	for _, page := range pages(t) {
		for _, block := range fenced.FindAllStringSubmatch(read(t, page), -1) {
			if block[1] == "sh" {
				checkScript(t, page, block[2])
			}
		}
	}
}

// checkScript holds each call of baton to its command's flags and arguments, without running it.
func checkScript(t *testing.T, source, script string) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), source)
	if err != nil {
		t.Fatal(err)
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "baton" {
			continue
		}
		var args []string
		for _, word := range call.Args[1:] {
			args = append(args, script[word.Pos().Offset():word.End().Offset()])
		}
		if err := checkCall(args); err != nil {
			t.Errorf("%s: baton %s: %v", source, strings.Join(args, " "), err)
		}
	}
}

func checkCall(args []string) error {
	cmd, rest, err := cli.Tree().Find(args)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}
