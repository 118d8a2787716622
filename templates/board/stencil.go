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

// A stencilPiece is markup and the hole that follows it.
type stencilPiece struct {
	markup string
	hole   hole
}

// A hole names one of an element's values. An element has at most ten.
type hole int

// noHole follows the last piece of a stencil.
const noHole hole = -1

// values holds what goes into each hole, escaped already.
type values [][]byte

const holeMark = "\x00"

// mark stands for the hole's value while a stencil is rendered.
func (h hole) mark() string { return holeMark + string(rune('0'+h)) }

// stencilOf panics if the element fails to render: it is part of the program.
func stencilOf(element templ.Component) (s stencil) {
	var html strings.Builder
	if err := element.Render(context.Background(), &html); err != nil {
		panic(err)
	}
	for rest := html.String(); ; rest = rest[1:] {
		var markup string
		if markup, rest, _ = strings.Cut(rest, holeMark); rest == "" {
			return append(s, stencilPiece{markup, noHole})
		}
		s = append(s, stencilPiece{markup, hole(rest[0] - '0')})
	}
}

// fill appends the element.
func (s stencil) fill(html []byte, v values) []byte {
	for _, piece := range s {
		if html = append(html, piece.markup...); piece.hole != noHole {
			html = append(html, v[piece.hole]...)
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
