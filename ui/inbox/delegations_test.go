package inbox_test

import (
	"testing"

	"baton/model"
	"baton/ui/uitest"
)

func TestDelegationsAreAKeyAwayAndNeedNobody(t *testing.T) {
	s := uitest.NewWorld(t).Open(80, 24).Press("d").Sees("No delegation has been seen")
	s.Check(nil, s.As("agent").ObserveDelegation(t.Context(), model.Agent{Session: "s1"}, model.Delegation{
		Call: "t1", Receiver: "Explore", Title: "Find the callers", Brief: "List who calls \x1b[31mCharge.",
		Outcome: model.DelegationReturned, Report: "Three callers.",
	}))
	s.Poll().Lacks("NEEDS YOU", "Find the callers")
	s.Press("d").Sees("D-1 Find the callers", "returned").Press("enter").Sees("agent → Explore", "List who calls ␛[31mCharge.", "Three callers.")
}
