package web

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"sync"

	"live2048/static"
	"live2048/static/picture"
)

var painter = sync.OnceValues(func() (*picture.Painter, error) { return picture.Load(static.Artwork()) })

// replayPreview answers with the picture that a chat shows for a replay's link.
func (h *gamesPages) replayPreview(c *Context) error {
	_, point, err := c.viewedPoint()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	p, err := painter()
	if err == nil {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, p.Game(point.Board, point.Score))
	}
	if err != nil {
		return fmt.Errorf("draw a preview: %w", err)
	}
	return c.send(http.StatusOK, contentTypes[".png"], file.Bytes(), nil)
}
