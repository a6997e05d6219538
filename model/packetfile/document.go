// Package packetfile turns handoff files, as people and agents write them,
// into packets, and packets into Markdown, JSON and the export formats.
package packetfile

import "baton/model"

// Options adjust reading.
type Options struct {
	// Sections adds section names to the built-in vocabulary.
	Sections map[model.Field][]string
}

// Document is a packet together with where its parts stood in the source.
type Document struct {
	Packet   model.Packet
	Sections []Section
	Problems []Problem
	// Dated is set for one of several dated handoffs in a file, which make one chain.
	Dated bool
	// Source is the text that the packet was read from, and FirstLine that text's line in the file.
	Source    string
	FirstLine int
	lines     map[place]int
}

// Section is one section of the source and the field that it went to.
type Section struct {
	Heading string      `json:"heading"`
	Field   model.Field `json:"field"`
	Line    int         `json:"-"`
}

// Problem is an invalid value. Its text is kept in the packet's notes.
type Problem struct {
	Field   model.Field
	Line    int
	Message string
}

// Whole stands for a field itself where an item's index is expected.
const Whole = -1

type place struct {
	field model.Field
	item  int
}

// Line is the 1-based source line of an item, or with Whole of the field. It
// is 0 if the source does not have the field.
func (d Document) Line(f model.Field, item int) int {
	if line, ok := d.lines[place{f, item}]; ok {
		return line
	}
	return d.lines[place{f, Whole}]
}

// mark records where an item or field first appears.
func (d *Document) mark(f model.Field, item, line int) {
	if d.lines == nil {
		d.lines = map[place]int{}
	}
	if _, ok := d.lines[place{f, item}]; !ok {
		d.lines[place{f, item}] = line
	}
}
