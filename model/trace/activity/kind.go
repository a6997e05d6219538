package activity

import (
	"path"
	"slices"
	"strings"

	"baton/model/plain"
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

var (
	// toolchainOption stands between a program and its subcommand.
	toolchainOption = plain.Pattern(`^(go|cargo) (\+\S+|-C \S+|-q|--locked|--offline)`)

	testRunner = plain.Pattern(`^(gotestsum|pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|busted|ginkgo|behave|prove|` +
		`cargo nextest|node --test|cypress run|zig build test|xcodebuild .*test|` +
		`(go|cargo|mix|dotnet|swift|deno|flutter|dart|bazel|playwright|rails|sbt|stack|cabal|lein|ng|forge|manage\.py|artisan) test)( |$)`)
	builder = plain.Pattern(`^((go|cargo|dotnet|swift|zig|bazel|docker|vite|next|stack|cabal|lake|ng) build|cargo check|mix compile|` +
		`cmake --build|xcodebuild|javac|gcc|g\+\+|clang|rustc|py_compile|compileall|ninja|make$|make -j\S*$)( |$)`)
	linter = plain.Pattern(`^(go vet|golangci-lint|staticcheck|eslint|biome|oxlint|ruff|flake8|pylint|rubocop|shellcheck|cargo clippy|` +
		`mix credo|ktlint|swiftlint|phpcs|stylelint|gofmt -[ld]|(prettier|black|cargo fmt|mix format) .*--check\S*)( |$)`)
	typeChecker = plain.Pattern(`^(tsc|vue-tsc|svelte-check|mypy|pyright|mix dialyzer|phpstan|(dart|flutter) analyze)( |$)`)
	taskRunner  = plain.Pattern(`^(npm|pnpm|yarn|bun|make|just|task|gradlew?|mvnw?|rake|turbo|nx|composer|mage|hatch|pre-commit)$`)
	notATask    = plain.Pattern(`^(install|i|add|remove|uninstall|info|view|why|ls|list)$`)

	checksNothing  = plain.Pattern(`^(--version|--help|--collect-only|--co|--?list|--listTests|--no-run|--dry-run)$`)
	buildsAndTests = plain.Pattern(`^(mvnw? (.* )?(package|verify|install)|gradlew? (.* )?build)( |$)`)
	skipsTests     = plain.Pattern(`-DskipTests|-Dmaven\.test\.skip|-x test`)

	testName  = plain.Pattern(`(^|[^a-z])(tests?|specs?|e2e|pytest)([^a-z]|$)`)
	lintName  = plain.Pattern(`(^|[^a-z])(lint|linter|vet|clippy)([^a-z]|$)`)
	typesName = plain.Pattern(`type-?_?check|check[-:_]types|(^|[^a-z])tsc([^a-z]|$)`)
	buildName = plain.Pattern(`(^|[^a-z])(build|compile|assemble|package)([^a-z]|$)`)
	suiteName = plain.Pattern(`^(check|checks|verify|validate|precommit)(\.\w+)?$`)

	toolRuns = plain.Pattern(`(^|_)(run|exec|execute)_?(tests?|lint|linter|build)$|^(pytest|tests?|lint|build)$`)
)

// kindsOf says what a simple command checks.
func kindsOf(words []string) []Kind {
	name := path.Base(words[0])
	switch line := toolchainOption().ReplaceAllString(strings.Join(append([]string{name}, words[1:]...), " "), "$1"); {
	case slices.ContainsFunc(words, checksNothing().MatchString):
		return nil
	case buildsAndTests().MatchString(line) && !skipsTests().MatchString(line):
		return []Kind{Suite}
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
	case taskRunner().MatchString(name) && slices.ContainsFunc(words, notATask().MatchString):
		return nil
	case len(words) > 1 && (name == "pnpm" || name == "yarn") && kindsOf(words[1:2]) != nil: // these also run a package's program
		return kindsOf(words[1:])
	case taskRunner().MatchString(name):
		return taskKinds(words[1:])
	case isScript(words[0]):
		return taskKinds([]string{name})
	}
	return nil
}

func taskKinds(tasks []string) []Kind {
	var kinds []Kind
	for i, task := range tasks {
		if excluded := i > 0 && tasks[i-1] == "-x"; excluded || strings.HasPrefix(task, "-") || strings.ContainsAny(task, "/=") {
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
