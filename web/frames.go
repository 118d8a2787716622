package web

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"

	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// An update is what one frame tells.
type update struct {
	view   *live.View
	sent   *live.View // in the socket's last frame; nil in its first
	viewer play.Viewer
	now    play.Time
	ack    int // the commands handled so far
	answer     // to the last of them, if this frame is its answer
}

// An encoder writes the frames of one socket.
type encoder interface {
	encode(f *frame, u update) error
}

// encoderFor returns the encoding that a socket's route asks for. chance may be nil.
func encoderFor(c *Context, chance chanceSource) encoder {
	share := c.share()
	if c.isAPI() {
		return &jsonFrames{language: c.language(), share: share}
	}
	return &htmlFrames{language: c.language(), share: share, chance: chance}
}

// A frame is a buffer with the context that templ needs, both reused.
type frame struct {
	bytes.Buffer
	templates context.Context //nolint:containedctx // it carries templ's scratch space, not a lifetime
}

var framePool = sync.Pool{New: func() any {
	return &frame{templates: templ.InitializeContext(context.Background())}
}}

func newFrame() *frame { return framePool.Get().(*frame) }

func (f *frame) release() {
	f.Reset()
	framePool.Put(f)
}

// send writes the frame, unless err has spoilt it, and releases it.
func (f *frame) send(w io.Writer, err error) error {
	defer f.release()
	if err == nil {
		_, err = w.Write(f.Bytes())
	}
	return err
}

// add appends a fragment.
func (f *frame) add(fragment templ.Component) error { return fragment.Render(f.templates, &f.Buffer) }

// addShared appends what add does, which is called once for all who ask with the same key.
func (f *frame) addShared(shared *live.Renderings, key any, add func(*frame) error) error {
	html, err := live.Once(shared, key, func() ([]byte, error) {
		own := newFrame()
		defer own.release()
		err := add(own)
		return bytes.Clone(own.Bytes()), err
	})
	f.Write(html)
	return err
}
