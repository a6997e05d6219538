package lint

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

var (
	people = wordsOf(`user human me you`)
	agents = wordsOf(`assistant ai agent claude chatgpt gpt codex gemini bot model`)
	// terminalLine is a line as a shell, a logger, a test runner or a crash prints it.
	terminalLine = plain.Pattern(`^(?:\$ |\S+@\S+[$#%] |\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d|\[?\d\d:\d\d:\d\d|\[?(?:INFO|DEBUG|WARN|WARNING|ERROR|TRACE)\b|` +
		`at \S+.*:\d+|File ".*", line \d|\S+\.\w+:\d+(?::\d+:| \+0x)|=== RUN|--- (?:PASS|FAIL)|(?:PASS|FAIL|ok)\s+\S|npm (?:ERR|WARN|warn|error)|` +
		`(?:Compiling|Downloading|Collecting) \S+|test \S+ \.\.\. |\S+::\S+ (?:PASSED|FAILED)|[✓✔✕✗] .*\d ?ms\)|[⏺⎿])`)
)

func checkTranscript(s *subject) {
	checkPastedChat(s)
	const manyLines, longBlock = 15, 40
	printed := map[model.Field]int{}
	for _, p := range s.passages {
		// A list may hold a log line to an item, but each note stands alone.
		if p.field == model.FieldNotes {
			printed[p.field] = 0
		}
		if printed[p.field] >= manyLines || p.field.Group() == model.GroupContract || p.field == model.FieldProgress {
			continue
		}
		if printed[p.field] += countLines(p.text, isTerminalLine); printed[p.field] >= manyLines || longestOutputBlock(p.text) >= longBlock {
			s.report(p.field, p.item, "Keep the one line that decides something, and say where the rest is kept.",
				"a long run of terminal output is pasted into %s", s.heading(p))
		}
	}
}

func isTerminalLine(line string) bool {
	const telling = 100
	return terminalLine().MatchString(line[:min(len(line), telling)])
}

func countLines(text string, counts func(string) bool) (n int) {
	for line := range strings.Lines(text) {
		if counts(withoutBullet(strings.TrimSpace(line))) {
			n++
		}
	}
	return n
}

// longestOutputBlock measures the code blocks that are marked as output, or that open with a prompt.
func longestOutputBlock(text string) (longest int) {
	blocks := strings.Split(text, "```")
	for i := 1; i < len(blocks); i += 2 {
		language, body, _ := strings.Cut(blocks[i], "\n")
		prompted := strings.HasPrefix(body, "$ ") || strings.HasPrefix(body, "> ") || strings.HasPrefix(body, "% ")
		if prompted || slices.Contains([]string{"console", "log", "output", "terminal"}, language) {
			longest = max(longest, strings.Count(body, "\n"))
		}
	}
	return longest
}

func checkPastedChat(s *subject) {
	var byPeople, byAgents int
	var first passage
	for _, p := range s.passages {
		if byPeople+byAgents == 0 {
			first = p
		}
		byPeople += countLines(p.text, func(line string) bool { return people.has(speaker(line)) })
		byAgents += countLines(p.text, func(line string) bool { return agents.has(speaker(line)) })
	}
	if byPeople > 1 && byAgents > 1 {
		s.report(first.field, first.item, "Replace it with what it settled: the state, the decisions and the dead ends.",
			"a chat of %d turns is pasted in, and the receiver cannot tell which parts still hold", byPeople+byAgents)
	}
}

// speaker gives the label that a line starts with, after any time stamp.
func speaker(line string) string {
	const longest = 40
	label, _, _ := strings.Cut(strings.TrimLeft(line[:min(len(line), longest)], "[]0123456789:-*#<> "), ":")
	return strings.ToLower(strings.Trim(label, "*]> "))
}
