package play

import (
	"net/http"
	"strings"

	"live2048/game/record"
	templates "live2048/templates/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

// readingOf tells how a typed position is read. Some codes can mean two boards, and only the eye can tell which.
func readingOf(c *request.Context, text string) (reading templates.Reading) {
	if strings.TrimSpace(text) == "" {
		return reading
	}
	board, err := record.ParsePosition(text)
	if err != nil {
		return templates.Reading{Refusal: problem.Of(err).Message(c.Language())}
	}
	return templates.Reading{Board: &board, Turned: study.Turned(board).String()}
}

func positionReading(c *request.Context) error {
	return c.Show(http.StatusOK, templates.PositionReading(c.Language(), readingOf(c, c.QueryParam("position"))))
}
