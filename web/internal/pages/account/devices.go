package account

import (
	"context"
	"errors"
	"net/http"
	"time"

	templates "live2048/templates/account"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// deviceLinkMinutes is how long a device link works.
const deviceLinkMinutes = 10

func deviceLinkPath(code string) string { return "/continue/" + code }

func (h *Pages) createDeviceLink(c *request.Context) (string, error) {
	view, err := c.OwnView()
	if err != nil {
		return "", err
	}
	code, err := h.Store.CreateDeviceLink(c.Ctx(), view.ID, c.Now().Add(deviceLinkMinutes*time.Minute))
	return deviceLinkPath(code), err
}

// deviceLinkPage shows the link to the player who made it, and asks anyone else
// to confirm. It changes nothing, so a chat's preview cannot use the link up.
func (h *Pages) deviceLinkPage(c *request.Context) error {
	return h.showDeviceLink(c, http.StatusOK, "")
}

func (h *Pages) showDeviceLink(c *request.Context, status int, refusal string) error {
	owner, err := h.deviceLinkOwner(c)
	if err != nil {
		return err
	}
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	if player.ID == owner {
		link := c.Share()
		link.URL += deviceLinkPath(c.Param("code"))
		return c.Show(http.StatusOK, templates.DevicePage(c.Page(), link, deviceLinkMinutes))
	}
	offer, err := h.offerToBring(c, player)
	if err != nil {
		return err
	}
	return c.Show(status, templates.ContinuePage(c.Page(), offer, refusal))
}

func (h *Pages) deviceLinkQR(c *request.Context) error {
	if _, err := h.deviceLinkOwner(c); err != nil {
		return err
	}
	return c.SendQR(deviceLinkPath(c.Param("code")))
}

func (h *Pages) deviceLinkOwner(c *request.Context) (int64, error) {
	id, err := h.Store.PlayerByDeviceLink(c.Ctx(), c.Param("code"))
	return id, problem.IfMissing(err, problem.ErrDeviceLink)
}

func (h *Pages) useDeviceLink(c *request.Context) (string, error) {
	_, err := h.deviceLinkOwner(c) // a wrong code costs no write
	if err == nil {
		err = h.signIn(c, c.Param("code"), h.Store.UseDeviceLink)
	}
	return "/", problem.IfMissing(err, problem.ErrDeviceLink)
}

func (h *Pages) signOutOthers(c *request.Context) (string, error) {
	err := c.ChangePlayer(func(ctx context.Context, id int64) error { return h.Store.SignOutOthers(ctx, id, c.Token()) })
	if err == nil {
		c.SetFlash(request.FlashSignedOut)
	}
	return "/profile", problem.IfMissing(err, problem.ErrNoPlayer)
}

// deletePlayer leaves the cookie: it proves nobody now, and an open tab may have replaced it already.
func (h *Pages) deletePlayer(c *request.Context) (string, error) {
	if err := c.ChangePlayer(h.Store.DeletePlayer); !errors.Is(err, problem.ErrNoPlayer) { // a stranger has nothing to delete
		return "/history", err
	}
	return "/history", nil
}
