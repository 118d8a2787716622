package coaching

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

var opening = game.New(game.Standard, game.Size{Rows: 2, Cols: 3}, game.Seed{})

func TestAFullQueueRefusesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		answers := make(chan error, cap(p.hints))
		for range cap(p.hints) {
			go func() {
				_, err := p.Analyse(t.Context(), opening)
				answers <- err
			}()
		}
		synctest.Wait()
		if _, err := p.Analyse(t.Context(), opening); !errors.Is(err, ErrBusy) {
			t.Errorf("past the queue: %v", err)
		}
		go p.Run(t.Context())
		for range cap(p.hints) {
			if err := <-answers; err != nil {
				t.Error(err)
			}
		}
	})
}

func TestASearchIsDroppedWhenItsAskerHasLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1)
		ctx, leave := context.WithCancel(t.Context())
		p.hints <- newSearch(ctx, func(*coach.Coach) { t.Error("the search ran") })
		leave()
		go p.Run(t.Context())
		synctest.Wait()
		if len(p.hints) != 0 {
			t.Error("the search is still queued")
		}
	})
}

func TestAReviewEndsWhenNobodyAsks(t *testing.T) {
	database := filepath.Join(t.TempDir(), "games.db")
	synctest.Test(t, func(t *testing.T) {
		faults := fault.NewLog(nil)
		opened, err := db.Open(t.Context(), database, faults)
		if err != nil {
			t.Fatal(err)
		}
		defer opened.Close()
		p := NewPool(1) // it does not run, so the review stays under way
		reviews := NewReviews(p, store.New(opened, func() play.Time { return 1 }, faults), faults)
		g := play.New(opening, game.Seed{}, play.Imported, 1)

		for range 10 {
			if report, _, err := reviews.Get(t.Context(), &g, play.Sight{Review: true, Advice: true}, View{}); report != nil || err != nil || len(p.reviews) != 1 {
				t.Fatalf("got %v, %v, with %d reviews under way", report, err, len(p.reviews))
			}
		}
		time.Sleep(abandonAfter)
		if len(p.reviews) != 0 {
			t.Error("the review goes on")
		}
	})
}

func TestSearchesThatAreGivenUpDoNotFillTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(1) // whose worker is busy, as it does not run
		impatient := limit.WithAccount(t.Context(), limit.New().Of(limit.Client{}))
		for range 2 * queuedPerWorker {
			ctx, cancel := context.WithTimeout(impatient, time.Second)
			if err := p.ask(ctx, func(*coach.Coach) {}); !errors.Is(err, context.DeadlineExceeded) {
				t.Fatalf("got %v", err)
			}
			cancel()
		}
		if len(p.hints) != 1 {
			t.Errorf("one address has %d searches in the queue", len(p.hints))
		}
	})
}
