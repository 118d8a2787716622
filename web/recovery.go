package web

import (
	"cmp"
	"net/http"
	"unicode/utf8"

	"live2048/templates"
	"live2048/web/internal/code"
	"live2048/web/internal/plain"
	"live2048/web/internal/store"
)

// A recovery code has 100 bits, which is too many to guess even from its hash.
const recoveryLength, recoveryGroup = 20, 4

// recoveryPage makes a stranger a player, so that its form names whose code it makes.
func (h *accountPages) recoveryPage(c *Context) error {
	view, err := c.ownView()
	if err != nil {
		return err
	}
	return c.show(http.StatusOK, templates.RecoveryPage(c.page(), recoveryOf(&view.Player)))
}

func recoveryOf(p *store.Player) templates.Recovery {
	return templates.Recovery{Made: p.RecoveryAt != 0, MadeAt: p.RecoveryAt.UTC()}
}

// makeRecoveryCode answers with the code and not with a redirect, as no address may hold it.
func (h *accountPages) makeRecoveryCode(c *Context) error {
	if err := c.parseForm(); err != nil {
		return err
	}
	secret, err := c.carryOut(func(c *Context) (string, error) {
		ctx, secret := c.ctx(), code.New(recoveryLength)
		view, err := c.ownView()
		if err != nil {
			return "", err
		}
		defer h.hub.CatchUp(ctx, view.ID)
		return secret, h.store.SetRecoveryCode(ctx, view.ID, secret)
	})
	if err != nil {
		return err
	}
	// A form that comes again has its first code. That may have been replaced since, or the browser signed out.
	owner, err := h.store.PlayerByRecoveryCode(c.ctx(), secret)
	if err != nil {
		return ifMissing(err, refuse(http.StatusConflict, "recovery_replaced"))
	}
	if id, err := c.playerByToken(c.tokenAfter()); err != nil || id != owner {
		return cmp.Or(err, error(errOtherPlayer))
	}
	page := c.page()
	page.Path = page.Here // a change of language loads it again, which gives the same code
	return c.show(http.StatusOK, templates.RecoveryCodePage(page, code.Grouped(secret, recoveryGroup)))
}

func (h *accountPages) recoverPage(c *Context) error { return h.showRecoverForm(c, http.StatusOK, "") }

func (h *accountPages) showRecoverForm(c *Context, status int, refusal string) error {
	form := templates.Recover{Code: plain.Line(c.Request().PostFormValue("code")), Refusal: refusal}
	player, err := c.visitor()
	if err == nil {
		form.Offer, err = h.offerToBring(c, player)
	}
	if err != nil && refusal == "" { // what was typed must come back all the same
		return err
	}
	return c.show(status, templates.RecoverPage(c.page(), form))
}

func (h *accountPages) useRecoveryCode(c *Context) (string, error) {
	secret := code.Read(c.Request().PostFormValue("code"))
	if length := utf8.RuneCountInString(secret); length != recoveryLength {
		return "", refuse(http.StatusBadRequest, "code_length", length, recoveryLength)
	}
	_, err := h.store.PlayerByRecoveryCode(c.ctx(), secret)
	if err == nil {
		err = h.signIn(c, secret, h.store.UseRecoveryCode)
	}
	return "/", ifMissing(err, errRecoveryCode)
}
