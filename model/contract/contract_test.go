package contract_test

import (
	"slices"
	"strings"
	"testing"

	"baton/model"
	"baton/model/contract"
)

func agreed() model.Packet {
	return model.Packet{
		Goal: "One event creates one charge", Scope: []string{"billing/"}, OutOfScope: []string{"billing/legacy/"},
		DoneCriteria: []string{"Replaying an event leaves 1 row in charges"},
		Authority:    &model.Authority{AllowedTools: []string{"Read", "Bash(go test:*)"}, ApprovalRequired: true},
		Memory:       &model.MemoryRights{},
	}
}

func TestOnlyWhatIsNotRestatedIsInherited(t *testing.T) {
	p := contract.Inherit(model.Packet{Goal: "Refund double charges"}, agreed(), false)
	if p.Goal != "Refund double charges" || slices.Contains(p.Inherited, model.FieldGoal) {
		t.Errorf("the restated goal is %q, and inherited are %v", p.Goal, p.Inherited)
	}
	if !slices.Equal(p.DoneCriteria, agreed().DoneCriteria) || !slices.Contains(p.Inherited, model.FieldDoneCriteria) {
		t.Errorf("the done criteria are %q, and inherited are %v", p.DoneCriteria, p.Inherited)
	}
}

func TestAFieldStaysInheritedUntilItIsReworded(t *testing.T) {
	before := contract.Inherit(model.Packet{}, agreed(), false)
	revised := before
	revised.Goal, revised.DoneCriteria = "Refund double charges", nil
	revised = contract.KeepInherited(revised, before)
	for field, want := range map[model.Field]bool{model.FieldGoal: false, model.FieldScope: true, model.FieldDoneCriteria: true} {
		if slices.Contains(revised.Inherited, field) != want || !revised.Has(field) {
			t.Errorf("%s: inherited are %v", field, revised.Inherited)
		}
	}
}

func TestWhatLoosensAContract(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*model.Packet)
		want   string
	}{
		"nothing changed":   {func(*model.Packet) {}, ""},
		"a criterion added": {func(p *model.Packet) { p.DoneCriteria = append(p.DoneCriteria, "The docs say so") }, ""},
		"a narrower tool":   {func(p *model.Packet) { p.Authority.AllowedTools = []string{"Bash(go test ./billing)"} }, ""},
		"another number":    {func(p *model.Packet) { p.DoneCriteria[0] = "Replaying an event leaves 2 rows in charges" }, "done criterion"},
		"no criteria":       {func(p *model.Packet) { p.DoneCriteria = []string{} }, "done criterion"},
		"a wider tool":      {func(p *model.Packet) { p.Authority.AllowedTools = []string{"Bash"} }, "grants Bash"},
		"any tool":          {func(p *model.Packet) { p.Authority.AllowedTools = nil }, "lifts the limit on tools"},
		"no approval":       {func(p *model.Packet) { p.Authority.ApprovalRequired = false }, "approval"},
		"writing memory":    {func(p *model.Packet) { p.Memory.MayWrite = true }, "memory to be written"},
	} {
		later := agreed()
		c.change(&later)
		got := strings.Join(contract.Loosened(agreed(), later), "; ")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhatEasesTheGates(t *testing.T) {
	earlier := model.Packet{Scope: []string{"billing/ except billing/keys/"}, OutOfScope: []string{"billing/legacy/"}}
	for name, c := range map[string]struct {
		scope, outOfScope []string
		want              string
	}{
		"the same":            {earlier.Scope, earlier.OutOfScope, ""},
		"narrower":            {[]string{"billing/a.go"}, earlier.OutOfScope, ""},
		"no exclusion":        {earlier.Scope, nil, "widens the scope to billing/legacy"},
		"no exception":        {[]string{"billing/"}, earlier.OutOfScope, "widens the scope to billing/keys"},
		"a file set in prose": {[]string{"billing/a.go", "Dependencies in go.mod"}, nil, "widens the scope to go.mod"},
		"no path":             {[]string{"The billing code"}, nil, "lifts the limit on files"},
	} {
		got := contract.EasedGates(earlier, model.Packet{Scope: c.scope, OutOfScope: c.outOfScope})
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
