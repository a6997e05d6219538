package keys

import (
	"regexp"
	"strings"
	"sync"
)

// Reword puts keys in the place of the commands and flags to which the model's messages point.
func Reword(message string) string {
	if !strings.Contains(message, "baton ") && !strings.Contains(message, " --") {
		return message
	}
	for _, way := range waysOut() {
		message = way.command.ReplaceAllString(message, way.keys)
	}
	return message
}

type wayOut struct {
	command *regexp.Regexp
	keys    string
}

var waysOut = sync.OnceValue(func() []wayOut {
	way := func(command, keys string) wayOut { return wayOut{regexp.MustCompile(command), keys} }
	timeline := "the timeline (" + For(ShowTimeline) + ")"
	return []wayOut{
		way(`start a new one with: baton new --like H-\d+`, For(New)+" starts a new one like it"),
		way("as `baton lint` shows", "going through its findings with "+For(EditorNextFinding)),
		way("see `baton conflicts`", "see "+timeline),
		way("`baton conflicts` shows", timeline+" shows"),
		way("with `baton decide`", "in "+timeline),
		way("run `baton check H-\\d+ --run`", "run the checks with "+For(ChecklistRun)),
		way("with `baton tick`", "with "+For(ChecklistTick)),
		way("add --replace to supersede that offer", "withdraw that offer first, with "+For(Withdraw)),
		way("run: baton shift end", "press "+For(ShiftEnd)),
	}
})
