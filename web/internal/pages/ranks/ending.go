package ranks

import (
	"errors"
	"net/http"

	"live2048/game"
	"live2048/templates/board"
	"live2048/web/internal/present"
	"live2048/web/internal/ranking"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// gameRank tells the player of a game that has stopped where they stand. It is empty for a kind of game that never ranks.
func (h *Pages) gameRank(c *request.Context) error {
	g, err := c.OwnGame()
	if err != nil {
		return err
	}
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	credit, setup, measure, at := g.CountsFor(), g.SameSetup(), ranking.ByScore, g.PlayedAt
	if !g.OutOfMoves() && !credit.DailyResults { // the daily ranks by score alone
		measure, at = ranking.BySpeed(game.WinningTile), g.Win.At
	}
	boards := map[string]ranking.Leaderboard{}
	if credit.DailyResults {
		boards["daily"] = ranking.OfDaily(g.Contest)
	} else if credit.Leaderboards && at != 0 {
		boards["all"] = ranking.Of(measure, setup.Rules.String(), setup.Size.String(), ranking.AllTime, at)
		if at.Day() == c.Now().Day() {
			boards["today"] = ranking.Of(measure, setup.Rules.String(), setup.Size.String(), ranking.Today, at)
		}
	}

	// The widest leaderboard on which this game is the player's entry, or else the narrowest.
	shown := board.GameRank{Mode: present.Mode(g), Unlisted: !player.Listed(), BySpeed: measure != ranking.ByScore, Held: g.Ruling.Holds()}
	for _, span := range []string{"daily", "all", "today"} {
		if on, ok := boards[span]; ok && !shown.ByThisGame && !player.Banned {
			switch rank, err := h.Store.RankOf(c.Ctx(), on, player); {
			case err == nil:
				shown.Span, shown.Number, shown.ByThisGame = span, rank.Number, rank.GameKey == g.Key
				shown.Awaits = player.Listed() && rank.Awaits()
			case !errors.Is(err, store.ErrNotFound):
				return err
			}
		}
	}
	return c.Show(http.StatusOK, board.RankLine(c.Language(), shown))
}
