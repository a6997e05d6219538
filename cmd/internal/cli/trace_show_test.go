package cli

import (
	"bytes"
	"encoding/json"
	"testing"

	"baton/model/trace/audit"
	"baton/model/trace/tracetest"
)

func TestALongAuditIsTheSameJSON(t *testing.T) {
	audited := audit.Of(tracetest.Long(600), audit.Env{})
	var whole, streamed bytes.Buffer
	(&app{Streams: Streams{Out: &whole}}).printJSON(audited)
	(&app{Streams: Streams{Out: &streamed}}).printLongAudit(*audited)
	var want, got bytes.Buffer
	if err := json.Compact(&want, whole.Bytes()); err != nil {
		t.Fatal(err)
	}
	if err := json.Compact(&got, streamed.Bytes()); err != nil || len(audited.Boundaries) < 2 || got.String() != want.String() {
		t.Errorf("%d boundaries streamed as other JSON (%v)", len(audited.Boundaries), err)
	}
}
