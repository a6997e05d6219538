package packetfile_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
)

func corpusDir(t *testing.T) string {
	t.Helper()
	dir := os.Getenv("BATON_CORPUS")
	if dir == "" {
		t.Skip("BATON_CORPUS is not set")
	}
	return filepath.Join(dir, "handoffs")
}

func eachCorpusFile(t *testing.T, check func(t *testing.T, source string, documents []packetfile.Document)) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(corpusDir(t), "o*"))
	if len(names) == 0 {
		t.Fatal("the corpus has no handoffs")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			source := readFile(t, name)
			check(t, source, readAll(t, source))
		})
	}
}

func TestCorpusSectionsReachTheirFields(t *testing.T) {
	dir := corpusDir(t)
	var labelled, right, wrong int
	for _, row := range strings.Split(strings.TrimSpace(readFile(t, filepath.Join(dir, "labels.tsv"))), "\n")[1:] {
		cells := strings.Split(row, "\t")
		sections := read(t, readFile(t, filepath.Join(dir, cells[0]))).Sections
		got, want := model.FieldNotes, model.Field(cells[2])
		if at := slices.IndexFunc(sections, func(s packetfile.Section) bool { return s.Heading == cells[1] }); at >= 0 {
			got = sections[at].Field
		}
		if got == model.FieldNextAction {
			got = model.FieldRequiredChange // one label covers both
		}
		if got != want && (want != "none" || got != model.FieldNotes) {
			t.Logf("%s: %q is labelled %s and went to %s", cells[0], cells[1], want, got)
		}
		if want == "none" {
			continue
		}
		if labelled++; got == want {
			right++
		} else if got != model.FieldNotes {
			wrong++
		}
	}
	t.Logf("of %d labelled sections, %d reach their field and %d a wrong one", labelled, right, wrong)
	if right*100 < labelled*90 || wrong*100 > labelled*5 {
		t.Error("want at least 90% right and at most 5% wrong")
	}
}

func TestCorpusLosesNoText(t *testing.T) { eachCorpusFile(t, wantEveryWord) }

func TestCorpusRoundTrips(t *testing.T) {
	eachCorpusFile(t, func(t *testing.T, _ string, documents []packetfile.Document) {
		for _, d := range documents {
			wantRoundTrip(t, d.Packet)
			if text := packetfile.Markdown(d.Packet); strings.Contains(text, "literal: ") || strings.Contains(text, "```verbatim") {
				t.Errorf("a real handoff needs an escape in its written form:\n%s", strings.Join(escapes().FindAllString(text, -1), "\n"))
			}
		}
	})
}

var (
	word    = plain.Pattern(`[\pL\pN]+`)
	escapes = plain.Pattern("literal: .*|```verbatim\n.*")
	// markup is what a packet keeps in its structure rather than as words.
	markup = plain.Pattern("(?im)^\\s*(?:#+ )?\\d+[.)] |\\[x\\]|^\\| \\d+ |```\\w+|\\\\[nt\"]|<br>|\\b(?:because|none|null|reason|rationale|why)\\b")
	key    = plain.Pattern(`(?m)"\w+":|"status": "\w+"|^\w+:`)
)

// wantEveryWord checks that each word of the source is in a packet, as often, bar markup and the names of fields.
func wantEveryWord(t *testing.T, source string, documents []packetfile.Document) {
	t.Helper()
	kept := map[string]int{}
	for _, d := range documents {
		var texts []string
		for _, f := range model.Fields() {
			texts = append(texts, d.Packet.Lines(f)...)
		}
		for _, s := range d.Sections {
			texts = append(texts, s.Heading, s.Heading) // a tag is written twice
		}
		for _, w := range word().FindAllString(strings.Join(texts, " "), -1) {
			kept[w]++
		}
	}
	var lost []string
	for _, w := range word().FindAllString(markup().ReplaceAllString(key().ReplaceAllString(source, " "), " "), -1) {
		if kept[w]--; kept[w] < 0 {
			lost = append(lost, w)
		}
	}
	if lost != nil {
		t.Errorf("lost %q", lost)
	}
}
