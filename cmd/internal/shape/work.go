package shape

import (
	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
)

// Checked is how a handoff and its gates stand.
type Checked struct {
	gate.Report
	Handoff
	// Result is the latest that was submitted.
	Result *model.Result `json:"result,omitempty"`
}

// OfChecked gives the shape of a call that judged the gates; refusal may be nil.
func OfChecked(c desk.Checked, refusal error) Checked {
	checked := Checked{Report: c.Report, Handoff: OfReceipt(c.Receipt, refusal)}
	if s := c.Work.Submission; s != nil {
		checked.Result = &s.Result
	}
	return checked
}

// Effect is how an effect stands after a call. A refused duplicate shows the first attempt.
type Effect struct {
	desk.EffectReceipt
	Error *Error `json:"error,omitempty"`
}
