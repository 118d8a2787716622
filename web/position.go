package web

import (
	"net/http"
	"strings"

	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/study"
)

// readingOf tells how a typed position is read. Some codes can mean two boards, and only the eye can tell which.
func readingOf(c *Context, text string) (reading templates.Reading) {
	if strings.TrimSpace(text) == "" {
		return reading
	}
	board, err := record.ParsePosition(text)
	if err != nil {
		return templates.Reading{Refusal: problemOf(err).message(c.language())}
	}
	return templates.Reading{Board: &board, Turned: study.Turned(board).String()}
}

func (h *playPages) positionReading(c *Context) error {
	return c.show(http.StatusOK, templates.PositionReading(c.language(), readingOf(c, c.QueryParam("position"))))
}
