package packetfile

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile/vocabulary"
)

// Read finds the handoffs in a file, telling its format by its content. A file
// of several dated handoffs gives them oldest first; any other gives one.
func Read(data []byte, o Options) ([]Document, error) {
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	if strings.Count(text, "\n") > maxLines {
		return nil, invalid("the file has more than %d lines; keep the handoff short and point to the rest", maxLines)
	}
	return readText(text, vocabulary.With(o.Sections))
}

// ReadOne reads a file that has to be exactly one packet with no invalid value, as an edit has to.
func ReadOne(data []byte, o Options) (model.Packet, error) {
	documents, err := Read(data, o)
	switch {
	case err != nil:
		return model.Packet{}, err
	case len(documents) > 1:
		return model.Packet{}, invalid("the file holds %d handoffs; keep one, or import it as a chain", len(documents))
	case len(documents[0].Problems) > 0:
		problem := documents[0].Problems[0]
		return model.Packet{}, invalid("line %d: %s", problem.Line, problem.Message)
	}
	return documents[0].Packet, nil
}

func readText(text string, names vocabulary.Names) ([]Document, error) {
	text = unescaped(text)
	switch inside, around, fenced := cutFenced(text); {
	case fenced && around == "":
		return readByContent(inside, names)
	case fenced:
		if d, ok := readReply(inside, around, names); ok {
			d.Source = text
			return []Document{d}, nil
		}
	}
	return readByContent(text, names)
}

func readByContent(text string, names vocabulary.Names) ([]Document, error) {
	values, err := parseData(text)
	var documents []Document
	switch {
	case err != nil:
	case values != nil:
		documents, err = readData(values, names)
	default:
		documents, err = readMarkdown(text, names)
	}
	if len(documents) == 1 {
		documents[0].Source, documents[0].FirstLine = text, 1
	}
	return documents, err
}

// parseData parses text that is JSON or YAML, and gives nil for any other.
func parseData(text string) ([]*value, error) {
	if strings.IndexAny(strings.TrimSpace(text), "{[/") == 0 && jsonStart().MatchString(text) {
		v, err := parseJSON(text)
		if err != nil {
			return nil, invalid("broken JSON at %v", err)
		}
		return []*value{v}, nil
	}
	sure, possible := looksLikeYAML(text)
	if !possible {
		return nil, nil
	}
	values, err := parseYAML(text, 1)
	if err != nil && sure {
		return nil, err
	}
	if len(values) == 0 || slices.ContainsFunc(values, func(v *value) bool { return v.shape != object }) {
		return nil, nil
	}
	return values, nil
}
