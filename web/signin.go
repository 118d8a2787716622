package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/store"
)

// mergeWait is how long a browser that signs in waits for its games to move. The rest follows by itself.
const mergeWait = 3 * time.Second

// signIn makes the browser the player whom a code leads to. Its other tabs lose their sockets, load again, and so follow.
func (s *server) signIn(c echo.Context, code string, use func(context.Context, string, store.Browser) (store.SignIn, error)) error {
	ctx := c.Request().Context()
	browser := store.Browser{Token: cookie(c, s.playerCookie()), Bring: bringOf(c)}
	in, err := use(ctx, code, browser)
	if errors.Is(err, store.ErrHasGames) {
		return refuse(http.StatusConflict, "games_since")
	} else if err != nil {
		return err
	}
	s.setCookie(c, s.playerCookie(), in.Token)
	s.hub.CatchUp(ctx, in.EarlierID)
	if in.EarlierID != 0 && browser.Bring == store.BringGames {
		waiting, stop := context.WithTimeout(ctx, mergeWait)
		defer stop()
		_ = s.store.FinishMerge(waiting, in.EarlierID) // the browser has signed in, whatever happens here
	}
	s.hub.CatchUp(ctx, in.PlayerID)
	return nil
}

func bringOf(c echo.Context) store.Bring {
	switch c.FormValue("bring") {
	case "on":
		return store.BringGames
	case templates.NotAsked:
		return store.NotAsked
	default:
		return store.LeaveGames
	}
}

// offerToBring returns what a form that signs in asks about the browser's own games.
// The box starts unticked where bringing them would cost something.
func (s *server) offerToBring(c echo.Context, player *store.Player) (offer templates.BringOffer, err error) {
	ctx := c.Request().Context()
	if offer.HasGames, err = s.store.HasGames(ctx, player.ID); offer.HasGames {
		offer.Reachable, err = s.store.HasOtherWayIn(ctx, player.ID, s.tokenOf(c))
	}
	offer.Banned, offer.Chosen = player.Banned, !offer.Reachable && !player.Banned
	if bring := bringOf(c); c.Request().Method == http.MethodPost && bring != store.NotAsked {
		offer.Chosen = bring == store.BringGames
	}
	return offer, err
}
