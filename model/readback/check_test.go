package readback

import (
	"slices"
	"strings"
	"testing"

	"baton/model"
)

func webhookOffer() Offer {
	return Offer{
		Revision: 2,
		Packet: model.Packet{
			Title:          "Stop double charges on webhook retries",
			Goal:           "A webhook delivered twice with the same event id creates one charge.",
			RequiredChange: []string{"Look up the event id before creating the charge"},
			Risks: []model.Risk{
				{Text: "Two deliveries can race between the lookup and the insert"},
				{Text: "No staging credentials for the payment provider", Kind: model.Blocker},
			},
			Authority: &model.Authority{AllowedTools: []string{"Read", "Edit", "Bash(go test:*)"}, ApprovalRequired: true},
		},
		Pins: []model.Pin{
			{Name: "billing/webhook.go", Version: "4f2a9c01d3e5", Hash: "4f2a9c01d3e5"},
			{Name: "design doc", Version: "v3"},
		},
		Checkout: map[string]string{"billing/webhook.go": "4f2a9c01d3e5"},
	}
}

func fairReadBack() model.ReadBack {
	return model.ReadBack{
		Revision: 2, Goal: "No duplicate charge when a webhook is retried", NextAction: "Check the event id before charging",
		Artifacts:    []string{"billing/webhook.go@4f2a9c01d3e5", "design doc@v3"},
		Risks:        []string{"Concurrent deliveries could both pass the lookup", "Staging credentials are missing"},
		AllowedTools: []string{"Read", "Edit", "go test"}, ApprovalRequired: true,
	}
}

func TestCheck(t *testing.T) {
	type change func(*Offer, *model.ReadBack)
	artifacts := func(names ...string) change { return func(_ *Offer, r *model.ReadBack) { r.Artifacts = names } }
	risks := func(texts ...string) change { return func(_ *Offer, r *model.ReadBack) { r.Risks = texts } }
	tools := func(rules ...string) change { return func(_ *Offer, r *model.ReadBack) { r.AllowedTools = rules } }
	checkout := func(hash string) change {
		return func(o *Offer, _ *model.ReadBack) { o.Checkout["billing/webhook.go"] = hash }
	}
	for name, c := range map[string]struct {
		change  change
		point   model.Point
		verdict model.Verdict
		reason  string
	}{
		"goal by its title": {func(_ *Offer, r *model.ReadBack) { r.Goal = "Retried webhooks stop double charging" }, model.PointGoal, model.Match, "key terms"},
		"negated order": {func(_ *Offer, r *model.ReadBack) {
			r.NextAction = "Do not look up the event id before creating the charge"
		}, model.PointNextAction, model.Mismatch, "negates"},
		"goal negated": {func(_ *Offer, r *model.ReadBack) { r.Goal = "Must not create a charge" }, model.PointGoal, model.Mismatch, "negates"},
		"negated for another case": {func(_ *Offer, r *model.ReadBack) {
			r.NextAction = "Check the event id; if it is known, do not create a charge"
		}, model.PointNextAction, model.Unsure, "negates"},
		"order turned fairly": {func(_ *Offer, r *model.ReadBack) {
			r.NextAction = "Do not create the charge before you look up the event id"
		}, model.PointNextAction, model.Match, "key terms"},
		"risk said to be absent":     {risks("There is no race between the lookup and the insert", "Staging credentials are missing"), model.PointRisks, model.Mismatch, "denies"},
		"risk given by its cause":    {risks("There is no lock, so deliveries race between lookup and insert", "Staging credentials are missing"), model.PointRisks, model.Match, "covers"},
		"no next action":             {func(_ *Offer, r *model.ReadBack) { r.NextAction = "" }, model.PointNextAction, model.Mismatch, "restate"},
		"base name and prefix":       {artifacts("`webhook.go` (4F2A)", "Design doc, version 3"), model.PointArtifacts, model.Match, "2 artifacts"},
		"in a sentence and a row":    {artifacts("I read billing/webhook.go#4f2a", "| **design doc** | v3 |"), model.PointArtifacts, model.Match, "2 artifacts"},
		"as a link":                  {artifacts("[webhook.go](billing/webhook.go) @ 4f2a", "design doc@v3"), model.PointArtifacts, model.Match, "2 artifacts"},
		"tools without commas":       {tools("Read Edit"), model.PointAuthority, model.Match, "approval"},
		"wider tool without a comma": {tools("Read WebFetch"), model.PointAuthority, model.Mismatch, "“WebFetch” beyond"},
		"stale hash":                 {artifacts("webhook.go@9c01", "design doc@v3"), model.PointArtifacts, model.Mismatch, "pinned billing/webhook.go@4f2a9c01d3e5"},
		"too short a prefix":         {artifacts("webhook.go@4", "design doc@v3"), model.PointArtifacts, model.Mismatch, "webhook.go@4,"},
		"longer version":             {artifacts("webhook.go@4f2a", "design doc@v3.1"), model.PointArtifacts, model.Mismatch, "design doc@v3.1"},
		"another folder":             {artifacts("api/webhook.go@4f2a", "design doc@v3"), model.PointArtifacts, model.Mismatch, "leaves out"},
		"no version":                 {artifacts("webhook.go", "design doc@v3"), model.PointArtifacts, model.Mismatch, "no version"},
		"old revision":               {func(_ *Offer, r *model.ReadBack) { r.Revision = 1 }, model.PointArtifacts, model.Mismatch, "revision 2 is on offer"},
		"no revision":                {func(_ *Offer, r *model.ReadBack) { r.Revision = 0 }, model.PointArtifacts, model.Mismatch, "no revision"},
		"file changed":               {checkout("aaaabbbbcccc"), model.PointArtifacts, model.Mismatch, "aaaabbbbcccc in your checkout"},
		"file gone":                  {checkout(""), model.PointArtifacts, model.Mismatch, "missing from your checkout"},
		"no checkout":                {func(o *Offer, _ *model.ReadBack) { o.Checkout = nil }, model.PointArtifacts, model.Match, ""},
		"risks in one line":          {risks("a race between deliveries, and no staging credentials"), model.PointRisks, model.Match, "2 open risks"},
		"risk left out":              {risks("Staging credentials are missing"), model.PointRisks, model.Mismatch, "can race"},
		"no risks":                   {risks("None"), model.PointRisks, model.Mismatch, "staging credentials"},
		"risk denied":                {risks("There is no risk of a race between deliveries", "staging credentials"), model.PointRisks, model.Mismatch, "denies"},
		"risk barely touched":        {risks("Deliveries may be slow", "staging credentials"), model.PointRisks, model.Unsure, "barely"},
		"fewer tools":                {tools("read.", "Bash(go test ./x)"), model.PointAuthority, model.Match, "approval"},
		"wider tool":                 {tools("Read", "Bash"), model.PointAuthority, model.Mismatch, "“Bash” beyond"},
		"no tools":                   {tools(), model.PointAuthority, model.Unsure, "names no tool"},
		"approval left out":          {func(_ *Offer, r *model.ReadBack) { r.ApprovalRequired = false }, model.PointAuthority, model.Mismatch, "approval"},
		"nothing granted":            {func(o *Offer, _ *model.ReadBack) { o.Packet.Authority.AllowedTools = []string{} }, model.PointAuthority, model.Mismatch, "no tools"},
	} {
		t.Run(name, func(t *testing.T) {
			offer, said := webhookOffer(), fairReadBack()
			c.change(&offer, &said)
			for _, got := range Check(offer, said) {
				if got.Point != c.point && got.Verdict != model.Match || got.Point == c.point && (got.Verdict != c.verdict || !strings.Contains(got.Reason, c.reason)) {
					t.Errorf("%s is %s: %s", got.Point, got.Verdict, got.Reason)
				}
			}
		})
	}
}

