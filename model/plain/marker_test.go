package plain

import "testing"

func TestCutBullet(t *testing.T) {
	for _, marker := range []string{"- ", "  * ", "•", "12. ", "3) ", "(4) ", "1、", "\uf0b7\t", "o\t"} {
		if got, rest := CutBullet(marker + "item"); got != marker || rest != "item" {
			t.Errorf("%q is cut into %q and %q", marker, got, rest)
		}
	}
	for _, line := range []string{"-1 is returned", "**Bold**", "2030. A year", "1.5 seconds", "o que falta", "--force"} {
		if marker, _ := CutBullet(line); marker != "" {
			t.Errorf("%q has the marker %q", line, marker)
		}
	}
}

func TestUnquoted(t *testing.T) {
	for line, want := range map[string]string{"> a": "a", " > >   - a": "  - a", ">": "", "a > b": "a > b"} {
		if got := Unquoted(line); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}
