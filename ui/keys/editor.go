package keys

import "slices"

// The actions of the packet editor.
const (
	EditorView        Action = "editor.view"
	EditorNextFinding Action = "editor.next-finding"
	EditorPrevFinding Action = "editor.previous-finding"
	EditorField       Action = "editor.field"
	EditorAllFields   Action = "editor.all-fields"
	EditorChange      Action = "editor.change"
	EditorAdd         Action = "editor.add"
	EditorDelete      Action = "editor.delete"
	EditorRaise       Action = "editor.raise"
	EditorLower       Action = "editor.lower"
	EditorMark        Action = "editor.mark"
	EditorNone        Action = "editor.none"
	EditorMoveSection Action = "editor.move-section"
	EditorMoveItem    Action = "editor.move-item"
	EditorUndo        Action = "editor.undo"
	EditorRedo        Action = "editor.redo"
	EditorOpenPacket  Action = "editor.open-packet"
	EditorOpenItem    Action = "editor.open-item"
	EditorSave        Action = "editor.save"
	EditorOffer       Action = "editor.offer"
	EditorDiscard     Action = "editor.discard"
	EditorCopy        Action = "editor.copy"
	EditorNextField   Action = "editor.next-field"
	EditorPrevField   Action = "editor.previous-field"
	EditorComplete    Action = "editor.complete"
	EditorNewLine     Action = "editor.new-line"
	EditorNextChoice  Action = "editor.next-choice"
	EditorPrevChoice  Action = "editor.previous-choice"
	EditorKeepMine    Action = "editor.keep-mine"
	EditorKeepTheirs  Action = "editor.keep-theirs"
	EditorKeepBoth    Action = "editor.keep-both"
)

func editorScopes() []Scope {
	return []Scope{Editor(), EditorFields(), EditorTyping(), EditorCompleting(), EditorChoosing(), EditorMerge(), EditorUnread()}
}

// Editor is the scope of the packet's reading and source views.
func Editor() Scope {
	return Scope{Name: "Packet", Bindings: slices.Concat([]Binding{
		bind(Edit, "e enter", "edit", "Edit the packet field by field"),
	}, editorSaving(), editorAnywhere(), []Binding{
		bind(EditorView, "v", "source/reading", "Switch between the reading view and the source"),
		bind(EditorMoveSection, "m", "", "Move a section to another field"),
	})}
}

// EditorFields is the scope of the packet's fields.
func EditorFields() Scope {
	return Scope{Name: "Packet: fields", Bindings: slices.Concat([]Binding{
		shadow(EditorChange, "enter e", "change", "Change the value or the item"),
		shadow(EditorAdd, "a", "add", "Add an item below this one"),
	}, editorSaving(), []Binding{bind(EditorUndo, "u", "undo", "Undo")}, editorAnywhere(), []Binding{
		bind(EditorDelete, "d delete", "delete", "Delete the value or the item"),
		bind(EditorMark, "space", "status", "Change the status of a step, a risk, a check or an input"),
		bind(EditorMoveSection, "m", "move", "Move the section to another field"),
		bind(EditorRedo, "U ctrl+r", "redo", "Redo"),
		bind(EditorNone, "-", "none", "Declare an empty list as None"),
		bind(EditorLower, "J shift+down", "lower", "Move the item down its list"),
		bind(EditorRaise, "K shift+up", "raise", "Move the item up its list"),
		bind(EditorMoveItem, "M", "", "Move only this item to another field"),
		bind(EditorAllFields, "+", "", "Show every field, or only the kind's"),
		bind(EditorOpenItem, "ctrl+g", "", "Edit the value or the item in $EDITOR"),
		bind(EditorView, "v", "", "Go back to the reading view"),
	})}
}

func editorSaving() []Binding {
	return []Binding{
		bind(EditorSave, "s ctrl+s", "save", "Save the edits as a new revision"),
		shadow(EditorOffer, "o ctrl+o", "offer", "Save the packet and offer it"),
	}
}

