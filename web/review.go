package web

import (
	"net/http"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/api"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
)

// askedReview returns the review of the game in the path. If that is still being made, it has only its Progress.
func (h *coachPages) askedReview(c *Context) (review *templates.Review, whole bool, err error) {
	g, err := c.viewedGame()
	if err != nil {
		return nil, false, err
	}
	report, judged, err := h.reviews.Get(c.ctx(), &g.Game, g.sight)
	if err != nil {
		return nil, false, err
	}
	review = &templates.Review{Board: boardOf(&g.Game, g.viewer, c.now()), Mode: modeOf(&g.Game), Progress: judged}
	if report == nil {
		return review, false, nil
	}
	return review, true, fillReview(c, review, &g.Game, report)
}

func fillReview(c *Context, review *templates.Review, g *play.Game, report *coaching.Report) error {
	start, err := c.pointAfter(g, 0)
	if err != nil {
		return err
	}
	result := g.Result(start.Board)
	review.Result, review.Closed = string(result), g.Closed(c.now())
	if result == play.Lost { // to the coach, a win that fills the board is a loss too
		review.Ending, review.FatalMove = report.Ending, report.FatalMove
	}
	review.Accuracy, review.Judged, review.Habits = report.Accuracy, report.Judged, report.Habits
	review.Decisive, review.Goals = report.Decisive, report.Goals
	for _, point := range report.Graph {
		review.Graph = append(review.Graph, templates.ChancePoint(point))
	}
	for _, m := range report.Mistakes {
		before, err := c.pointAfter(g, m.Move-1)
		if err != nil {
			return err
		}
		review.Mistakes = append(review.Mistakes, mistakeOf(g, &m, before, c.now()))
	}
	return nil
}

func (h *coachPages) reviewPage(c *Context) error {
	switch review, whole, err := h.askedReview(c); {
	case err != nil:
		return err
	case !whole:
		return c.show(http.StatusAccepted, templates.ReviewPendingPage(c.page(), review.Progress, review.Board.Moves))
	default:
		return c.show(http.StatusOK, templates.ReviewPage(c.page(), review))
	}
}

func (h *coachPages) apiReview(c *Context) error {
	review, whole, err := h.askedReview(c)
	switch {
	case err != nil:
		return err
	case !whole:
		c.Response().Header().Set("Retry-After", "1")
		return c.JSON(http.StatusAccepted, api.Progress{Done: review.Progress, Moves: review.Board.Moves})
	}
	out := api.Review{Result: review.Result, Ending: string(review.Ending), FatalMove: review.FatalMove, Mistakes: []api.Mistake{}}
	if review.HasAccuracy() {
		out.Accuracy = new(rounded(review.Accuracy, 1e1))
	}
	for _, m := range review.Mistakes {
		mistake := api.Mistake{
			Move: m.Move, Position: m.Before.Board.String(), Goal: m.Goal.Value(), Played: m.Played.String(), Better: m.Better.String(),
			Reason: templates.MistakeReason(c.language(), &m),
		}
		if m.Goal != game.Empty {
			mistake.PlayedChance, mistake.BetterChance = new(fraction(m.PlayedChance)), new(fraction(m.BetterChance))
		} else {
			mistake.PlayedRisk, mistake.BetterRisk = new(fraction(m.PlayedRisk)), new(fraction(m.BetterRisk))
		}
		out.Mistakes = append(out.Mistakes, mistake)
	}
	return c.JSON(http.StatusOK, out)
}
