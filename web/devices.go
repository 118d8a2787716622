package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"live2048/templates"
)

// deviceLinkMinutes is how long a device link works.
const deviceLinkMinutes = 10

func deviceLinkPath(code string) string { return "/continue/" + code }

func (h *accountPages) createDeviceLink(c *Context) (string, error) {
	view, err := c.ownView()
	if err != nil {
		return "", err
	}
	code, err := h.store.CreateDeviceLink(c.ctx(), view.ID, c.now().Add(deviceLinkMinutes*time.Minute))
	return deviceLinkPath(code), err
}

// deviceLinkPage shows the link to the player who made it, and asks anyone else
// to confirm. It changes nothing, so a chat's preview cannot use the link up.
func (h *accountPages) deviceLinkPage(c *Context) error {
	return h.showDeviceLink(c, http.StatusOK, "")
}

func (h *accountPages) showDeviceLink(c *Context, status int, refusal string) error {
	owner, err := h.deviceLinkOwner(c)
	if err != nil {
		return err
	}
	player, err := c.visitor()
	if err != nil {
		return err
	}
	if player.ID == owner {
		link := c.share()
		link.URL += deviceLinkPath(c.Param("code"))
		return c.show(http.StatusOK, templates.DevicePage(c.page(), link, deviceLinkMinutes))
	}
	offer, err := h.offerToBring(c, player)
	if err != nil {
		return err
	}
	return c.show(status, templates.ContinuePage(c.page(), offer, refusal))
}

func (h *accountPages) deviceLinkQR(c *Context) error {
	if _, err := h.deviceLinkOwner(c); err != nil {
		return err
	}
	return c.sendQR(deviceLinkPath(c.Param("code")))
}

func (h *accountPages) deviceLinkOwner(c *Context) (int64, error) {
	id, err := h.store.PlayerByDeviceLink(c.ctx(), c.Param("code"))
	return id, ifMissing(err, errDeviceLink)
}

func (h *accountPages) useDeviceLink(c *Context) (string, error) {
	_, err := h.deviceLinkOwner(c) // a wrong code costs no write
	if err == nil {
		err = h.signIn(c, c.Param("code"), h.store.UseDeviceLink)
	}
	return "/", ifMissing(err, errDeviceLink)
}

func (h *accountPages) signOutOthers(c *Context) (string, error) {
	err := c.changePlayer(func(ctx context.Context, id int64) error { return h.store.SignOutOthers(ctx, id, c.token()) })
	if err == nil {
		c.setFlash(flashSignedOut)
	}
	return "/history", ifMissing(err, errNoPlayer)
}

// deletePlayer leaves the cookie: it proves nobody now, and an open tab may have replaced it already.
func (h *accountPages) deletePlayer(c *Context) (string, error) {
	if err := c.changePlayer(h.store.DeletePlayer); !errors.Is(err, errNoPlayer) { // a stranger has nothing to delete
		return "/history", err
	}
	return "/history", nil
}
