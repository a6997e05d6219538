package editor

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"baton/model/packetfile"
	"baton/themes"
	"baton/ui/widget"
)

func (ts *typesetter) source() []string {
	written, marks := packetfile.Written(ts.packet), map[int]widget.Mark{}
	for _, finding := range slices.Backward(ts.report.findings) {
		marks[written.Line(finding.Field, finding.Item)] = severityMark(finding.Severity)
	}
	lines, _ := numbered(ts.theme, packetfile.Markdown(ts.packet), marks, ts.width)
	return lines
}

// numbered shows text exactly as written, with marks beside line numbers. It also says where each line starts.
func numbered(t *themes.Theme, text string, marks map[int]widget.Mark, width int) (lines []string, starts []int) {
	source := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	digits := len(strconv.Itoa(len(source)))
	for i, line := range source {
		mark, style := " ", t.Text
		if m, marked := marks[i+1]; marked {
			mark = m.Render(t)
		}
		if strings.HasPrefix(line, "#") {
			style = t.Strong
		}
		starts = append(starts, len(lines))
		lines = append(lines, widget.Hang(mark+t.Muted.Render(fmt.Sprintf("%*d ", digits, i+1)), line, style, width)...)
	}
	return lines, starts
}
