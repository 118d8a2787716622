package web

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
)

// reviewPatience is how long a request waits for a review before it shows the progress.
const reviewPatience = 600 * time.Millisecond

func (s *server) reviewPage(c echo.Context) error {
	g, err := s.viewedGame(c)
	if err != nil {
		return err
	}
	if !g.sight.Review {
		return refuse(http.StatusForbidden, "unfinished")
	}
	var report *coaching.Report
	var judged int
	err = outOfTurn(c, func() (err error) {
		report, judged, err = s.reviews.Get(c.Request().Context(), s.account(c), &g.Game, reviewPatience)
		return err
	})
	if err != nil {
		return err
	}
	review := &templates.Review{Board: boardOf(&g.Game, g.viewer, s.now()), Mode: modeOf(&g.Game), Progress: judged}
	if report == nil {
		return render(c, http.StatusAccepted, templates.ReviewPendingPage(s.page(c), review))
	}
	if err := s.fillReview(c.Request().Context(), review, &g.Game, report); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.ReviewPage(s.page(c), review))
}

func (s *server) fillReview(ctx context.Context, review *templates.Review, g *play.Game, report *coaching.Report) error {
	review.Accuracy, review.Judged, review.Agreed, review.Outlook = report.Accuracy, report.Judged, report.Agreed, report.Outlook
	for _, m := range report.Mistakes {
		before, err := s.pointAfter(ctx, g, m.Move-1)
		if err != nil {
			return err
		}
		review.Mistakes = append(review.Mistakes, templates.Mistake{
			Before: boardAt(g, before, s.now()), Played: m.Played, Better: m.Better, Loss: m.Loss,
		})
	}
	return nil
}
