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
func (s *server) deviceLinkPage(c echo.Context) error {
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
	hasGames, err := s.hasGames(c.Request().Context(), player)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.ContinuePage(s.page(c), hasGames))
}

func (s *server) hasGames(ctx context.Context, player *store.Player) (bool, error) {
	games, err := s.store.Games(ctx, store.Filter{Player: player}, 0, 1)
	return len(games) > 0, err
}

func (s *server) deviceLinkCode(c echo.Context) error {
	if _, err := s.deviceLinkOwner(c); err != nil {
		return err
	}
	return s.sendCode(c, deviceLinkPath(c.Param("code")))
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
	earlier, err := s.visitorID(c)
	// The games go first, so that after a failure the browser can still try again.
	if earlier != 0 && earlier != owner && c.FormValue("bring") == "on" {
		err = s.hub.HandOverGames(ctx, earlier, owner)
	}
	if err != nil {
		return err
	}
	token, err := use(ctx, code, cookie(c, s.playerCookie()))
	if err != nil {
		return err
	}
	s.hub.CatchUp(ctx, earlier)
	s.setCookie(c, s.playerCookie(), token)
	return nil
}

func (s *server) signOutOthers(c echo.Context) (string, error) {
	err := s.changePlayer(c, func(ctx context.Context, id int64) error { return s.store.SignOutOthers(ctx, id, s.tokenOf(c)) })
	if err == nil {
		s.setCookie(c, flashCookie, flashSignedOut)
	}
	return "/history", ifMissing(err, errNoPlayer)
}
