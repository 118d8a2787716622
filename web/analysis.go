package web

import (
	"errors"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/reason"
	"live2048/game/record"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/api"
)

// apiAnalysis answers with the coach's view of any position. It touches no game.
func (s *server) apiAnalysis(c echo.Context) error {
	setup, err := s.parseSetup(c.QueryParam("rules"), "", "")
	if err != nil {
		return err
	}
	board, err := record.ParsePosition(c.QueryParam("position"))
	if err != nil {
		return err
	}
	advice, err := s.coach.Analyse(c.Request().Context(), game.From(setup.Rules, board))
	if err != nil && !errors.Is(err, game.ErrOver) { // a stuck board has no moves
		return err
	}
	return c.JSON(http.StatusOK, analysisOf(language(c), &advice))
}

func analysisOf(l *i18n.Language, advice *reason.Analysis) api.Analysis {
	analysis := api.Analysis{Goal: advice.Goal.Value(), Order: []string{}, Moves: map[string]api.Judgement{}}
	for _, d := range advice.Order() {
		judgement := api.Judgement{Reason: templates.Reason(l, advice, d)}
		if option := advice.Options[d]; advice.Goal != game.Empty {
			judgement.Chance = new(fraction(option.Chance))
		} else {
			judgement.Risk = new(fraction(option.Risk))
		}
		analysis.Best, analysis.Order, analysis.Moves[d.String()] = advice.Best.String(), append(analysis.Order, d.String()), judgement
	}
	return analysis
}

// fraction rounds a number from 0 to 1 to what JSON tells of it.
func fraction(x float64) float64 { return rounded(x, 1e4) }

func rounded(x, parts float64) float64 { return math.Round(x*parts) / parts }
