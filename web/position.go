package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/study"
)

// readingOf tells how a typed position is read. Some codes can mean two boards, and only the eye can tell which.
func readingOf(c echo.Context, text string) (reading templates.Reading) {
	if strings.TrimSpace(text) == "" {
		return reading
	}
	board, err := record.ParsePosition(text)
	if err != nil {
		return templates.Reading{Refusal: problemOf(err).message(language(c))}
	}
	return templates.Reading{Board: &board, Turned: study.Turned(board).String()}
}

func (s *server) positionReading(c echo.Context) error {
	return render(c, http.StatusOK, templates.PositionReading(language(c), readingOf(c, c.QueryParam("position"))))
}
