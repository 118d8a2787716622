// Package frames holds what sockets send, in HTML and in JSON, and carries out the commands that they bring.
package frames

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"

	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
)

// An update is what one frame tells.
type update struct {
	table  *live.Table // nil for the coach's game
	view   *live.View
	sent   *live.View // in the socket's last frame; nil in its first
	viewer play.Viewer
	now    play.Time
	ack    int // the commands handled so far
	Answer     // to the last of them, if this frame is its answer
}

// An Encoder writes the frames of one socket.
type Encoder interface {
	encode(f *Frame, u update) error
}

// EncoderFor returns the encoding that a socket's route asks for. chance may be nil.
func EncoderFor(c *request.Context, chance ChanceSource) Encoder {
	share := c.Share()
	if c.IsAPI() {
		return &jsonFrames{language: c.Language(), share: share}
	}
	return &htmlFrames{language: c.Language(), share: share, chance: chance}
}

// A Frame is a buffer with the context that templ needs, both reused.
type Frame struct {
	bytes.Buffer
	templates context.Context //nolint:containedctx // it carries templ's scratch space, not a lifetime
}

var framePool = sync.Pool{New: func() any {
	return &Frame{templates: templ.InitializeContext(context.Background())}
}}

// New returns an empty frame, which the caller must Send.
func New() *Frame { return framePool.Get().(*Frame) }

func (f *Frame) release() {
	f.Reset()
	framePool.Put(f)
}

// Send writes the frame, unless err has spoilt it, and releases it.
func (f *Frame) Send(w io.Writer, err error) error {
	defer f.release()
	if err == nil {
		_, err = w.Write(f.Bytes())
	}
	return err
}

// Add appends a fragment.
func (f *Frame) Add(fragment templ.Component) error { return fragment.Render(f.templates, &f.Buffer) }

// AddShared appends what add does, which is called once for all who ask with the same key.
func (f *Frame) AddShared(shared *live.Renderings, key any, add func(*Frame) error) error {
	html, err := live.Once(shared, key, func() ([]byte, error) {
		own := New()
		defer own.release()
		err := add(own)
		return bytes.Clone(own.Bytes()), err
	})
	f.Write(html)
	return err
}
