package lint

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"baton/model"
)

func TestTheManualListsTheRulesAndKinds(t *testing.T) {
	const page = "../../docs/lint.md"
	rules := "| Rule | Severity | Finds |\n|---|---|---|\n"
	for _, spec := range Rules() {
		rules += fmt.Sprintf("| `%s` | %s | %s |\n", spec.ID, spec.Severity, spec.Summary)
	}
	kinds := "| Kind | Required | One warning together when absent |\n|---|---|---|\n"
	keys := func(fields []model.Field) string { return strings.ReplaceAll(model.List(fields), ", ", "`, `") }
	for _, kind := range model.Kinds() {
		kinds += fmt.Sprintf("| `%s` | `%s` | `%s` |\n", kind, keys(kind.Required()), keys(kind.Recommended()))
	}
	written, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	current := string(written)
	for start, table := range map[string]string{"Rule": rules, "Kind": kinds} {
		old := regexp.MustCompile(`(?m)^\| ` + start + ` \|.*\n(\|.*\n)*`).FindString(current)
		current = strings.Replace(current, old, table, 1)
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(page, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if current != string(written) {
		t.Error("docs/lint.md is stale; run: UPDATE=1 go test ./model/lint")
	}
}
