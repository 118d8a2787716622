package coaching

import (
	"context"
	"errors"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/learning"
	"live2048/web/internal/store"
)

// restPerWork keeps summaries to a tenth of one core, however many games are waiting.
// The wait for the writer counts as work, so they all but stop while a server is busy.
const restPerWork = 9

// Summarise works out the summary of each game that lacks one, the newest first, so that no page has to.
func (r *Reviews) Summarise(ctx context.Context) error {
	for {
		began := time.Now()
		g, err := r.store.Unsummarised(ctx)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		var summary learning.Summary // which stays empty for a game that is damaged
		if whole, err := r.store.Record(ctx, &g); errors.Is(err, fault.ErrStorage) || ctx.Err() != nil {
			return err
		} else if err == nil && !g.Damaged {
			summary = learning.Summarise(whole)
		}
		if err := r.store.SaveSummary(ctx, &g, summary); err != nil || !fault.Sleep(ctx, restPerWork*time.Since(began)) {
			return err
		}
	}
}
