package ui_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/ui/uitest"
)

// Whatever is pressed in the demo, and whatever is purged meanwhile, the screen neither panics nor overflows.
func TestAnyKeys(t *testing.T) {
	keys := strings.Fields(`enter enter enter enter enter esc esc esc j j j j k k G g pgdown tab 0 1 2 2 3 3 4 4 4 5 5 6 { } y y y space ctrl+s
		a A r x X D o R O W F p e n s S d c C t w u P - + f l l h / z Z m H E ] [ v N i b ! : ? 字`)
	t.Setenv("VISUAL", "true")
	seeds := uint64(2)
	if os.Getenv("BATON_TEST_LONG") != "" {
		seeds = 40
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := uitest.NewDemoWorld(t)
			s, random := w.Arrive(80, 24), rand.New(rand.NewPCG(seed, 1))
			for range 600 {
				switch random.IntN(60) {
				case 0, 1:
					s.Resize(40+random.IntN(170), 10+random.IntN(40))
				case 2:
					s.Resize(40+random.IntN(10), 10+random.IntN(3))
				case 3, 4:
					s.Wait(time.Second)
				case 5:
					_, _ = w.Desk.Purge(w.Context(), model.ID(15+random.IntN(15)).String()) // some do not exist
					s.Poll()
				case 6, 7, 8:
					s.Press("esc", "esc", "esc")
				}
				s.Press(keys[random.IntN(len(keys))]).Text()
			}
		})
	}
}
