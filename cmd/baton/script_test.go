package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"baton/storage/storetest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"baton": main}) }

// TestScripts runs each folder of testdata/script. A script starts in an empty
// folder, with a scratch HOME whose git user is the supervisor "sam".
func TestScripts(t *testing.T) { runScripts(t, false) }

// TestEveryFeatureOnPostgres runs the same scripts on a server. One that is
// about SQLite's files starts with "[postgres] skip".
func TestEveryFeatureOnPostgres(t *testing.T) {
	storetest.NeedPostgres(t)
	runScripts(t, true)
}

func runScripts(t *testing.T, postgres bool) {
	conditions := map[string]bool{"corpus": os.Getenv("BATON_CORPUS") != "", "postgres": postgres}
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	areas, err := os.ReadDir(filepath.Join(testdata, "script"))
	if err != nil {
		t.Fatal(err)
	}
	for _, area := range areas {
		t.Run(area.Name(), func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir:       filepath.Join(testdata, "script", area.Name()),
				Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "repo": repo},
				Condition: func(name string) (bool, error) { return conditions[name], nil },
				Setup: func(env *testscript.Env) error {
					home := t.TempDir()
					env.Setenv("HOME", home)
					env.Setenv("TZ", "UTC")
					env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
					env.Setenv("TESTDATA", testdata)
					env.Setenv("BATON_CORPUS", os.Getenv("BATON_CORPUS"))
					if postgres {
						env.Setenv("BATON_STORE", storetest.Postgres(t))
					}
					config := "[user]\nname = sam\nemail = sam@example.com\n[init]\ndefaultBranch = main\n"
					return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o600)
				},
			})
		})
	}
}

// exits runs a command and checks its exit code: exits 2 baton --nonsense
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// repo makes the current folder a git repository with its files committed.
func repo(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "init", "-q"))
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", "Start"))
}
