package watch

import (
	"net/http"

	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// invite makes a race on the board that is being watched, and invites its player.
func (h *Pages) invite(c *request.Context) (string, error) {
	table, _, err := h.watchedTable(c)
	if err != nil {
		return "", err
	}
	defer table.Close()
	watched := table.View()
	if !watched.TakesInvitations() {
		return "", problem.New(http.StatusForbidden, "undisturbed")
	}
	own, err := c.OwnView()
	if err != nil {
		return "", err
	} else if own.ID == watched.ID {
		return "", problem.New(http.StatusConflict, "own_invitation")
	}
	plan := contest.UsualPlan(watched.Game.SameSetup(), false)
	plan.Terms = plan.WithinReach()
	key, err := h.Store.InviteToRace(c.Ctx(), plan, contest.Newcomer{PlayerID: own.ID, Name: own.Name}, watched.ID)
	h.Hub.CatchUp(c.Ctx(), watched.ID)
	return ui.RacePath(key) + "?invited", problem.IfMissing(err, problem.ErrNoLink)
}
