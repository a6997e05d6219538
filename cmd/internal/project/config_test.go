package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMistypedSettingIsExplainedWithoutGoTypes(t *testing.T) {
	for written, want := range map[string]string{
		"hook: deny":           "line 1: cannot read the text `deny` as settings; write each as key: value",
		"\nsilent_after: [1h]": "line 2: cannot read a list as a length of time",
		"supervisors: sam":     "as a list; write it like [a, b]",
		"hook:\n\tmode: deny":  "line 2: YAML takes no tab",
		"theme: dark\nsilent_after:\u00a02h\nlint: {}": "an ordinary space after the colon",
		"theme: [dark]":            "cannot read a list as one value",
		"hook: {mode: [deny]}":     "cannot read a list as one value",
		"hook: {mode: go into it}": `unknown hook mode "go into it"`,
	} {
		root := t.TempDir()
		if err := os.WriteFile(filepath.Join(root, configName), []byte(written), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, _, err := readConfig(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", written, err, want)
		}
	}
}
