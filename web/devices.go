package web

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/store"
)

// deviceLinkMinutes is how long a device link works.
const deviceLinkMinutes = 10

func deviceLinkPath(code string) string { return "/continue/" + code }

func (s *server) createDeviceLink(c echo.Context) (string, error) {
	view, err := s.ownView(c)
	if err != nil {
		return "", err
	}
	code, err := s.store.CreateDeviceLink(c.Request().Context(), view.ID, s.now().Add(deviceLinkMinutes*time.Minute))
	return deviceLinkPath(code), err
}

// deviceLinkPage shows the link to the player who made it, and asks anyone else
// to confirm. It changes nothing, so a chat's preview cannot use the link up.
func (s *server) deviceLinkPage(c echo.Context) error { return s.showDeviceLink(c, http.StatusOK, "") }

func (s *server) showDeviceLink(c echo.Context, status int, refusal string) error {
	owner, err := s.deviceLinkOwner(c)
	if err != nil {
		return err
	}
	player, err := s.visitor(c)
	if err != nil {
		return err
	}
	if player.ID == owner {
		link := s.addresses.share(c.Request())
		link.URL += deviceLinkPath(c.Param("code"))
		return render(c, http.StatusOK, templates.DevicePage(s.page(c), link, deviceLinkMinutes))
	}
	offer, err := s.offerToBring(c, player)
	if err != nil {
		return err
	}
	return render(c, status, templates.ContinuePage(s.page(c), offer, refusal))
}

// offerToBring returns what a form that signs in asks about the browser's own games.
func (s *server) offerToBring(c echo.Context, player *store.Player) (offer templates.BringOffer, err error) {
	ctx := c.Request().Context()
	if offer.HasGames, err = s.hasGames(ctx, player); offer.HasGames {
		offer.Reachable, err = s.store.HasOtherWayIn(ctx, player.ID, s.tokenOf(c))
	}
	if offer.Chosen = !offer.Reachable; c.Request().Method == http.MethodPost && c.FormValue("bring") != templates.NotAsked {
		offer.Chosen = c.FormValue("bring") == "on"
	}
	return offer, err
}

func (s *server) hasGames(ctx context.Context, player *store.Player) (bool, error) {
	games, err := s.store.Games(ctx, store.Filter{Player: player}, 0, 1)
	return len(games) > 0, err
}

func (s *server) deviceLinkQR(c echo.Context) error {
	if _, err := s.deviceLinkOwner(c); err != nil {
		return err
	}
	return s.sendQR(c, deviceLinkPath(c.Param("code")))
}

func (s *server) deviceLinkOwner(c echo.Context) (int64, error) {
	id, err := s.store.PlayerByDeviceLink(c.Request().Context(), c.Param("code"))
	return id, ifMissing(err, errDeviceLink)
}

func (s *server) useDeviceLink(c echo.Context) (string, error) {
	owner, err := s.deviceLinkOwner(c)
	if err == nil {
		err = s.signIn(c, owner, c.Param("code"), s.store.UseDeviceLink)
	}
	return "/", ifMissing(err, errDeviceLink)
}

// signIn makes the browser the owner of a code, for which use returns a token.
// Its other tabs lose their sockets, load again, and so follow.
func (s *server) signIn(c echo.Context, owner int64, code string, use func(ctx context.Context, code, earlierToken string) (string, error)) error {
	ctx := c.Request().Context()
	earlier, err := s.visitor(c)
	// The games go first, so that after a failure the browser can still try again.
	if err == nil && earlier.ID != 0 && earlier.ID != owner {
		err = s.bringGames(c, earlier, owner)
	}
	if err != nil {
		return err
	}
	token, err := use(ctx, code, cookie(c, s.playerCookie()))
	if err != nil {
		return err
	}
	s.hub.CatchUp(ctx, earlier.ID)
	s.hub.CatchUp(ctx, owner)
	s.setCookie(c, s.playerCookie(), token)
	return nil
}

// bringGames does so if the form says it. A form that was made before there were any must ask first.
func (s *server) bringGames(c echo.Context, from *store.Player, to int64) error {
	switch ctx := c.Request().Context(); c.FormValue("bring") {
	case "on":
		return s.hub.HandOverGames(ctx, from.ID, to)
	case templates.NotAsked:
		if hasGames, err := s.hasGames(ctx, from); err != nil || !hasGames {
			return err
		}
		return refuse(http.StatusConflict, "games_since")
	}
	return nil
}

func (s *server) signOutOthers(c echo.Context) (string, error) {
	err := s.changePlayer(c, func(ctx context.Context, id int64) error { return s.store.SignOutOthers(ctx, id, s.tokenOf(c)) })
	if err == nil {
		s.setCookie(c, flashCookie, flashSignedOut)
	}
	return "/history", ifMissing(err, errNoPlayer)
}
