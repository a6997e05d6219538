package themes

import "github.com/charmbracelet/lipgloss"

// colour is given for each depth of terminal, since the nearest match to a
// subtle grey is often black. The zero colour is the terminal's own.
type colour struct{ rgb, of256, of16 string }

func (c colour) terminal() lipgloss.TerminalColor {
	if c == (colour{}) {
		return lipgloss.NoColor{}
	}
	return lipgloss.CompleteColor{TrueColor: c.rgb, ANSI256: c.of256, ANSI: c.of16}
}

func (c colour) style() lipgloss.Style { return lipgloss.NewStyle().Foreground(c.terminal()) }

type palette struct {
	muted, faint        colour
	selection, selected colour
	accent, code, other colour
	good, warn, bad     colour
}

func paletteOf(name Name, darkTerminal bool) palette {
	switch {
	case name == Mono:
		return palette{}
	case name == HighContrast && darkTerminal:
		return palette{
			accent: colour{"#5fffff", "87", "14"}, code: colour{"#afd7ff", "153", "14"}, other: colour{"#ffafff", "219", "13"},
			good: colour{"#5fff87", "84", "10"}, warn: colour{"#ffff5f", "227", "11"}, bad: colour{"#ff8787", "210", "9"},
			selection: colour{"#00005f", "17", ""}, selected: colour{"#ffffff", "231", ""},
		}
	case name == HighContrast:
		return palette{
			accent: colour{"#0000af", "19", "4"}, code: colour{"#00424f", "23", "4"}, other: colour{"#5f005f", "53", "5"},
			good: colour{"#004d00", "22", "2"}, warn: colour{"#5f3700", "58", "5"}, bad: colour{"#870000", "88", "1"},
			selection: colour{"#ffffaf", "229", ""}, selected: colour{"#000000", "16", ""},
		}
	case name == Dark || name == Auto && darkTerminal:
		return palette{
			muted: colour{"#9399b2", "246", "7"}, faint: colour{"#4b5068", "240", "8"},
			selection: colour{"#282c40", "236", ""}, selected: colour{"#e6e9f5", "255", ""},
			accent: colour{"#82aaff", "111", "12"}, code: colour{"#7fd1c7", "116", "6"}, other: colour{"#c4a7f0", "183", "13"},
			good: colour{"#9ad17b", "150", "10"}, warn: colour{"#e8bd72", "179", "11"}, bad: colour{"#f7808f", "210", "9"},
		}
	}
	return palette{
		muted: colour{"#5d6473", "241", "8"}, faint: colour{"#b4bac6", "249", "8"},
		selection: colour{"#e4eaf6", "254", ""}, selected: colour{"#1b1e28", "234", ""},
		accent: colour{"#1f56c4", "26", "4"}, code: colour{"#0b6b70", "23", "6"}, other: colour{"#7a3fc0", "91", "5"},
		good: colour{"#1c7032", "28", "2"}, warn: colour{"#8a5700", "94", "3"}, bad: colour{"#bd2130", "124", "1"},
	}
}
