package board

import (
	"context"
	"io"
	"strings"

	"github.com/a-h/templ"
)

// A stencil is an element that templ has rendered once, with holes for its
// values. Every move sends the same few elements, and filling in their stencils
// takes a tenth of the time of rendering them, and no memory.
type stencil []stencilPiece

// A stencilPiece is markup and then, unless it is negative, the number of a value.
type stencilPiece struct {
	markup string
	value  int
}

const holeMark = "\x00"

// hole stands for one of up to ten values, while a stencil is rendered.
func hole(value int) string { return holeMark + string(rune('0'+value)) }

// stencilOf panics if the element fails to render: it is part of the program.
func stencilOf(element templ.Component) (s stencil) {
	var html strings.Builder
	if err := element.Render(context.Background(), &html); err != nil {
		panic(err)
	}
	for rest := html.String(); ; rest = rest[1:] {
		var markup string
		if markup, rest, _ = strings.Cut(rest, holeMark); rest == "" {
			return append(s, stencilPiece{markup, -1})
		}
		s = append(s, stencilPiece{markup, int(rest[0] - '0')})
	}
}

// fill appends the element. The values must be escaped already.
func (s stencil) fill(html []byte, values ...[]byte) []byte {
	for _, piece := range s {
		if html = append(html, piece.markup...); piece.value >= 0 {
			html = append(html, values[piece.value]...)
		}
	}
	return html
}

// filled makes a component of a function that fills in stencils.
func filled(fill func(html []byte) []byte) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html := templ.GetBuffer()
		defer templ.ReleaseBuffer(html)
		html.Grow(2 << 10)
		_, err := w.Write(fill(html.AvailableBuffer()))
		return err
	})
}
