package web

import (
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
	games, err := s.store.Games(c.Request().Context(), store.Filter{Player: player}, 0, 1)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.ContinuePage(s.page(c), len(games) > 0))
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

// useDeviceLink makes the browser another player. Its other tabs lose their sockets, load again, and so follow.
func (s *server) useDeviceLink(c echo.Context) (string, error) {
	ctx := c.Request().Context()
	earlier, err := s.visitorID(c)
	if err != nil {
		return "", err
	}
	token, err := s.store.UseDeviceLink(ctx, c.Param("code"), cookie(c, s.playerCookie()))
	if err != nil {
		return "", ifMissing(err, errDeviceLink)
	}
	s.hub.CatchUp(ctx, earlier)
	s.setCookie(c, s.playerCookie(), token)
	return "/", nil
}
