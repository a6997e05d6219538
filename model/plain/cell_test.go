package plain

import "testing"

func TestCellIsNeverAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", " \t\n=1": "'=1", "\r=1": "␍=1", "\ufeff=1": "'\ufeff=1",
		"a;=1": "a;'=1", `a;"=1"`: `a;'"=1"`, "a\n=1": "a =1", "\x1b[2J": "␛[2J", "x = y - 1": "x = y - 1", "H-12": "H-12",
	} {
		if got := Cell(text); got != want {
			t.Errorf("Cell(%q) = %q, want %q", text, got, want)
		}
	}
}
