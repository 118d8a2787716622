package web

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/api"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
)

// reviewPatience is how long a request waits for a review before it tells the progress.
const reviewPatience = 600 * time.Millisecond

// askedReport returns the game in the path with its report or, while that is being made, the number of moves judged.
func (s *server) askedReport(c echo.Context) (g *viewed, report *coaching.Report, judged int, err error) {
	if g, err = s.viewedGame(c); err != nil {
		return nil, nil, 0, err
	}
	if !g.sight.Review {
		return nil, nil, 0, errUnfinished
	}
	report, judged, err = s.reviews.Get(c.Request().Context(), &g.Game, reviewPatience)
	if report != nil && !g.sight.Advice {
		report = report.Until(g.State().Moves)
	}
	return g, report, judged, ifMissing(err, errGame)
}

// askedReview returns the review of the game in the path. If that is still being made, it has only its Progress.
func (s *server) askedReview(c echo.Context) (review *templates.Review, whole bool, err error) {
	g, report, judged, err := s.askedReport(c)
	if err != nil {
		return nil, false, err
	}
	review = &templates.Review{Board: boardOf(&g.Game, g.viewer, s.now()), Mode: modeOf(&g.Game), Progress: judged}
	if report == nil {
		return review, false, nil
	}
	return review, true, s.fillReview(c.Request().Context(), review, &g.Game, report)
}

func (s *server) fillReview(ctx context.Context, review *templates.Review, g *play.Game, report *coaching.Report) error {
	start, err := s.pointAfter(ctx, g, 0)
	if err != nil {
		return err
	}
	result := g.Result(start.Board)
	review.Result, review.Closed = string(result), g.Closed(s.now())
	if result == play.Lost { // to the coach, a win that fills the board is a loss too
		review.Ending, review.FatalMove = report.Ending, report.FatalMove
	}
	review.Accuracy, review.Judged, review.Habits = report.Accuracy, report.Judged, report.Habits
	review.Decisive, review.Goals = report.Decisive, report.Goals
	for _, point := range report.Graph {
		review.Graph = append(review.Graph, templates.ChancePoint(point))
	}
	for _, m := range report.Mistakes {
		before, err := s.pointAfter(ctx, g, m.Move-1)
		if err != nil {
			return err
		}
		review.Mistakes = append(review.Mistakes, templates.Mistake{Mistake: m.Mistake, Fact: m.Fact, Before: boardAt(g, before, s.now())})
	}
	return nil
}

func (s *server) reviewPage(c echo.Context) error {
	switch review, whole, err := s.askedReview(c); {
	case err != nil:
		return err
	case !whole:
		return render(c, http.StatusAccepted, templates.ReviewPendingPage(s.page(c), review.Progress, review.Board.Moves))
	default:
		return render(c, http.StatusOK, templates.ReviewPage(s.page(c), review))
	}
}

func (s *server) apiReview(c echo.Context) error {
	review, whole, err := s.askedReview(c)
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
			Reason: templates.MistakeReason(language(c), &m),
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
