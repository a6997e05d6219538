package activity

import (
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
)

// Kind says what a check checks.
type Kind string

// The kinds of check.
const (
	Tests Kind = "tests"
	Build Kind = "build"
	Lint  Kind = "lint"
	Types Kind = "type check"
	// Suite is a project's own bundle, such as "make check", which may hold any of the others.
	Suite Kind = "checks"
)

// Check is one run of a check.
type Check struct {
	Step    trace.StepID
	Agent   trace.AgentID
	Kind    Kind
	Command string
	// Status is empty when the log does not show the result.
	Status model.CheckStatus
}

// Shows reports whether the run bears on a claim of that kind. Tests that pass were built.
func (c Check) Shows(kind Kind) bool {
	compiled := (kind == Build || kind == Types) && (c.Kind == Tests || c.Kind == Build || c.Kind == Types)
	return c.Kind == kind || c.Kind == Suite || kind == Suite || compiled && c.Status == model.Passed
}

// Narrows reports whether the run covers only part of what an earlier one did.
func (c Check) Narrows(earlier Check) bool {
	return c.Kind == earlier.Kind && c.Command != earlier.Command && program(c.Command) == program(earlier.Command) &&
		narrower(c.Command, earlier.Command)
}

func narrower(command, than string) bool {
	own, other := targets(command), targets(than)
	return len(other) < len(own) && !slices.ContainsFunc(other, func(t string) bool {
		return !slices.ContainsFunc(own, func(o string) bool { return strings.HasPrefix(bare(o), bare(t)) })
	})
}

func program(command string) string {
	name, _, _ := strings.Cut(command, " ")
	return name
}

// targets are the arguments that select some of the tests.
func targets(command string) []string {
	words := strings.Fields(command)
	return slices.DeleteFunc(words[min(1, len(words)):], func(word string) bool {
		return !selects().MatchString(word) || wholeSuite().MatchString(word)
	})
}

// Covers reports whether a command that ran does all that an asked one does.
// Flags that only change how much is printed, and the like, do not count.
func Covers(ran, asked string) bool {
	have, want := strings.Fields(ran), strings.Fields(asked)
	if len(have) == 0 || len(want) == 0 || path.Base(have[0]) != path.Base(want[0]) || narrower(ran, asked) {
		return false
	}
	everything := slices.Contains(have, "./...") || len(targets(ran)) == 0 && len(kindsOf(have)) > 0
	return !slices.ContainsFunc(want[1:], func(word string) bool {
		optional := strings.HasPrefix(word, "-") && !widens().MatchString(word) || word == "run" || everything && selects().MatchString(word)
		return !optional && !slices.ContainsFunc(have, func(h string) bool { return bare(h) == bare(word) })
	})
}

func bare(argument string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(argument, "./"), "..."), "/")
}

// Asked is a simple command that somebody wrote down, with what it checks, if anything.
type Asked struct {
	Text string
	Kind Kind
}

// Parse lists the commands of a shell line that do more than look or change directory.
func Parse(line string) []Asked {
	var asked []Asked
	for _, p := range newShellReader().read(line).programs {
		switch {
		case len(p.kinds) > 0:
			asked = append(asked, Asked{p.text, p.kinds[0]})
		case !p.inert:
			asked = append(asked, Asked{Text: p.text})
		}
	}
	return asked
}

