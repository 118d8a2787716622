package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"live2048/templates"
	"live2048/web/internal/store"
)

// mergeWait is how long a browser that signs in waits for its games to move. The rest follows by itself.
const mergeWait = 3 * time.Second

// signIn makes the browser the player whom a code leads to. Its other tabs lose their sockets, load again, and so follow.
func (h *accountPages) signIn(c *Context, code string, use func(context.Context, string, store.Browser) (store.SignIn, error)) error {
	ctx := c.ctx()
	browser := store.Browser{Token: c.tokenAfter(), Bring: bringOf(c)}
	in, err := use(ctx, code, browser)
	if errors.Is(err, store.ErrHasGames) {
		return refuse(http.StatusConflict, "games_since")
	} else if err != nil {
		return err
	}
	c.setToken(in.Token)
	h.hub.CatchUp(ctx, in.EarlierID)
	if in.EarlierID != 0 && browser.Bring == store.BringGames {
		waiting, stop := context.WithTimeout(ctx, mergeWait)
		defer stop()
		_ = h.store.FinishMerge(waiting, in.EarlierID) // the browser has signed in, whatever happens here
	}
	h.hub.CatchUp(ctx, in.PlayerID)
	return nil
}

func bringOf(c *Context) store.Bring {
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
func (h *accountPages) offerToBring(c *Context, player *store.Player) (offer templates.BringOffer, err error) {
	ctx := c.ctx()
	if offer.HasGames, err = h.store.HasGames(ctx, player.ID); offer.HasGames {
		offer.Reachable, err = h.store.HasOtherWayIn(ctx, player.ID, c.token())
	}
	offer.Banned, offer.Chosen = player.Banned, !offer.Reachable && !player.Banned
	if bring := bringOf(c); c.Request().Method == http.MethodPost && bring != store.NotAsked {
		offer.Chosen = bring == store.BringGames
	}
	return offer, err
}
