package request

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"sync"

	"live2048/static"
	"live2048/static/picture"
)

var painter = sync.OnceValues(func() (*picture.Painter, error) { return picture.Load(static.Artwork()) })

// SendPreview answers with the picture that a chat shows for a link.
func (c *Context) SendPreview(paint func(*picture.Painter) image.Image) error {
	var file bytes.Buffer
	p, err := painter()
	if err == nil {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, paint(p))
	}
	if err != nil {
		return fmt.Errorf("draw a preview: %w", err)
	}
	return c.Send(http.StatusOK, "image/png", file.Bytes())
}
