package certificate

import (
	"context"
	"os"

	"github.com/caddyserver/certmagic"
)

// A folder is the library's storage. It tells of the writes that fail, for which the library has no event.
type folder struct {
	*certmagic.FileStorage
	failed func(error)
}

func (f folder) Store(ctx context.Context, key string, value []byte) error {
	return f.noted(ctx, f.FileStorage.Store(ctx, key, value))
}

func (f folder) Lock(ctx context.Context, name string) error {
	return f.noted(ctx, f.FileStorage.Lock(ctx, name))
}

func (f folder) noted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() == nil {
		f.failed(err)
	}
	return err
}

// makePrivate also fails for a folder that belongs to another user, or is on a read-only disk.
func makePrivate(path string) error {
	const ownerOnly = 0o700
	if err := os.MkdirAll(path, ownerOnly); err != nil {
		return err
	}
	return os.Chmod(path, ownerOnly)
}
