package themes

import (
	"math"
	"strconv"
	"testing"
)

// contrast is the WCAG ratio of two colours written #rrggbb.
func contrast(a, b string) float64 {
	luminance := func(rgb string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			channel, _ := strconv.ParseUint(rgb[1+2*i:3+2*i], 16, 8)
			sum += weight * math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func TestTextIsReadableOnTheBackgroundAndTheSelection(t *testing.T) {
	for _, test := range []struct {
		name       Name
		dark       bool
		background string
		least      float64
	}{
		{Dark, true, "#1e1e1e", 4.5}, {Light, false, "#ffffff", 4.5}, {HighContrast, true, "#000000", 7}, {HighContrast, false, "#ffffff", 7},
	} {
		p := paletteOf(test.name, test.dark)
		for _, c := range []colour{p.muted, p.selected, p.accent, p.code, p.other, p.good, p.warn, p.bad} {
			for _, background := range []string{test.background, p.selection.rgb} {
				if c.rgb != "" && contrast(c.rgb, background) < test.least {
					t.Errorf("%s: %s on %s has a contrast of %.1f", test.name, c.rgb, background, contrast(c.rgb, background))
				}
			}
		}
	}
}

func TestAutoFollowsTheTerminalAndANamedThemeDoesNot(t *testing.T) {
	if paletteOf(Auto, true) != paletteOf(Dark, false) || paletteOf(Auto, false) != paletteOf(Light, true) {
		t.Error("auto is not the dark theme on a dark terminal and the light one on a light terminal")
	}
}
