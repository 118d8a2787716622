package store_test

import (
	"bytes"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
)

func TestAReceiptKeepsItsAnswer(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id, answer, expires := []byte{0, 1}, []byte("\x00\xffdone"), s.Now().Add(time.Minute)
	_, err := s.Receipt(ctx, id)
	wantError(t, "before the form", err, store.ErrNotFound)

	check(t, s.OpenReceipt(ctx, id, expires))
	check(t, s.OpenReceipt(ctx, []byte{0, 2}, expires))
	wantError(t, "the form again, meanwhile", s.OpenReceipt(ctx, id, expires), store.ErrReceived)
	if got := must(s.Receipt(ctx, id)); got != nil {
		t.Errorf("meanwhile the answer is %q", got)
	}
	check(t, s.CloseReceipt(ctx, id, answer))
	wantError(t, "the form again, afterwards", s.OpenReceipt(ctx, id, expires), store.ErrReceived)
	if got, other := must(s.Receipt(ctx, id)), must(s.Receipt(ctx, []byte{0, 2})); !bytes.Equal(got, answer) || other != nil {
		t.Errorf("the answer is %q, and another form's %q", got, other)
	}
}

func TestAFormWithoutAnAnswerCanBeSentAgain(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id, expires := []byte("form"), s.Now().Add(time.Minute)
	check(t, s.OpenReceipt(ctx, id, expires))
	check(t, s.CloseReceipt(ctx, id, nil))
	check(t, s.OpenReceipt(ctx, id, expires))
}

func TestOnlyOneServerOpensAReceipt(t *testing.T) {
	stores := twoStores(t)
	var opened atomic.Int64
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			if err := stores[i%2].OpenReceipt(t.Context(), []byte("form"), storetest.Start.Add(time.Minute)); err == nil {
				opened.Add(1)
			} else {
				wantError(t, "a later one", err, store.ErrReceived)
			}
		})
	}
	wg.Wait()
	if opened.Load() != 1 {
		t.Errorf("it was opened %d times", opened.Load())
	}
}

func TestExpiredReceiptsGoAndTheOthersStay(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	check(t, s.OpenReceipt(ctx, []byte("old"), s.Now()-1))
	check(t, s.OpenReceipt(ctx, []byte("new"), s.Now()+1))
	check(t, s.DeleteExpired(ctx, 0))
	_, err := s.Receipt(ctx, []byte("old"))
	wantError(t, "the expired one", err, store.ErrNotFound)
	_, err = s.Receipt(ctx, []byte("new"))
	check(t, err)
}
