package hook

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestAPanicAHangOrAnErrorGivesNoReply(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	for name, work := range map[string]func(context.Context) (*Reply, error){
		"panic": func(context.Context) (*Reply, error) { panic("broken") },
		"hang":  func(ctx context.Context) (*Reply, error) { <-release; return &Reply{}, ctx.Err() },
		"error": func(context.Context) (*Reply, error) { return &Reply{Decision: "block"}, errors.New("broken") },
	} {
		if reply, err := within(t.Context(), 50*time.Millisecond, work); reply != nil || err == nil {
			t.Errorf("%s: %v, %v", name, reply, err)
		}
	}
}
