package account

import (
	"cmp"
	"net/http"
	"unicode/utf8"

	templates "live2048/templates/account"
	"live2048/web/internal/code"
	"live2048/web/internal/plain"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// A recovery code has 100 bits, which is too many to guess even from its hash.
const recoveryLength, recoveryGroup = 20, 4

// recoveryPage makes a stranger a player, so that its form names whose code it makes.
func recoveryPage(c *request.Context) error {
	view, err := c.OwnView()
	if err != nil {
		return err
	}
	return c.Show(http.StatusOK, templates.RecoveryPage(c.Page(), recoveryOf(&view.Player)))
}

func recoveryOf(p *store.Player) templates.Recovery {
	return templates.Recovery{Made: p.RecoveryAt != 0, MadeAt: p.RecoveryAt.UTC()}
}

// makeRecoveryCode answers with the code and not with a redirect, as no address may hold it.
func (h *Pages) makeRecoveryCode(c *request.Context) error {
	if err := c.ParseForm(); err != nil {
		return err
	}
	secret, err := c.CarryOut(func(c *request.Context) (string, error) {
		ctx, secret := c.Ctx(), code.New(recoveryLength)
		view, err := c.OwnView()
		if err != nil {
			return "", err
		}
		defer h.Hub.CatchUp(ctx, view.ID)
		return secret, h.Store.SetRecoveryCode(ctx, view.ID, secret)
	})
	if err != nil {
		return err
	}
	// A form that comes again has its first code. That may have been replaced since, or the browser signed out.
	owner, err := h.Store.PlayerByRecoveryCode(c.Ctx(), secret)
	if err != nil {
		return problem.IfMissing(err, problem.New(http.StatusConflict, "recovery_replaced"))
	}
	if id, err := c.PlayerByToken(c.TokenAfter()); err != nil || id != owner {
		return cmp.Or(err, error(problem.ErrOtherPlayer))
	}
	page := c.Page()
	page.Path = page.Here // a change of language loads it again, which gives the same code
	return c.Show(http.StatusOK, templates.RecoveryCodePage(page, code.Grouped(secret, recoveryGroup)))
}

func (h *Pages) recoverPage(c *request.Context) error { return h.showRecoverForm(c, http.StatusOK, "") }

func (h *Pages) showRecoverForm(c *request.Context, status int, refusal string) error {
	form := templates.Recover{Code: plain.Line(c.Request().PostFormValue("code")), Refusal: refusal}
	player, err := c.Visitor()
	if err == nil {
		form.Offer, err = h.offerToBring(c, player)
	}
	if err != nil && refusal == "" { // what was typed must come back all the same
		return err
	}
	return c.Show(status, templates.RecoverPage(c.Page(), form))
}

func (h *Pages) useRecoveryCode(c *request.Context) (string, error) {
	secret := code.Read(c.Request().PostFormValue("code"))
	if length := utf8.RuneCountInString(secret); length != recoveryLength {
		return "", problem.New(http.StatusBadRequest, "code_length", length, recoveryLength)
	}
	_, err := h.Store.PlayerByRecoveryCode(c.Ctx(), secret)
	if err == nil {
		err = h.signIn(c, secret, h.Store.UseRecoveryCode)
	}
	return "/", problem.IfMissing(err, problem.ErrRecoveryCode)
}
