package packetfile

import (
	"slices"
	"strings"

	"baton/model/plain"
)

const noneWord = `none|nothing|n/a|nil|なし|無し|特になし|无|無|暂无|없음|keine|nichts|ninguno|ninguna|nada|aucun|aucune|rien|nenhum|nenhuma|нет`

var (
	bareNone  = plain.Pattern(`(?i)^(?:- )?[*_(]*(?:` + noneWord + `|[—–-]|\[\])[.。!*_)]*$`)
	wordyNone = plain.Pattern(`(?i)^(?:- )?[*_(]*(?:(?:` + noneWord + `)[*_]*(?:[.。;]|\s+[—–(-]|\s+(?:at (?:this|the|present)|so far|yet|currently|known|identified|right now|for now|outstanding|open|pending|blocking)\b)` +
		`|no (?:known |open |current |active |outstanding )?(?:blockers|risks|caveats|questions|issues)(?: (?:so far|yet|currently|identified|remain))?[*_]*(?:\.|$))[^\n]*$`)
	but = plain.Pattern(`(?i)\b(?:but|except|however|though|although|only)\b`)
)

// isNone reports whether a section's text declares it empty.
func isNone(text string) bool {
	if strings.Contains(text, "\n") {
		return false
	}
	return bareNone().MatchString(text) || startsWithNone(text) && wordyNone().MatchString(text) && !but().MatchString(text)
}

// startsWithNone spares nearly every packet the compiling of wordyNone.
func startsWithNone(text string) bool {
	text = strings.ToLower(strings.TrimLeft(text, "- *_("))
	return slices.ContainsFunc(strings.Split(noneWord+"|no ", "|"), func(word string) bool { return strings.HasPrefix(text, word) })
}
