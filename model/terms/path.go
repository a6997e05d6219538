package terms

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	extensions = ` c cc cfg cjs conf cpp cs css csv dart env ex exs go gradle graphql h hpp hs html ini ipynb java js json jsonl jsx
		kt lean lock log lua md mdx mjs mod parquet pdf php png proto ps1 py r rb rs rst scala scss sh sql sum svelte svg swift tex tf toml
		ts tsv tsx txt vue xlsx xml yaml yml zig `
	folders  = ` api app apps bin cmd config db deploy doc docs internal lib migrations packages pkg scripts services src test tests vendor web `
	products = ` node.js next.js vue.js react.js nuxt.js express.js three.js d3.js chart.js `
)

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// isPath tells a file, folder, glob or address from prose such as "and/or".
func isPath(token string) bool {
	if !strings.ContainsAny(token, "./") || !strings.ContainsFunc(token, isLetter) {
		return false
	}
	lower := strings.ToLower(token)
	if words().extensions[strings.TrimPrefix(path.Ext(lower), ".")] {
		return !listed(products, lower)
	}
	first, rest, nested := strings.Cut(lower, "/")
	return nested && (strings.Trim(first, ".~") == "" || rest == "" || strings.Count(rest, "/") > 1 ||
		strings.ContainsAny(rest, "*_") || strings.HasSuffix(rest, "/") || strings.HasSuffix(first, ":") || listed(folders, first))
}

// CleanPath drops what does not change which files a path names.
func CleanPath(name string) string {
	name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
	for _, everything := range []string{"/...", "/**", "/*", "/"} {
		name = strings.TrimSuffix(name, everything)
	}
	return strings.TrimPrefix(name, "./")
}

// SamePath reports whether two clean paths can name one thing: they are equal,
// or one is the end of the other, a folder that holds it, or a glob that matches it.
func SamePath(a, b string) bool { return within(a, b) || within(b, a) }

func within(name, outer string) bool {
	if strings.Contains("/"+name+"/", "/"+strings.TrimPrefix(outer, "/")+"/") {
		return true
	}
	matched, _ := doublestar.Match("**/"+outer, name) // a malformed glob matches nothing
	return matched
}
