package ranks

import (
	"net/http"
	"slices"

	"live2048/game"
	"live2048/templates/board"
	templates "live2048/templates/ranks"
	"live2048/templates/ui"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

var errNoListedPlayer = problem.New(http.StatusNotFound, "no_listed_player")

// listedPlayer returns the player in the path, and their public ranks. Their private link does not lead to them.
func (h *Pages) listedPlayer(c *request.Context) (*store.Player, []store.Rank, error) {
	id, err := h.Store.PlayerByLink(c.Ctx(), c.Param("link"))
	if err != nil {
		return nil, nil, problem.IfMissing(err, errNoListedPlayer)
	}
	player, err := h.Store.Player(c.Ctx(), id)
	if err != nil {
		return nil, nil, problem.IfMissing(err, errNoListedPlayer)
	} else if player.PublicLink != c.Param("link") {
		return nil, nil, errNoListedPlayer
	}
	ranks, err := h.Store.RanksOf(c.Ctx(), id)
	return &player, ranks, err
}

func (h *Pages) playerPage(c *request.Context) error {
	player, ranks, err := h.listedPlayer(c)
	if err != nil {
		return err
	}
	visitor, err := c.VisitorID()
	if err != nil {
		return err
	}
	shown := &templates.Player{Name: player.PublicName(), Link: player.PublicLink, Own: visitor == player.ID, Reported: c.QueryParams().Has("reported")}
	if g := &player.Game; g.Sight(play.Public, c.Now()).Watch {
		shown.Board, shown.Mode, shown.Watch = new(present.Board(g, play.Public, c.Now())), present.Mode(g), present.WatchPath(player.PublicLink)
	}
	for i := range ranks {
		subject := ranks[i].Leaderboard.Subject()
		best := templates.Best{Rank: rowOf(&ranks[i], false, c.Now()), Mode: board.Mode{Daily: subject.Day != "", Contest: subject.Day}, Tile: subject.Tile, Key: ranks[i].GameKey}
		period, _ := ranks[i].Leaderboard.PeriodAt(c.Now())
		best.Period = string(period)
		best.Mode.Rules, _ = game.ParseRules(subject.Rules) // a daily has neither
		best.Mode.Size, _ = game.ParseSize(subject.Size)
		shown.Bests = append(shown.Bests, best)
	}
	return c.Show(http.StatusOK, templates.PlayerPage(c.Page(), shown))
}

// report tells the operator of a listed player's name, or of one of their ranked games.
func (h *Pages) report(c *request.Context) (string, error) {
	player, ranks, err := h.listedPlayer(c)
	if err != nil {
		return "", err
	}
	key := c.FormValue("about")
	if key != "" && !slices.ContainsFunc(ranks, func(r store.Rank) bool { return r.GameKey == key }) {
		return "", problem.New(http.StatusNotFound, "no_ranked_game")
	}
	return ui.PlayerPath(player.PublicLink) + "?reported", problem.IfMissing(h.Store.AddReport(c.Ctx(), player, key), errNoListedPlayer)
}
