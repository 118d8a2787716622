package coach

import (
	"math"
	"net/http"

	"live2048/game"
	"live2048/game/coach"
	"live2048/templates/advice"
	templates "live2048/templates/coach"
	"live2048/web/internal/api"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

// askedReview returns the review of the game in the path. If that is still being made, it has only its Progress.
func (h *Pages) askedReview(c *request.Context) (review *templates.Review, whole bool, err error) {
	g, err := c.ViewedGame()
	if err != nil {
		return nil, false, err
	}
	asked, err := c.ReviewView()
	if err != nil {
		return nil, false, err
	}
	report, judged, err := h.Reviews.Get(c.Ctx(), &g.Game, g.MaySee, asked)
	if err != nil {
		return nil, false, err
	}
	review = &templates.Review{Board: present.Board(&g.Game, g.Viewer, c.Now()), Mode: present.Mode(&g.Game), Progress: judged}
	if report == nil {
		return review, false, nil
	}
	review.AskedLevel, review.AskedGoal = string(asked.Level), asked.Goal
	return review, true, fillReview(c, review, &g.Game, report)
}

func fillReview(c *request.Context, review *templates.Review, g *play.Game, report *coaching.Report) error {
	start, err := c.PointAfter(g, 0)
	if err != nil {
		return err
	}
	result := g.Result(start.Board)
	verdict := report.Verdict(result, g.Leg.End().Board, g.Closed(c.Now()))
	review.Result, review.Verdict, review.AfterGoal = string(result), string(verdict.Cause), verdict.AfterGoal
	view := report.View()
	review.Level, review.Goal, review.Chances = view.Level, view.Goal, report.Chances
	review.Ending, review.FatalMove = report.Ending, report.FatalMove
	if len(report.Stories) > 0 {
		review.LevelGoals = levelGoals(start.Board)
	}
	if s := report.Story; s != nil {
		if review.Story, err = storyOf(c, g, s); err != nil {
			return err
		}
		review.Chances, review.Story.SeeCoach = s.Chances, report.OrCoach().Story == nil
		review.Ending, review.FatalMove = storyEnding(s)
	}
	if result != play.Lost { // to the coach, a win that fills the board is a loss too
		review.Ending, review.FatalMove = coach.Unexplained, 0
	}
	review.Accuracy, review.Judged, review.Habits = report.Accuracy, report.Judged, report.Habits
	review.HasAccuracy, review.Goals = report.HasAccuracy(), report.Goals
	for _, point := range report.Graph {
		review.Graph = append(review.Graph, templates.ChancePoint(point))
	}
	for _, m := range report.Listed() {
		before, err := c.PointAfter(g, m.Move-1)
		if err != nil {
			return err
		}
		review.Mistakes = append(review.Mistakes, present.Mistake(g, view.Level, &m, before, c.Now()))
	}
	return nil
}

func (h *Pages) reviewPage(c *request.Context) error {
	switch review, whole, err := h.askedReview(c); {
	case err != nil:
		return err
	case !whole:
		return c.Show(http.StatusAccepted, advice.ReviewPendingPage(c.Page(), review.Progress, review.Board.Moves))
	default:
		return c.Show(http.StatusOK, templates.ReviewPage(c.Page(), review))
	}
}

func (h *Pages) apiReview(c *request.Context) error {
	review, whole, err := h.askedReview(c)
	switch {
	case err != nil:
		return err
	case !whole:
		c.Response().Header().Set("Retry-After", "1")
		return c.JSON(http.StatusAccepted, api.Progress{Done: review.Progress, Moves: review.Board.Moves})
	}
	out := api.Review{
		Result: review.Result, Ending: string(review.Ending), FatalMove: review.FatalMove, Mistakes: []api.Mistake{},
		Level: string(review.Level), Goal: review.Goal.Value(), Chances: apiChances(review), TurningPoints: apiTurningPoints(c, review),
	}
	if review.HasAccuracy {
		out.Accuracy = new(math.Round(10*review.Accuracy) / 10)
	}
	for _, m := range review.Mistakes {
		mistake := api.Mistake{
			Move: m.Move, Position: m.Before.Board.String(), Goal: m.Goal.Value(), Played: m.Played.String(), Better: m.Better.String(),
			Reason: advice.MistakeReason(c.Language(), &m),
		}
		if m.Goal != game.Empty {
			mistake.PlayedChance, mistake.BetterChance = new(api.Fraction(m.PlayedChance)), new(api.Fraction(m.BetterChance))
		} else {
			mistake.PlayedRisk, mistake.BetterRisk = new(api.Fraction(m.PlayedRisk)), new(api.Fraction(m.BetterRisk))
		}
		out.Mistakes = append(out.Mistakes, mistake)
	}
	return c.JSON(http.StatusOK, out)
}
