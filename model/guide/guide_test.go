package guide_test

import (
	"testing"

	"baton/model"
	"baton/model/guide"
)

func TestEveryFieldHasAHintAndAnExample(t *testing.T) {
	for _, f := range model.Fields() {
		if advice := guide.For(f); advice.Hint == "" || advice.Example == "" {
			t.Errorf("%s: %+v", f, advice)
		}
	}
}