func editorAnywhere() []Binding {
	return []Binding{
		bind(EditorNextFinding, "]", "next finding", "Go to the next lint finding"),
		bind(EditorPrevFinding, "[", "", "Go to the previous lint finding"),
		bind(EditorField, "f", "any field", "Fill in any field, found by name"),
		bind(EditorOpenPacket, "E", "", "Edit the whole packet in $EDITOR"),
		bind(EditorCopy, "c", "", "Copy the packet's Markdown, unsaved edits included"),
		bind(EditorDiscard, "Z", "", "Discard the unsaved edits"),
	}
}

// EditorTyping is the scope while a value or an item is typed.
func EditorTyping() Scope {
	return editorEntry("Packet: typing", []Binding{
		bind(Submit, "enter", "next", "Keep the text and go on: in a list, to a new item"),
		bind(EditorNextField, "tab", "next field", "Keep the text and go to the next field"),
	}, bind(EditorNewLine, "ctrl+j alt+enter", "new line", "Start a new line"),
		bind(EditorOpenItem, "ctrl+g", "$EDITOR", "Go on with the text in $EDITOR"))
}

// EditorCompleting is EditorTyping while paths are suggested.
func EditorCompleting() Scope {
	return editorEntry("Packet: typing a path", []Binding{
		bind(EditorComplete, "tab", "complete", "Take the suggested path"),
		bind(Down, "down ctrl+n", "other path", "Suggest the next path"),
		bind(Up, "up ctrl+p", "", "Suggest the previous path"),
		bind(Submit, "enter", "next", "Keep the text, or the path moved to, and go on"),
	})
}

// EditorChoosing is the scope while one of a field's few values is chosen.
func EditorChoosing() Scope {
	return editorEntry("Packet: choosing", []Binding{
		bind(EditorNextChoice, "right space", "choose", "Choose the next value; so does its first letter"),
		bind(EditorPrevChoice, "left", "", "Choose the previous value"),
		bind(Submit, "enter", "next", "Keep the choice and go on"),
		bind(EditorNextField, "tab down", "next field", "Keep the choice and go to the next field"),
	})
}

func editorEntry(name string, first []Binding, last ...Binding) Scope {
	return Scope{Name: name, Typing: true, Bindings: slices.Concat(first, []Binding{
		bind(Cancel, "esc", "done", "Keep it and stop; undo takes it back"),
		bind(EditorSave, "ctrl+s", "save", "Save the edits as a new revision"),
		bind(EditorOffer, "ctrl+o", "offer", "Save the packet and offer it"),
		bind(EditorPrevField, "shift+tab", "", "Keep it and go to the previous field"),
	}, last)}
}

// EditorMerge is the scope while edits are joined with someone else's newer revision.
func EditorMerge() Scope {
	return Scope{Name: "Packet: merging", Bindings: []Binding{
		bind(EditorSave, "s ctrl+s", "save", "Save what is ticked as a new revision"),
		bind(EditorKeepMine, "m left", "mine", "Keep my version of the field"),
		bind(EditorKeepTheirs, "t right", "theirs", "Keep their version of the field"),
		bind(EditorKeepBoth, "b", "both", "Keep both versions of the field"),
		bind(EditorView, "enter v", "read in full", "Read both versions of the field in full"),
		shadow(EditorOffer, "o ctrl+o", "", "Save what is ticked and offer it"),
		shadow(Back, "esc e", "back", "Go back to the edits without saving"),
	}}
}

// EditorUnread is the scope while text from $EDITOR cannot be read as a packet.
func EditorUnread() Scope {
	return Scope{Name: "Packet: text that cannot be read", Bindings: []Binding{
		shadow(EditorOpenPacket, "enter e E", "back to the text", "Open the text in $EDITOR again"),
		bind(EditorCopy, "c", "copy it", "Copy the text"),
		bind(EditorDiscard, "Z", "discard it", "Discard the text"),
	}}
}
