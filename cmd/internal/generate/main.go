// Command generate fills a new store with a made-up history that ends now.
//
//	go run ./cmd/internal/generate -handoffs 100000 large.db
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"runtime/debug"
	"time"

	"baton/storage"
	"baton/storage/synthetic"
)

func main() {
	log.SetFlags(0)
	handoffs := flag.Int("handoffs", 10_000, "how many handoffs to make")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("name one new store: a file, or a postgres:// URL")
	}
	debug.SetGCPercent(800) // the heap is small and nearly all garbage
	store := storage.Open(flag.Arg(0), storage.DefaultPatience)
	if err := errors.Join(synthetic.Fill(context.Background(), store, *handoffs, time.Now()), store.Close()); err != nil {
		log.Fatal(err)
	}
}
