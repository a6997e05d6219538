// Command manual writes Baton's manual pages and shell completions into a
// folder. It is a program of its own so that baton does not link the generator.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"baton/cmd/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: manual VERSION FOLDER")
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func write(version, folder string) error {
	pages, completions := filepath.Join(folder, "man", "man1"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(pages, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Tree()
	root.DisableAutoGenTag = true
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "Baton " + version, Manual: "Baton Manual"}, pages),
		root.GenBashCompletionFileV2(filepath.Join(completions, "baton.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_baton")),
		root.GenFishCompletionFile(filepath.Join(completions, "baton.fish"), true),
	)
}