var (
	selects = plain.Pattern(`^[^-].*(/|::|\.[a-z]{2,4}$)|^(-run|-k|-t|-g|--filter|--grep|--testNamePattern|-Dtest)(=|$)`)

	wholeSuite = plain.Pattern(`^(\./(\.\.\.)?|(\./)?(tests?|spec)/)$`)
	widens     = plain.Pattern(`^(-race|--all|--all-\w+|--workspace|--strict)$`)

	// toolchainOption stands between a program and its subcommand.
	toolchainOption = plain.Pattern(`^(go|cargo) (\+\S+|-C \S+|-q|--locked|--offline)`)

	testRunner = plain.Pattern(`^(gotestsum|pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|busted|` +
		`cargo nextest|node --test|cypress run|zig build test|xcodebuild .*test|` +
		`(go|cargo|mix|dotnet|swift|deno|flutter|dart|bazel|playwright|rails|sbt|stack|cabal|lein|ng|forge|manage\.py|artisan) test)( |$)`)
	builder = plain.Pattern(`^((go|cargo|dotnet|swift|zig|bazel|docker|vite|next|stack|cabal|lake|ng) build|cargo check|mix compile|` +
		`cmake --build|xcodebuild|javac|gcc|g\+\+|clang|rustc|py_compile|compileall|ninja|make$|make -j\S*$)( |$)`)
	linter = plain.Pattern(`^(go vet|golangci-lint|staticcheck|eslint|biome|oxlint|ruff|flake8|pylint|rubocop|shellcheck|cargo clippy|` +
		`mix credo|ktlint|swiftlint|phpcs|stylelint|gofmt -[ld]|(prettier|black|cargo fmt|mix format) .*--check\S*)( |$)`)
	typeChecker = plain.Pattern(`^(tsc|vue-tsc|svelte-check|mypy|pyright|mix dialyzer|phpstan|(dart|flutter) analyze)( |$)`)
	taskRunner  = plain.Pattern(`^(npm|pnpm|yarn|bun|make|just|task|gradlew?|mvnw?|rake|turbo|nx|composer|mage|hatch|pre-commit)$`)
	notATask    = plain.Pattern(`^(install|i|add|remove|uninstall|info|view|why|ls|list|--version|--help|--collect-only|--list)$`)

	testName  = plain.Pattern(`(^|[^a-z])(tests?|specs?|e2e|pytest)([^a-z]|$)`)
	lintName  = plain.Pattern(`(^|[^a-z])(lint|linter|vet|clippy)([^a-z]|$)`)
	typesName = plain.Pattern(`type-?_?check|check[-:_]types|(^|[^a-z])tsc([^a-z]|$)`)
	buildName = plain.Pattern(`(^|[^a-z])(build|compile|assemble|package)([^a-z]|$)`)
	suiteName = plain.Pattern(`^(check|checks|verify|validate|precommit)(\.\w+)?$`)

	toolRuns    = plain.Pattern(`(^|_)(run|exec|execute)_?(tests?|lint|linter|build)$|^(pytest|tests?|lint|build)$`)
	runsCode    = plain.Pattern(`exec|run|python|code|terminal|shell|bash|stdin|diagnos|skill`)
	bookkeeping = plain.Pattern(`^(todo|task(create|update|list|get|output)|update_plan|tool_?search|askuser|(enter|exit)planmode|think|mcp__baton__)`)
	scratchPath = plain.Pattern(`^(/private)?/(tmp|dev|var/folders|var/tmp)/|(^|/)\.(claude|codex)/(plans|projects|todos|memories)/|/AppData/Local/Temp/|\.(log|out|tmp)$`)
)

// kindsOf says what a simple command checks.
func kindsOf(words []string) []Kind {
	name := path.Base(words[0])
	if slices.ContainsFunc(words[1:], notATask().MatchString) {
		return nil
	}
	switch line := toolchainOption().ReplaceAllString(strings.Join(append([]string{name}, words[1:]...), " "), "$1"); {
	case testRunner().MatchString(line):
		return []Kind{Tests}
	case linter().MatchString(line):
		return []Kind{Lint}
	case typeChecker().MatchString(line):
		return []Kind{Types}
	case builder().MatchString(line):
		return []Kind{Build}
	case line == "make ci" || strings.HasPrefix(line, "pre-commit run"):
		return []Kind{Suite}
	case taskRunner().MatchString(name):
		return taskKinds(words[1:])
	case isScript(words[0]):
		return taskKinds([]string{name})
	}
	return nil
}

