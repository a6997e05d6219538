package terms

import (
	"strconv"
	"strings"
)

// unit converts a measure to its dimension's base, so that "2 minutes" equals "120s".
type unit struct {
	dimension string
	factor    float64
}

func units() map[string]unit {
	table := map[string]unit{}
	for names, u := range map[string]unit{
		"ms msec millisecond milliseconds": {"seconds", 0.001},
		"s sec secs second seconds":        {"seconds", 1},
		"min mins minute minutes":          {"seconds", 60},
		"h hr hrs hour hours":              {"seconds", 3600},
		"d day days":                       {"seconds", 86400},
		"week weeks":                       {"seconds", 7 * 86400},
		"month months":                     {"months", 1},
		"year years":                       {"months", 12},
		"byte bytes":                       {"bytes", 1},
		"kb kib kilobyte kilobytes":        {"bytes", 1 << 10},
		"mb mib megabyte megabytes":        {"bytes", 1 << 20},
		"gb gib gigabyte gigabytes":        {"bytes", 1 << 30},
		"% percent pct":                    {"percent", 1},
		"dozen":                            {"", 12},
		"hundred":                          {"", 100},
		"k thousand":                       {"", 1e3},
		"million":                          {"", 1e6},
		"billion":                          {"", 1e9},
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = u
		}
	}
	return table
}

func numberWords() map[string]float64 {
	table := map[string]float64{"once": 1, "single": 1, "half": 0.5}
	for i, name := range strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve
		thirteen fourteen fifteen sixteen seventeen eighteen nineteen`) {
		table[name] = float64(i)
	}
	for i, name := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		table[name] = float64(20 + 10*i)
	}
	return table
}

// readNumber reads the number that the tokens start with, and says how many it took.
func readNumber(tokens []token) (Term, int) {
	first := tokens[0]
	number := Term{Kind: Number, Text: first.text}
	value, spelled := words().numbers[first.lower]
	switch {
	case spelled:
		number.Vague = value <= 1 && value > 0
	case (first.lower == "a" || first.lower == "an") && len(tokens) > 1 && len(tokens[1].lower) > 2 && words().units[tokens[1].lower].factor > 1:
		value, number.Vague = 1, true
	case first.lower == "per" && len(tokens) > 1 && words().units[tokens[1].lower].dimension != "":
		value = 1
	case first.kind != digits:
		return Term{}, 0
	default:
		var err error
		if value, err = strconv.ParseFloat(strings.ReplaceAll(first.text, ",", ""), 64); err != nil || isVersion(first.text) {
			number.Key = strings.TrimSuffix(first.text, ".0")
			return number, 1
		}
	}
	taken := 1
	if len(tokens) > 1 && tokens[1].lower == "pm" && value < 12 {
		value, number.Unit, number.Text, taken = value+12, "o'clock", first.text+" "+tokens[1].text, 2
	}
	for ; taken < len(tokens) && number.Unit == ""; taken++ {
		next := tokens[taken]
		if u, ok := words().units[next.lower]; ok {
			value, number.Unit, number.Vague = value*u.factor, u.dimension, number.Vague && !spelled && u.dimension != ""
		} else if rest := words().numbers[next.lower]; spelled && value >= 20 && rest >= 1 && rest < value {
			value += rest
		} else if first.lower != "half" || next.lower != "a" && next.lower != "an" {
			break
		}
		number.Text += " " + next.text
	}
	number.Key = strconv.FormatFloat(value, 'g', 12, 64)
	return number, taken
}

// isVersion spots a figure such as 1.20, which as a version is not 1.2.
func isVersion(figure string) bool {
	_, fraction, _ := strings.Cut(figure, ".")
	return len(fraction) > 1 && fraction[0] != '0' && strings.HasSuffix(fraction, "0")
}

// figure is a number as written, without its unit.
func figure(t Term) string {
	first, _, _ := strings.Cut(t.Text, " ")
	return first
}
