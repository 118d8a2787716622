package web

import (
	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
)

// makingGhost runs a write that plays or reads a whole game first. It waits
// for its client's turn with the coach, and then for one of the server's.
func (s *server) makingGhost(c echo.Context, write func() error) error {
	if err := s.spend(c, limit.NewGhost); err != nil {
		return err
	}
	return outOfTurn(c, func() error {
		ctx := c.Request().Context()
		turn, err := s.account(c).Take(ctx, limit.CoachSteps, 1)
		if err != nil {
			return err
		}
		defer turn.Release()
		if err := s.ghostMakers.Acquire(ctx, 1); err != nil {
			return errTooLate
		}
		defer s.ghostMakers.Release(1)
		return write()
	})
}
