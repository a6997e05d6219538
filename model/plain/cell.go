package plain

// A spreadsheet in some locales splits a row at semicolons, so a formula could also start after one.
var formulaStart = Pattern(`(^|;)([\p{Cf}" ]*[-=+@－＝＋＠])`)

// Cell is Line with an apostrophe before whatever a spreadsheet could take for a formula.
func Cell(text string) string { return formulaStart().ReplaceAllString(Line(text), `$1'$2`) }
