package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCommandsAndWhatTheExitStatusTellsOfThem(t *testing.T) {
	for text, want := range map[string]string{
		"a; b | c":                            "a lost, b lost, c own",
		"a && X=1 timeout -s KILL 5 b":        "a shared, b shared",
		"a || b":                              "a lost, b own",
		"time { a; (b) }":                     "a lost, b own",
		"! a":                                 "a lost",
		"a &":                                 "a lost",
		"out=$(a); if b; then c; fi":          "a lost, b lost, c lost",
		`bash -lc "a && b \"x\"" | c`:         "a lost, b x lost, c own",
		`eval 'a; b'`:                         "a lost, b own",
		`\a my\ file "C:\src\\" 'x\y' "$F/z"`: `a my file C:\src\ x\y $F/z own`,
	} {
		line, err := Read(text)
		var got []string
		for _, c := range line.Commands {
			got = append(got, fmt.Sprint(c, " ", [...]string{"lost", "shared", "own"}[c.Exit]))
		}
		if err != nil || strings.Join(got, ", ") != want {
			t.Errorf("%s gave %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestWrites(t *testing.T) {
	got, err := Read(`echo a > "my file" 2>/dev/null; sh -c 'ls >> log' < in; (cd sub && ls | tee -a one); ls > two`)
	if want := []string{"my file", "log", "sub/one", "two"}; err != nil || !slices.Equal(got.Writes, want) {
		t.Errorf("got %q, %v; want %q", got.Writes, err, want)
	}
}

func TestJoinedArgumentsAreReadBack(t *testing.T) {
	args := []string{"if", "./...", "", "it's", "a b", "$HOME", "*", "x\ny", `\`}
	if line, err := Read(Join(args)); err != nil || !slices.Equal(line.Commands[0].Args, args) {
		t.Errorf("%s was read as %+v, %v", Join(args), line, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("go test $(a `b`) <<EOF\n$(c)\nEOF")
	f.Add("time")
	f.Add(strings.Repeat("eval ", 100))
	f.Fuzz(func(t *testing.T, text string) {
		line, _ := Read(text)
		for _, c := range line.Commands {
			if len(c.Args) == 0 {
				t.Errorf("%q has an empty command", text)
			}
		}
	})
}
