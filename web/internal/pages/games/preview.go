package games

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"sync"

	"live2048/static"
	"live2048/static/picture"
	"live2048/web/internal/request"
)

var painter = sync.OnceValues(func() (*picture.Painter, error) { return picture.Load(static.Artwork()) })

// replayPreview answers with the picture that a chat shows for a replay's link.
func replayPreview(c *request.Context) error {
	_, point, err := c.ViewedPoint()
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
	return c.Send(http.StatusOK, "image/png", file.Bytes())
}
