// Package usereditor hands text to the editor that the user has chosen, for the screen and the command line alike.
package usereditor

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
)

// Name is the user's own command line for their editor.
func Name() string { return cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi") }

// Command opens a file in the editor. It goes through the shell, as git's does.
func Command(path string) *exec.Cmd { return exec.Command("sh", "-c", Name()+` "$@"`, Name(), path) }

// TempFile writes text to a new private file, named as by os.CreateTemp, and gives its path.
func TempFile(pattern, text string) (string, error) {
	file, err := os.CreateTemp("", pattern)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return file.Name(), errors.Join(err, file.Close())
}
