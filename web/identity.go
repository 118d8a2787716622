package web

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// cookieLife is the longest that browsers allow. Each visit renews it.
const cookieLife = 400 * 24 * time.Hour

// playerCookie is named after the database, because cookies ignore ports: two
// servers on one host would otherwise overwrite each other's players.
func (s *server) playerCookie() string { return "live2048_" + s.db.Site() }

func (s *server) setCookie(c echo.Context, name, value string) {
	c.SetCookie(&http.Cookie{ //nolint:gosec // on plain http, browsers drop Secure cookies
		Name: name, Value: value, Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: s.addresses.isSecure(c.Request()),
	})
}

func clearCookie(c echo.Context, name string) {
	c.SetCookie(&http.Cookie{Name: name, Path: "/", MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteLaxMode}) //nolint:gosec // it is empty
}

func cookie(c echo.Context, name string) string {
	found, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	return found.Value
}

// tokenOf returns a browser's cookie, or a program's token. In the JSON interface, the cookie serves only for looking.
func (s *server) tokenOf(c echo.Context) string {
	if token, signed := bearer(c); signed {
		return token
	}
	if !isProgram(c) || (c.Request().Method != http.MethodPost && c.Path() != apiPlayRoute) {
		return cookie(c, s.playerCookie())
	}
	return ""
}

// tokenAfter returns the browser's cookie as it is after this request.
func (s *server) tokenAfter(c echo.Context) string {
	for _, set := range (&http.Response{Header: c.Response().Header()}).Cookies() {
		if set.Name == s.playerCookie() {
			return set.Value
		}
	}
	return cookie(c, s.playerCookie())
}

// playerTag stands for tokenAfter, and gives nothing of it away.
func (s *server) playerTag(c echo.Context) string {
	token := s.tokenAfter(c)
	if token == "" {
		return ""
	}
	sum := sha256.Sum256([]byte("tag " + token))
	return hex.EncodeToString(sum[:6])
}

// forPagesPlayer refuses a form whose browser has become another player since its page was made, or nobody.
func (s *server) forPagesPlayer(do action) action {
	return func(c echo.Context) (string, error) {
		if then, now := c.Request().PostFormValue("player"), s.playerTag(c); then != "" && then != now {
			return "", changedPlayer(now)
		}
		return do(c)
	}
}

// changedPlayer returns the refusal for a browser that is no longer the player it was, by its tag.
func changedPlayer(tag string) error {
	if tag == "" {
		return errCookieGone
	}
	return errOtherPlayer
}

// playerID returns the player that a request proves. Otherwise it fails with errNoPlayer or errToken.
func (s *server) playerID(c echo.Context) (int64, error) {
	id, err := s.playerByToken(c, s.tokenOf(c))
	if isProgram(c) && errors.Is(err, errNoPlayer) {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
		return 0, errToken
	}
	return id, err
}

// visitorID is playerID for a page that strangers may see too. They have the id 0.
func (s *server) visitorID(c echo.Context) (int64, error) {
	id, err := s.playerID(c)
	if errors.Is(err, errNoPlayer) || errors.Is(err, errToken) || errors.Is(err, store.ErrRetired) {
		return 0, nil
	}
	return id, err
}

// visitor returns the request's player, or for a stranger the zero Player.
func (s *server) visitor(c echo.Context) (*store.Player, error) {
	id, err := s.visitorID(c)
	if id == 0 {
		return &store.Player{}, err
	}
	player, err := s.store.Player(c.Request().Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		return &store.Player{}, nil
	}
	return &player, err
}

func (s *server) playerByToken(c echo.Context, token string) (int64, error) {
	if token == "" {
		return 0, errNoPlayer
	}
	id, err := s.store.PlayerByToken(c.Request().Context(), token)
	return id, ifMissing(err, errNoPlayer)
}

// ownTable opens the table of the request's player.
func (s *server) ownTable(c echo.Context) (*live.Table, error) {
	id, err := s.playerID(c)
	if err != nil {
		return nil, err
	}
	table, err := s.hub.Open(c.Request().Context(), id)
	return table, ifMissing(err, errNoPlayer)
}

// changePlayer runs a write to the request's player that leaves their current game where it is.
func (s *server) changePlayer(c echo.Context, write func(ctx context.Context, playerID int64) error) error {
	id, err := s.playerID(c)
	if err == nil {
		err = write(c.Request().Context(), id)
	}
	if err == nil {
		s.hub.CatchUp(c.Request().Context(), id)
	}
	return err
}

// welcome is ownTable for a request that may be a browser's first: it makes a
// player if there is none. Only a page renews the cookie, as the answer to a slow
// form could come after another tab has signed in, and would undo that.
func (s *server) welcome(c echo.Context) (*live.Table, error) {
	if isProgram(c) {
		return s.ownTable(c)
	}
	token := cookie(c, s.playerCookie())
	id, err := s.playerByToken(c, token)
	isNew := errors.Is(err, errNoPlayer)
	if isNew {
		id, token, err = s.hub.CreatePlayer(c.Request().Context(), s.defaultSetup(), false)
	}
	if err != nil {
		return nil, err
	}
	if isNew || c.Request().Method != http.MethodPost {
		s.setCookie(c, s.playerCookie(), token)
	}
	return s.hub.Open(c.Request().Context(), id)
}

// withTable runs use on the table that welcome opens.
func (s *server) withTable(c echo.Context, use func(*live.Table) error) error {
	table, err := s.welcome(c)
	if err != nil {
		return err
	}
	defer table.Close()
	return use(table)
}

// ownView returns the present state of the table that welcome opens.
func (s *server) ownView(c echo.Context) (view *live.View, err error) {
	err = s.withTable(c, func(table *live.Table) error {
		view = table.View()
		return nil
	})
	return view, err
}

func (s *server) defaultSetup() play.Setup {
	return play.Setup{Rules: s.rules, Size: game.Size{Rows: 4, Cols: 4}}
}
