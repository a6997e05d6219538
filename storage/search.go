package storage

import (
	"database/sql"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"baton/model"
)

// index makes an event searchable. Of a handoff's revisions only the latest stays so.
func (t *tx) index(e model.Event) error {
	if saved, ok := e.Change.(model.Saved); ok && saved.Revision > 1 {
		err := t.exec(`DELETE FROM search WHERE docid = (SELECT seq FROM revisions WHERE handoff = ? AND revision = ?)`,
			int64(e.Handoff), saved.Revision-1)
		if err != nil {
			return err
		}
	}
	words := searchWords(e.SearchText())
	if len(words) == 0 {
		return nil
	}
	return t.exec(t.dialect.index, e.Seq, strings.Join(words, " "))
}

func (t *tx) Search(text string, most int) ([]model.Event, error) {
	phrases := searchPhrases(text)
	if len(phrases) == 0 {
		return nil, nil
	}
	type place struct {
		handoff int64
		context string
	}
	var places []place
	var found []model.Event
	// Whole words come first; beginnings of words cost more, so they only fill what room is left.
	for _, prefixes := range []bool{false, true} {
		var seqs []int64
		if len(places) >= most {
			break
		}
		err := t.each(func(rows *sql.Rows) error {
			var seq int64
			var at place
			if err := rows.Scan(&seq, &at.handoff, &at.context); err != nil || slices.Contains(places, at) {
				return err
			}
			if places, seqs = append(places, at), append(seqs, seq); len(places) >= most {
				return errEnough
			}
			return nil
		}, `SELECT e.seq, e.handoff, e.context FROM search CROSS JOIN events e WHERE e.seq = docid AND `+t.dialect.matches+
			` ORDER BY docid DESC`+limit(most*hitsPerHandoff), t.dialect.query(phrases, prefixes))
		if err != nil {
			return nil, err
		}
		if len(seqs) == 0 {
			continue
		}
		var w where
		in(&w, "e.seq", seqs)
		events, err := t.events(w.String()+` ORDER BY e.seq DESC`, w.args...)
		if err != nil {
			return nil, err
		}
		found = append(found, events...)
	}
	return found, nil
}

// hitsPerHandoff bounds how many matching events are read for each handoff asked for.
const hitsPerHandoff = 100

// searchPhrases reads a query as text, never as the engine's syntax. Words in
// quotes, or joined by punctuation, must stand together.
func searchPhrases(query string) [][]string {
	const mostPhrases = 32
	var phrases [][]string
	for i, part := range strings.Split(query, `"`) {
		pieces := []string{part}
		if quoted := i%2 == 1; !quoted {
			pieces = strings.Fields(part)
		}
		for _, piece := range pieces {
			if words := searchWords(piece); len(words) > 0 {
				phrases = append(phrases, words[:min(len(words), mostPhrases)])
			}
		}
	}
	return phrases[:min(len(phrases), mostPhrases)]
}

// searchWords splits text the same way for both engines: without case or
// accents, and with each character its own word in scripts that use no spaces.
func searchWords(text string) []string {
	const firstAccent, lastAccent, firstCJK = 0x300, 0x36F, 0x2E80
	var spaced strings.Builder
	for _, r := range norm.NFKD.String(text) {
		if r < firstAccent || r > lastAccent {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	folded := norm.NFC.String(spaced.String())
	spaced.Reset()
	for _, r := range folded {
		switch {
		case r >= firstCJK && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}
