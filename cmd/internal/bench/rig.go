package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"baton/storage/synthetic"
)

// rig is the programs under test, a git repository to run them in, and the stores.
type rig struct {
	baton, imports string
	// linked is baton as the linker left it. Linux may cache that file in larger pieces than a copy, and counts them all as resident.
	linked     string
	home, repo string
	sizes      sizes
	stores     [2]string
}

func newRig(scratch string, o options) (*rig, error) {
	r := &rig{
		baton: filepath.Join(scratch, "baton"), imports: filepath.Join(scratch, "imports"),
		linked: filepath.Join(scratch, "built", "baton"), home: scratch, repo: filepath.Join(scratch, "shop"), sizes: o.sizes,
	}
	log.Print("building")
	for _, cmd := range []*exec.Cmd{
		exec.Command("go", "build", "-o", filepath.Join(scratch, "built")+"/", "./cmd/baton", "./testdata/bench/imports"),
		exec.Command("cp", r.linked, filepath.Join(scratch, "built", "imports"), scratch),
		exec.Command("git", "init", "-q", r.repo),
		exec.Command("git", "-C", r.repo, "config", "user.name", synthetic.Supervisor),
	} {
		if _, err := output(cmd); err != nil {
			return nil, err
		}
	}
	folder, err := filepath.Abs(cmp.Or(o.stores, scratch))
	if err != nil {
		return nil, err
	}
	for size, handoffs := range o.sizes {
		r.stores[size] = filepath.Join(folder, strconv.Itoa(handoffs)+".db")
		if err := generate(r.stores[size], handoffs); err != nil {
			return nil, err
		}
		if err := r.checkFresh(size); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// generate runs in a process of its own, since a child's peak memory counts that of its parent.
func generate(store string, handoffs int) error {
	if _, err := os.Stat(store); err == nil {
		return nil
	}
	log.Printf("generating %s", store)
	_, err := output(exec.Command("go", "run", "./cmd/internal/generate", "-handoffs", strconv.Itoa(handoffs), store))
	return err
}

// checkFresh refuses a store that would flatter the reports, which look back from now.
func (r *rig) checkFresh(size int) error {
	const oldest = 12 * time.Hour
	var events []struct{ At time.Time }
	if err := ask(r.command(r.baton, size, "log", handoffID(r.sizes[size])), &events); err != nil {
		return fmt.Errorf("%w; remove the store to have it generated again", err)
	}
	if time.Since(events[0].At) > oldest {
		return fmt.Errorf("%s is more than %s old; remove it to have it generated again", r.stores[size], oldest)
	}
	return nil
}

func handoffID(number int) string { return "H-" + strconv.Itoa(number) }

// command runs a program as the supervisor would, with none of this machine's settings.
func (r *rig) command(program string, size int, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = r.repo
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.home, "GIT_CONFIG_NOSYSTEM=1", "BATON_STORE=" + r.stores[size],
		"TERM=xterm-256color", "COLORTERM=truecolor",
	}
	return cmd
}

// ask decodes a command's JSON.
func ask[T any](cmd *exec.Cmd, answer *T) error {
	cmd.Args = append(cmd.Args, "--json")
	out, err := output(cmd)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, answer)
}
