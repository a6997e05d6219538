package project

import (
	"os"
	"path/filepath"
)

// Configured reports whether the checkout has a config file.
func (p *Project) Configured() bool {
	_, err := os.Stat(filepath.Join(p.Tree.Root(), configName))
	return err == nil
}

// Folder is where Baton keeps its private files for the project. It may not exist yet.
func (p *Project) Folder() string {
	_, folder := locate(p.Tree.Root())
	return folder
}
