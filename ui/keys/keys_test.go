package keys

import (
	"os"
	"testing"
)

func TestNoKeyHasTwoMeanings(t *testing.T) {
	for _, scope := range All() {
		seen := map[string]Action{}
		for _, binding := range scope.Bindings {
			if binding.Help == "" {
				t.Errorf("%s: %s has no help", scope.Name, binding.Action)
			}
			for _, key := range binding.Keys {
				if other, taken := seen[key]; taken {
					t.Errorf("%s: %q is both %s and %s", scope.Name, key, other, binding.Action)
				}
				seen[key] = binding.Action
				other, taken := shared().Lookup(key)
				if taken && other != binding.Action && !scope.Typing && !binding.shadows {
					t.Errorf("%s: %q hides %s; choose another key, or use shadow", scope.Name, key, other)
				}
			}
		}
	}
}

func TestAShadowedActionKeepsItsPlaceButLosesItsKey(t *testing.T) {
	layers := Scope{Bindings: []Binding{shadow("add", "a", "", "Add")}}.WithShared()
	if action, _ := layers.Lookup("a"); action != "add" {
		t.Errorf("a is %s", action)
	}
	if _, bound := layers[1:].Lookup("a"); bound || !layers[1].Has(Accept) {
		t.Errorf("the shared scope is %v", layers[1])
	}
}

func TestTypingSwitchesSharedKeysOff(t *testing.T) {
	if action, bound := Prompt().WithShared().Lookup("q"); bound {
		t.Errorf("q is %s while typing", action)
	}
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/keys.md"
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != reference() {
		t.Errorf("docs/keys.md is stale (%v); run: UPDATE=1 go test ./ui/keys", err)
	}
}
