package web

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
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
	_, err := s.deviceLinkOwner(c) // a wrong code costs no write
	if err == nil {
		err = s.signIn(c, c.Param("code"), s.store.UseDeviceLink)
	}
	return "/", ifMissing(err, errDeviceLink)
}

func (s *server) signOutOthers(c echo.Context) (string, error) {
	err := s.changePlayer(c, func(ctx context.Context, id int64) error { return s.store.SignOutOthers(ctx, id, s.tokenOf(c)) })
	if err == nil {
		s.setCookie(c, flashCookie, flashSignedOut)
	}
	return "/history", ifMissing(err, errNoPlayer)
}
