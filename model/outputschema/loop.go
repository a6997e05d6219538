package outputschema

import (
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// schemaGraph holds a schema's objects by JSON pointer.
type schemaGraph struct {
	nodes map[string]map[string]any
	// named holds the pointers of the root and of the objects that have an $id or an anchor.
	named []string
}

// hasLoop finds references that come round to a subschema without moving on to
// a part of the value. The validator would follow those until its stack overflowed.
func hasLoop(text json.RawMessage) bool {
	var root any
	_ = json.Unmarshal(text, &root) // it has just been read as a schema
	g := schemaGraph{nodes: map[string]map[string]any{}}
	g.add("", root)
	onPath := map[string]bool{} // false once a node is cleared
	var loops func(string) bool
	loops = func(at string) bool {
		if again, seen := onPath[at]; seen {
			return again
		}
		onPath[at] = true
		onPath[at] = slices.ContainsFunc(g.sameValue(at), loops)
		return onPath[at]
	}
	for at := range g.nodes {
		if loops(at) {
			return true
		}
	}
	return false
}

func (g *schemaGraph) add(at string, value any) {
	if node, ok := value.(map[string]any); ok {
		g.nodes[at] = node
		if at == "" || node["$id"] != nil || node["$anchor"] != nil || node["$dynamicAnchor"] != nil {
			g.named = append(g.named, at)
		}
	}
	for pointer, member := range members(at, value) {
		g.add(pointer, member)
	}
}

func members(at string, value any) map[string]any {
	found := map[string]any{}
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			found[at+"/"+strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")] = member
		}
	case []any:
		for i, member := range value {
			found[at+"/"+strconv.Itoa(i)] = member
		}
	}
	return found
}

// sameValue lists the subschemas that apply to the same value as the one at a pointer.
func (g *schemaGraph) sameValue(at string) []string {
	var next []string
	for keyword, value := range g.nodes[at] {
		switch keyword {
		case "not", "if", "then", "else":
			next = append(next, at+"/"+keyword)
		case "allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies":
			for pointer := range members(at+"/"+keyword, value) {
				next = append(next, pointer)
			}
		case "$ref", "$dynamicRef":
			if ref, ok := value.(string); ok {
				next = append(next, g.targets(ref)...)
			}
		}
	}
	return next
}

// targets lists everything that a reference could mean, whatever its base address.
func (g *schemaGraph) targets(ref string) []string {
	address, fragment, _ := strings.Cut(ref, "#")
	fragment, _ = url.PathUnescape(fragment)
	var targets []string
	for _, at := range g.named {
		node := g.nodes[at]
		id, _ := node["$id"].(string)
		switch {
		case fragment != "" && fragment[0] != '/':
			if node["$anchor"] == fragment || node["$dynamicAnchor"] == fragment || id == "#"+fragment {
				targets = append(targets, at)
			}
		case address == "" && (at == "" || id != ""), address != "" && path.Base(address) == path.Base(strings.TrimSuffix(id, "#")):
			targets = append(targets, at+fragment)
		}
	}
	return targets
}
