package tracefile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"baton/model/trace"
)

const (
	// maxRecordBytes limits one line or one document, which must fit in memory.
	maxRecordBytes = 512 << 20
	bufferBytes    = 256 << 10
)

var errTooLong = errors.New("one record is over 512 MB; export it in parts, one on each line")

// verdict is what a reader made of a record.
type verdict int

const (
	taken verdict = iota
	damaged
	enough // read no further
)

// visitor receives each record, which is valid only during the call. A checked
// record needs no validation: it is sound, or its damage has been reported.
type visitor func(record []byte, checked bool) verdict

// values gives a file's records. What is left of a damaged document is given
// too, since gjson reads as much of it as there is.
func (l *log) values(name string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		l.records(name, func(record []byte, checked bool) verdict {
			switch {
			case !checked && !json.Valid(record):
				return damaged
			case yield(gjson.ParseBytes(record)):
				return taken
			}
			return enough
		})
	}
}

// first gives a file's opening record without counting the file as read.
func (l *log) first(name string) gjson.Result {
	aside := log{session: newSession(l.session.ctx, nil), folder: l.folder, lineLimit: sniffLines, visited: map[string]bool{}}
	for record := range aside.values(name) {
		return record
	}
	return gjson.Result{}
}

// records visits the JSON objects of a file, whether it holds one on each line,
// an event stream, indented documents or arrays.
func (l *log) records(name string, visit visitor) {
	l.visited[name] = true
	l.session.consumed[l.path(name)] = true
	err := l.scan(name, visit)
	switch {
	case l.session.ctx.Err() != nil:
		l.err = l.session.ctx.Err()
	case err != nil && name == l.name:
		l.err = unreadable(l.path(name), err)
	case err != nil:
		l.warn(trace.WarnMissingChild, name)
	}
}

func (l *log) scan(name string, visit visitor) error {
	if info, err := l.folder.Stat(name); err == nil && info.Mode().IsRegular() {
		l.session.count(l.path(name), info.Size())
	} else if err == nil {
		return errors.New("it is not a regular file")
	}
	file, err := l.folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	raw := bufio.NewReaderSize(meter{file, l.session}, bufferBytes/4) // the decoder asks for only 4 KB at a time
	in := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), bufferBytes)
	if head, _ := in.Peek(bufferBytes); !spansLines(head) {
		return l.scanLines(filepath.Base(name), in, visit)
	}
	data, err := io.ReadAll(io.LimitReader(in, maxRecordBytes+1))
	if len(data) > maxRecordBytes {
		return errTooLong
	}
	l.scanDocuments(filepath.Base(name), data, visit)
	return err
}

// meter reports progress, and ends a cancelled read.
type meter struct {
	io.Reader
	session *session
}

func (m meter) Read(p []byte) (int, error) {
	s := m.session
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.Reader.Read(p)
	const step = 1 << 20
	before := s.done
	if s.done += int64(n); s.done/step != before/step || err != nil {
		s.progress(s.done, max(s.total, s.done))
	}
	return n, err
}

// spansLines reports whether a file's first record goes on past its first line.
func spansLines(head []byte) bool {
	for len(head) > 0 {
		line, rest, whole := bytes.Cut(head, []byte("\n"))
		if line, head = payload(line), rest; len(line) == 0 {
			continue
		}
		if !whole || line[0] != '{' && line[0] != '[' || json.Valid(line) {
			return false
		}
		// A damaged line is followed by another record, not by the rest of this one.
		return bytes.HasSuffix(line, []byte("[")) || bytes.HasSuffix(line, []byte(",")) || !bytes.HasPrefix(payload(rest), []byte("{"))
	}
	return false
}

// payload strips an event stream's framing, a code fence or a comment from the start of text.
func payload(text []byte) []byte {
	for {
		text = bytes.TrimLeft(bytes.TrimSpace(text), "\ufeff")
		if len(text) == 0 || text[0] == '{' {
			return text
		}
		if bytes.HasPrefix(text, []byte("```")) || bytes.HasPrefix(text, []byte("//")) {
			_, text, _ = bytes.Cut(text, []byte("\n"))
			continue
		}
		field, value, isField := bytes.Cut(text, []byte(":"))
		switch name := string(field); {
		case isField && name == "data":
			return bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimSpace(value), []byte("[DONE]")))
		case isField && (name == "" || name == "event" || name == "id" || name == "retry"):
			_, text, _ = bytes.Cut(value, []byte("\n"))
		default:
			return text
		}
	}
}

// filler fills the buffer on each read. A scanner searches its whole line again
// after every read, so small ones would make a long line cost its square.
type filler struct{ io.Reader }

func (f filler) Read(p []byte) (int, error) {
	n, err := io.ReadFull(f.Reader, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

func (l *log) scanLines(name string, in io.Reader, visit visitor) error {
	lines := bufio.NewScanner(filler{in})
	lines.Buffer(make([]byte, bufferBytes), maxRecordBytes)
	var fault []byte // the line before, if it was damaged
	number, faultLine, count := 0, 0, 0
	for lines.Scan() && (l.lineLimit == 0 || number < l.lineLimit) {
		number++
		line := payload(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if count++; fault != nil {
			l.warn(trace.WarnDamaged, place(name, faultLine))
			fault = nil
		}
		switch each(line, false, visit) {
		case enough:
			return nil
		case damaged:
			fault, faultLine = bytes.Clone(line), number
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errTooLong
	}
	if fault != nil && count == 1 {
		l.scanDocuments(name, fault, visit)
	} else if fault != nil {
		_, err := nextDocument(fault)
		l.warn(faultKind(err), place(name, faultLine))
	}
	return lines.Err()
}

func (l *log) scanDocuments(name string, data []byte, visit visitor) {
	for rest := payload(data); len(rest) > 0 && l.session.ctx.Err() == nil; rest = payload(rest) {
		document, err := nextDocument(rest)
		if err != nil {
			l.warn(faultKind(err), name)
		}
		// A damaged document has been counted; a sound one may still be refused.
		switch verdict := each(document, true, visit); {
		case verdict == enough:
			return
		case verdict == damaged && err == nil:
			l.warn(trace.WarnDamaged, name)
		}
		rest = rest[len(document):]
	}
}

// nextDocument cuts one JSON value from data. A damaged one is taken to end
// where a line begins another.
func nextDocument(data []byte) ([]byte, error) {
	var document json.RawMessage
	err := json.NewDecoder(bytes.NewReader(data)).Decode(&document)
	if err == nil {
		return document, nil
	}
	if next := bytes.Index(data, []byte("\n{")); next > 0 && !errors.Is(err, io.ErrUnexpectedEOF) {
		return data[:next], err
	}
	return data, err
}

func faultKind(err error) trace.WarningKind {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return trace.WarnCutOff
	}
	return trace.WarnDamaged
}

// each visits an object, or the items of an array.
func each(value []byte, checked bool, visit visitor) verdict {
	if value[0] == '{' {
		return visit(value, checked)
	}
	if value[0] != '[' || !checked && !json.Valid(value) {
		return damaged
	}
	result := taken
	gjson.ParseBytes(value).ForEach(func(_, item gjson.Result) bool {
		if item.IsObject() {
			result = max(result, visit([]byte(item.Raw), true))
		}
		return result != enough
	})
	return result
}

func place(name string, line int) string { return fmt.Sprintf("%s line %d", name, line) }
