package storage_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"
	"time"

	"baton/storage"
	"baton/storage/storetest"
)

const upgradeVariable = "BATON_TEST_UPGRADE"

// slowMigration changes a table that holds data, and takes long enough to be killed in.
const slowMigration = `
	ALTER TABLE events ADD COLUMN later INTEGER NOT NULL DEFAULT 0;
	CREATE TABLE later AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000) SELECT i FROM n;
	UPDATE events SET later = 1`

// TestMain doubles as a newer Baton that upgrades a store, for a test to kill.
func TestMain(m *testing.M) {
	location := os.Getenv(upgradeVariable)
	if location == "" {
		os.Exit(m.Run())
	}
	storage.AddMigration(slowMigration)
	_ = os.Stdout.Close() // tells the test that the upgrade starts now
	must(storage.Open(location, storage.DefaultPatience).Exists(context.Background()))
}

func TestAKilledUpgradeIsAllOrNothing(t *testing.T) {
	var whole time.Duration
	for round := range storetest.Rounds(8, 200) + 1 {
		location := storetest.SQLite(t)
		d, old := openDesk(t, location)
		fill(t, d)
		before := storetest.Verify(t, old)
		if err := old.Close(); err != nil {
			t.Fatal(err)
		}

		upgrader := exec.Command(os.Args[0])
		upgrader.Env = append(os.Environ(), upgradeVariable+"="+location)
		started := must(upgrader.StdoutPipe())
		if err := upgrader.Start(); err != nil {
			t.Fatal(err)
		}
		must(io.ReadAll(started))
		if begun := time.Now(); round == 0 { // the first is left to finish, to learn when to kill the others
			if err := upgrader.Wait(); err != nil {
				t.Fatal(err)
			}
			whole = time.Since(begun)
		} else {
			time.Sleep(rand.N(whole))
			_, _ = upgrader.Process.Kill(), upgrader.Wait()
		}

		// Running the migration again would fail on any half of it that had been left.
		undo := storage.AddMigration(slowMigration)
		after := storetest.Verify(t, storetest.Open(t, location))
		undo()
		if after.Format != before.Format+1 || after.Events != before.Events {
			t.Fatalf("round %d: %+v became %+v", round, before, after)
		}
		if backup := storetest.Verify(t, storetest.Open(t, fmt.Sprintf("%s.format-%d.bak", location, before.Format))); backup.Events != before.Events {
			t.Fatalf("round %d: the backup has %d events", round, backup.Events)
		}
	}
}