func TestAReasonNamesEachTermOnce(t *testing.T) {
	said := fairReadBack()
	said.Goal = "One charge is created when the same webhook event is delivered twice"
	if reason := Check(webhookOffer(), said)[0].Reason; strings.Count(reason, "twice") != 1 {
		t.Errorf("got %q", reason)
	}
}

func TestSilentPacketIsNeverTicked(t *testing.T) {
	got := Check(Offer{Revision: 2}, fairReadBack())
	if len(got.With(model.NotStated)) != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestPinsWithOneBaseName(t *testing.T) {
	offer := Offer{Pins: []model.Pin{{Name: "a/main.go", Version: "v1"}, {Name: "b/main.go", Version: "v2"}}}
	got := Check(offer, model.ReadBack{Artifacts: []string{"main.go@v2", "main.go@v1"}})
	if got.Overall() != model.Match {
		t.Errorf("got %+v", got)
	}
}

func TestSides(t *testing.T) {
	packet, receiver := Sides(webhookOffer(), model.ReadBack{Revision: 1}, model.PointArtifacts)
	if !slices.Equal(packet, []string{"billing/webhook.go@4f2a9c01d3e5", "design doc@v3", "revision 2"}) || !slices.Equal(receiver, []string{"revision 1"}) {
		t.Errorf("got %q and %q", packet, receiver)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("Do not move a/b.go from 30s to 1.5 min twice", "不要 once half a minute")
	f.Fuzz(func(t *testing.T, source, answer string) {
		offer := Offer{Packet: model.Packet{Goal: source, Risks: []model.Risk{{Text: source}}}, Pins: []model.Pin{{Name: source, Version: answer}}}
		Check(offer, model.ReadBack{Goal: answer, Risks: []string{answer}, Artifacts: []string{answer}})
		if got := Check(offer, model.ReadBack{Goal: source, Risks: []string{source}}); got[0].Verdict == model.Match || got[0].Verdict == model.Mismatch || got[3].Verdict == model.Mismatch {
			t.Errorf("a copy of %q got %+v", source, got)
		}
	})
}
