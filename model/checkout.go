package model

import "time"

// FileVersion is a file as one commit left it.
type FileVersion struct {
	Commit  string
	Author  string
	At      time.Time
	Content []byte
}
