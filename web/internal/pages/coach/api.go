package coach

import (
	"errors"
	"net/http"
	"strconv"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/coaching"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// apiAnalysis answers with the coach's view of a position. It changes no game.
func (h *Pages) apiAnalysis(c *request.Context) error {
	setup, err := c.ParseSetup(c.QueryParam("rules"), "", "")
	if err != nil {
		return err
	}
	board, err := record.ParsePosition(c.QueryParam("position"))
	if err != nil {
		return err
	}
	asked, err := askedView(c)
	if err != nil {
		return err
	}
	if err := h.refuseOwnBoard(c, board); err != nil {
		return err
	}
	g := game.From(setup.Rules, board)
	view := asked.On(g)
	if asked.Goal != game.Empty && asked.Goal != view.Goal {
		return refuseGoal(asked.Goal, coaching.Goals(view.Level, g))
	}
	advice, err := h.Coach.AnalyseIn(c.Ctx(), g, view)
	if err != nil && !errors.Is(err, game.ErrOver) { // a stuck board has no moves
		return err
	}
	return c.JSON(http.StatusOK, present.Analysis(c.Language(), view.Level, &advice))
}

func refuseGoal(goal game.Tile, known []game.Tile) error {
	if len(known) == 0 {
		return problem.New(http.StatusBadRequest, "no_goals")
	}
	return problem.New(http.StatusBadRequest, "other_goals", goal.Value(), known[0].Value(), known[len(known)-1].Value())
}

// askedView reads the level and the goal in the address. Either may be left out.
func askedView(c *request.Context) (coaching.View, error) {
	level, err := c.Level()
	text := c.QueryParam("goal")
	if err != nil || text == "" {
		return coaching.View{Level: level}, err
	}
	value, _ := strconv.ParseInt(text, 10, 64) // what is no number is no tile either
	goal, isTile := game.TileOf(value)
	if !isTile || goal == game.Empty {
		return coaching.View{}, problem.New(http.StatusBadRequest, "tile", problem.Quote(text))
	}
	return coaching.View{Level: level, Goal: goal}, nil
}