func taskKinds(tasks []string) []Kind {
	var kinds []Kind
	for _, task := range tasks {
		if strings.HasPrefix(task, "-") || strings.ContainsAny(task, "/=") {
			continue
		}
		if kind := namedKind(strings.ToLower(task)); kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func namedKind(name string) Kind {
	switch {
	case typesName().MatchString(name):
		return Types
	case testName().MatchString(name):
		return Tests
	case lintName().MatchString(name):
		return Lint
	case buildName().MatchString(name):
		return Build
	case suiteName().MatchString(name):
		return Suite
	}
	return ""
}

func toolKind(tool string) Kind {
	return namedKind(strings.ReplaceAll(toolRuns().FindString(tool), "run", ""))
}

// exitLink says what a shell line's exit status tells of one command in it.
type exitLink int

const (
	exitIsLost   exitLink = iota // piped, or followed by another command
	exitIsShared                 // joined by &&: success is its own, failure may be another's
	exitIsOwn
)

var (
	testsFailed = plain.Pattern(`^\s*(--- FAIL|FAIL\b|FAILED\b|not ok \d|test result: FAILED|[= ]*no tests ran|No tests found)|` +
		`(^|[\s,(|=])[1-9]\d* (failed|failing|failures?)\b|\b(Failures|Failed|fail):? +[1-9]`)
	failedVerdict = plain.Pattern(`^(FAIL(\s|$)|test result: FAILED|FAILED \(|[=\s]*(Tests:? +)?[1-9]\d* (failed|failing)\b)`)
	testsPassed   = plain.Pattern(`^(ok +\t|ok\s+\S+\s+(\(cached\)|[\d.]+s)|PASS\b|OK( \(.*\))?$|test result: ok)|` +
		`\b[1-9]\d* (passed|passing)\b|\b0 failures\b|All tests passed`)
	toolFailed = plain.Pattern(`^error(\[\w+\])?:|\berror TS\d+|\bFound [1-9]\d* errors?|BUILD FAIL|^make.*\*\*\*|^npm (ERR!|error)|\([1-9]\d* errors?,`)
	toolPassed = plain.Pattern(`BUILD SUCCE|[Cc]ompiled successfully|All checks passed|no issues found|^0 issues|^\s*Finished |built in \d`)
)

// verdictWords are cheap to look for, and spare the patterns nearly every line of output.
var verdictWords = []string{"FAIL", "ail", "ok", "OK", "PASS", "pass", "rror", "***", "ERR", "o tests", "SUCC", "succ", "issues", "Finished", "built in"}

func prints(output string, matches func(string) bool) bool {
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if slices.ContainsFunc(verdictWords, func(word string) bool { return strings.Contains(line, word) }) && matches(plain.Uncoloured(line)) {
			return true
		}
	}
	return false
}

func printsTests(output string) bool {
	return prints(output, testsPassed().MatchString) || prints(output, testsFailed().MatchString)
}

// printsFailedTests knows a runner's own closing verdict, which outweighs the exit status of a script that hides it.
func printsFailedTests(output string) bool {
	const closing = 400
	return prints(output[max(len(output)-closing, 0):], failedVerdict().MatchString)
}

func newCheck(step *trace.Step, kind Kind, command string, exit exitLink) Check {
	return Check{Step: step.ID, Agent: step.Agent, Kind: kind, Command: command, Status: result(step.Call, kind, exit)}
}

// result trusts the exit status where it is the check's own, and otherwise reads the output.
func result(call *trace.Call, kind Kind, exit exitLink) model.CheckStatus {
	failed, passed := toolFailed(), toolPassed()
	if kind == Tests || kind == Suite {
		failed, passed = testsFailed(), testsPassed()
	}
	exitedBadly := call.Status == trace.CallFailed || call.Exit != nil && *call.Exit != 0
	switch {
	case call.Status == trace.CallNoResult:
		return ""
	case exitedBadly && exit == exitIsOwn:
		return model.Failed
	case !exitedBadly && exit != exitIsLost && call.Exit != nil && (kind != Tests || !printsFailedTests(call.Output)):
		return model.Passed
	case prints(call.Output, failed.MatchString):
		return model.Failed
	case !exitedBadly && exit != exitIsLost, prints(call.Output, passed.MatchString):
		return model.Passed
	}
	return ""
}
