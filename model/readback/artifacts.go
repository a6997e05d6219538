package readback

import (
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

// pins gives the offer's pins or, before an offer, the packet's own versions.
func (o Offer) pins() []model.Pin {
	if len(o.Pins) > 0 {
		return o.Pins
	}
	var pins []model.Pin
	for _, artifact := range o.Packet.Artifacts {
		pins = append(pins, model.Pin{Name: artifact.Name, Version: artifact.Version})
	}
	return pins
}

func checkArtifacts(o Offer, said model.ReadBack) finding {
	findings := []finding{checkRevision(o.Revision, said.Revision)}
	pins := o.pins()
	for _, pin := range pins {
		findings = append(findings, checkPin(pin, pins, said.Artifacts), checkCheckout(pin, o.Checkout))
	}
	if len(pins) == 0 {
		return worst(findings, found(model.NotStated, "the packet names no artifact"))
	}
	return worst(findings, found(model.Match, "it names %s as pinned in revision %d", plain.Count(len(pins), "artifact"), o.Revision))
}

func checkRevision(offered, named int) finding {
	switch {
	case named == 0 && offered > 1:
		return found(model.Mismatch, "it names no revision, and the packet has had %d; name the one you read, which must be revision %d", offered, offered)
	case named != 0 && named != offered:
		return found(model.Mismatch, "it names revision %d, but revision %d is on offer; read the brief again and restate that one", named, offered)
	}
	return finding{}
}

func checkCheckout(pin model.Pin, checkout map[string]string) finding {
	now, compared := checkout[pin.Name]
	switch {
	case !compared || pin.Hash == "" || now == pin.Hash:
		return finding{}
	case now == "":
		return found(model.Mismatch, "%s is missing from your checkout; fetch the pinned version %s, or ask for a repair", pin.Name, pin.Hash)
	}
	return found(model.Mismatch, "%s is %s in your checkout but was pinned at %s; update your checkout, or ask for a repair", pin.Name, now, pin.Hash)
}

func checkPin(pin model.Pin, all []model.Pin, answers []string) finding {
	result := found(model.Mismatch, "it leaves out %s", pin)
	for _, answer := range rejoined(answers, strings.Count(pin.Name, ",")) {
		version, named := versionIn(answer, pin.Name)
		switch {
		case !named:
		case pin.Version == "" || sameVersion(version, pin):
			result = finding{}
		case namesAnother(answer, pin, all):
		case version == "":
			result = found(model.Mismatch, "it gives no version for %s; name %s", pin.Name, pin)
		default:
			return found(model.Mismatch, "it names %s@%s, but the offer pinned %s; read that version and name it", pin.Name, plain.Clip(version, 40), pin)
		}
	}
	return result
}

// rejoined adds what the answers were before a list was cut at a name's own commas.
func rejoined(answers []string, commas int) []string {
	all := slices.Clone(answers)
	for i := 0; commas > 0 && i+commas < len(answers); i++ {
		all = append(all, strings.Join(answers[i:i+commas+1], ", "))
	}
	return all
}

// namesAnother reports whether an answer, such as a base name, is right for some other pin.
func namesAnother(answer string, pin model.Pin, all []model.Pin) bool {
	for _, other := range all {
		if version, named := versionIn(answer, other.Name); other != pin && named && sameVersion(version, other) {
			return true
		}
	}
	return false
}

var (
	// markup is emphasis or a link around an artifact's name.
	markup      = plain.Pattern(`^(?:\*\*([^*/][^*]*)\*\*|\[([^\]]+)\]\([^()]+\))`)
	versionLead = plain.Pattern(`(?i)^[\s@:(,=#|—–-]*((at|version|rev|revision|hash|blob|pinned)\b[\s:]*)*`)
)

// versionIn finds an artifact's name, or its base name, in an answer and gives the rest.
func versionIn(answer, name string) (version string, named bool) {
	answer = markup().ReplaceAllString(strings.Trim(answer, "| \t\n"), "$1$2")
	answer = strings.NewReplacer("`", "", `\`, "/").Replace(answer)
	name = terms.CleanPath(strings.ReplaceAll(name, "`", ""))
	for _, at := range append(nameEnds(answer), len(answer)) {
		given := terms.CleanPath(answer[:at])
		if given != "" && namesFile(given, name) {
			return strings.TrimRight(versionLead().ReplaceAllString(answer[at:], ""), " .)"), true
		}
	}
	return "", false
}

// namesFile takes a name's end, its absolute path, and words before a name that is plainly a file's.
func namesFile(given, name string) bool {
	return strings.EqualFold(given, name) || strings.HasSuffix(name, "/"+given) || path.IsAbs(given) && strings.HasSuffix(given, "/"+name) ||
		strings.Contains(name, "/") && strings.HasSuffix(given, " "+name)
}

// nameEnds lists the places where a name could end, since names may hold spaces or an @.
func nameEnds(answer string) []int {
	const longestName = 500
	var ends []int
	for i, r := range answer[:min(len(answer), longestName)] {
		if strings.ContainsRune("@ :(,#|", r) {
			ends = append(ends, i)
		}
	}
	return ends
}

// sameVersion accepts the pinned version, with a remark after it or not, or a prefix of the hash.
func sameVersion(given string, pin model.Pin) bool {
	given = strings.ToLower(given)
	want := strings.TrimPrefix(strings.ToLower(versionLead().ReplaceAllString(pin.Version, "")), "v")
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(given, "v")+" ", strings.TrimRight(want, " .)")); ok && strings.IndexAny(rest, " ),") == 0 {
		return true
	}
	given, _, _ = strings.Cut(given, " ")
	given = strings.TrimRight(given, ".…),")
	return sameHash(given, pin.Hash) || len(want) >= 7 && strings.ContainsAny(want, "abcdef") && sameHash(given, want)
}

func sameHash(a, b string) bool {
	const shortest = 4
	return min(len(a), len(b)) >= shortest && strings.Trim(a+b, "0123456789abcdef") == "" &&
		(strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}
