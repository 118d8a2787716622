package store

import (
	"context"
	"errors"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ErrReceived means that a form has a receipt already.
var ErrReceived = errors.New("the form has been received before")

// OpenReceipt notes, until a time, that a form is being carried out. It may fail with ErrReceived.
func (s *Store) OpenReceipt(ctx context.Context, id []byte, expires play.Time) error {
	if err := spendOnReceipt(ctx); err != nil {
		return err
	}
	return s.db.Write(ctx, "open a receipt", func(t *db.Tx) error {
		return t.ExecOr(ErrReceived, `INSERT INTO receipts (id, expires_at) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING`, id, expires)
	})
}

func spendOnReceipt(ctx context.Context) error {
	if err := limit.Spend(ctx, limit.Receipt); err != nil {
		return err
	}
	return countRow(ctx, 0)
}

// CloseReceipt keeps a form's answer. With nil it forgets the form, which can then be sent again.
func (s *Store) CloseReceipt(ctx context.Context, id, answer []byte) error {
	limit.CountStored(ctx, len(answer))
	return s.db.Write(ctx, "close a receipt", func(t *db.Tx) error {
		if answer == nil {
			return t.Exec(`DELETE FROM receipts WHERE id = $1`, id)
		}
		return t.Exec(`UPDATE receipts SET answer = $1 WHERE id = $2`, answer, id)
	})
}

// Receipt returns a form's answer, or nil while it is being carried out.
func (s *Store) Receipt(ctx context.Context, id []byte) ([]byte, error) {
	return db.One(s.db.Read(ctx, "load a receipt"), db.Value[[]byte], `SELECT answer FROM receipts WHERE id = $1`, id)
}
