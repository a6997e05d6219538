// Package lategc puts the next garbage collection off until the heap reaches
// 16 MB. Most commands end before that; at Go's usual 4 MB they would pay for
// up to four more.
package lategc

import (
	"os"
	"runtime"
	"runtime/debug"
)

const latePercent = 400

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(latePercent)
	// The cleanup of an unreachable value runs after that collection.
	runtime.AddCleanup(new([64]byte), func(usual int) {
		if chosen := debug.SetGCPercent(usual); chosen != latePercent {
			debug.SetGCPercent(chosen) // a command has set its own meanwhile
		}
	}, usual)
}
