package activity

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/shell"
	"baton/model/trace"
)

func newCheck(step *trace.Step, kind Kind, command string, exit shell.Exit) Check {
	return Check{Step: step.ID, Agent: step.Agent, Kind: kind, Command: command, Status: result(step.Call, kind, exit)}
}

// result trusts the exit status where it is the check's own, and otherwise reads the output.
func result(call *trace.Call, kind Kind, exit shell.Exit) model.CheckStatus {
	failed, passed := toolFailed(), toolPassed()
	if kind == Tests || kind == Suite {
		failed, passed = testsFailed(), testsPassed()
	}
	exitedBadly := call.Status == trace.CallFailed || call.Exit != nil && *call.Exit != 0
	switch {
	case call.Status == trace.CallNoResult:
		return ""
	case exitedBadly && exit == shell.ExitOwn:
		return model.Failed
	case !exitedBadly && exit != shell.ExitLost && call.Exit != nil && (kind != Tests || !printsFailedTests(call.Output)):
		return model.Passed
	case prints(call.Output, failed.MatchString):
		return model.Failed
	case !exitedBadly && exit != shell.ExitLost, prints(call.Output, passed.MatchString):
		return model.Passed
	}
	return ""
}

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
