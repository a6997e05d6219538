// Package tracetest makes runs for tests and benchmarks.
package tracetest

import (
	"fmt"
	"strings"
	"time"

	"baton/model/trace"
	"baton/model/trace/compose"
)

// Long is a run of at least so many steps. It delegates every fifty, and no two briefs are alike.
func Long(steps int) *trace.Run {
	lead := compose.Start("lead", "Convert every handler to the new router.", time.Unix(0, 0))
	source := strings.Repeat("func handle(w http.ResponseWriter, r *http.Request) { serve(w, r) }\n", 15)
	for n := 0; len(lead.Run().Steps) < steps; n++ {
		file := fmt.Sprintf("api/handler%d.go", n%200)
		worker := lead.Delegate(fmt.Sprint("worker-", n%12), "", fmt.Sprintf(
			"Convert %s, batch %d. The old router probably strips trailing slashes. Run `go test ./api/` before you report.", file, n))
		for i := range 12 {
			worker.Say(fmt.Sprintf("Route %d of batch %d is next, and it seems to need a new pattern.", i, n))
			worker.Read(file, source)
			worker.Edit(file, "+ mux.Handle(pattern, handler)")
			worker.Shell(fmt.Sprintf("go test ./api/ -run TestRoute%d_%d", n, i), i%2, "ok  \tshop/api\t0.1s")
		}
		worker.Return(fmt.Sprintf("Updated %s in batch %d. All tests pass.", file, n))
	}
	return lead.Run()
}
