package web

import (
	"cmp"
	"net/http"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/code"
	"live2048/web/internal/plain"
	"live2048/web/internal/store"
)

// A recovery code has 100 bits, which is too many to guess even from its hash.
const recoveryLength, recoveryGroup = 20, 4

// recoveryPage makes a stranger a player, so that its form names whose code it makes.
func (s *server) recoveryPage(c echo.Context) error {
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.RecoveryPage(s.page(c), recoveryOf(&view.Player)))
}

func recoveryOf(p *store.Player) templates.Recovery {
	return templates.Recovery{Made: p.RecoveryAt != 0, MadeAt: p.RecoveryAt.UTC()}
}

// makeRecoveryCode answers with the code and not with a redirect, as no address may hold it.
func (s *server) makeRecoveryCode(c echo.Context) error {
	if err := parseForm(c); err != nil {
		return err
	}
	secret, err := s.carryOut(c, func(c echo.Context) (string, error) {
		ctx, secret := c.Request().Context(), code.New(recoveryLength)
		view, err := s.ownView(c)
		if err != nil {
			return "", err
		}
		defer s.hub.CatchUp(ctx, view.ID)
		return secret, s.store.SetRecoveryCode(ctx, view.ID, secret)
	})
	if err != nil {
		return err
	}
	// A form that comes again has its first code. That may have been replaced since, or the browser signed out.
	owner, err := s.store.PlayerByRecoveryCode(c.Request().Context(), secret)
	if err != nil {
		return ifMissing(err, refuse(http.StatusConflict, "recovery_replaced"))
	}
	if id, err := s.playerByToken(c, s.tokenAfter(c)); err != nil || id != owner {
		return cmp.Or(err, error(errOtherPlayer))
	}
	page := s.page(c)
	page.Path = page.Here // a change of language loads it again, which gives the same code
	return render(c, http.StatusOK, templates.RecoveryCodePage(page, code.Grouped(secret, recoveryGroup)))
}

func (s *server) recoverPage(c echo.Context) error { return s.showRecoverForm(c, http.StatusOK, "") }

func (s *server) showRecoverForm(c echo.Context, status int, refusal string) error {
	form := templates.Recover{Code: plain.Line(c.Request().PostFormValue("code")), Refusal: refusal}
	player, err := s.visitor(c)
	if err == nil {
		form.Offer, err = s.offerToBring(c, player)
	}
	if err != nil && refusal == "" { // what was typed must come back all the same
		return err
	}
	return render(c, status, templates.RecoverPage(s.page(c), form))
}

func (s *server) useRecoveryCode(c echo.Context) (string, error) {
	secret := code.Read(c.Request().PostFormValue("code"))
	if length := utf8.RuneCountInString(secret); length != recoveryLength {
		return "", refuse(http.StatusBadRequest, "code_length", length, recoveryLength)
	}
	_, err := s.store.PlayerByRecoveryCode(c.Request().Context(), secret)
	if err == nil {
		err = s.signIn(c, secret, s.store.UseRecoveryCode)
	}
	return "/", ifMissing(err, errRecoveryCode)
}
