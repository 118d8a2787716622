package account

import (
	"context"
	"errors"
	"net/http"
	"time"

	templates "live2048/templates/account"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// mergeWait is how long a browser that signs in waits for its games to move. The rest follows by itself.
const mergeWait = 3 * time.Second

// signIn makes the browser the player whom a code leads to. Its other tabs lose their sockets, load again, and so follow.
func (h *Pages) signIn(c *request.Context, code string, use func(context.Context, string, store.Browser) (store.SignIn, error)) error {
	ctx := c.Ctx()
	browser := store.Browser{Token: c.TokenAfter(), Bring: bringOf(c)}
	in, err := use(ctx, code, browser)
	if errors.Is(err, store.ErrHasGames) {
		return problem.New(http.StatusConflict, "games_since")
	} else if err != nil {
		return err
	}
	c.SetToken(in.Token)
	h.Hub.CatchUp(ctx, in.EarlierID)
	if in.EarlierID != 0 && browser.Bring == store.BringGames {
		waiting, stop := context.WithTimeout(ctx, mergeWait)
		defer stop()
		_ = h.Store.FinishMerge(waiting, in.EarlierID) // the browser has signed in, whatever happens here
	}
	h.Hub.CatchUp(ctx, in.PlayerID)
	return nil
}

func bringOf(c *request.Context) store.Bring {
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
func (h *Pages) offerToBring(c *request.Context, player *store.Player) (offer templates.BringOffer, err error) {
	ctx := c.Ctx()
	if offer.HasGames, err = h.Store.HasGames(ctx, player.ID); offer.HasGames {
		offer.Reachable, err = h.Store.HasOtherWayIn(ctx, player.ID, c.Token())
	}
	offer.Banned, offer.Chosen = player.Banned, !offer.Reachable && !player.Banned
	if bring := bringOf(c); c.Request().Method == http.MethodPost && bring != store.NotAsked {
		offer.Chosen = bring == store.BringGames
	}
	return offer, err
}
