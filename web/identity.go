package web

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"

	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// token returns a browser's cookie, or a program's token. In the JSON interface, the cookie serves only for looking.
func (c *Context) token() string {
	if token, signed := c.bearer(); signed {
		return token
	}
	if !c.isProgram() || (c.Request().Method != http.MethodPost && c.Path() != apiPlayRoute) {
		return c.cookieValue(c.site.playerCookie)
	}
	return ""
}

// tokenAfter returns the browser's cookie as it is after this request.
func (c *Context) tokenAfter() string {
	for _, set := range (&http.Response{Header: c.Response().Header()}).Cookies() {
		if set.Name == c.site.playerCookie {
			return set.Value
		}
	}
	return c.cookieValue(c.site.playerCookie)
}

// setToken makes the browser the player whom a token proves.
func (c *Context) setToken(token string) { c.saveCookie(c.site.playerCookie, token) }

// playerTag stands for tokenAfter, and gives nothing of it away.
func (c *Context) playerTag() string {
	token := c.tokenAfter()
	if token == "" {
		return ""
	}
	sum := sha256.Sum256([]byte("tag " + token))
	return hex.EncodeToString(sum[:6])
}

// forPagesPlayer refuses a form whose browser has become another player since its page was made, or nobody.
func forPagesPlayer(do action) action {
	return func(c *Context) (string, error) {
		if then, now := c.Request().PostFormValue("player"), c.playerTag(); then != "" && then != now {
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
func (c *Context) playerID() (int64, error) {
	id, err := c.playerByToken(c.token())
	if c.isProgram() && errors.Is(err, errNoPlayer) {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
		return 0, errToken
	}
	return id, err
}

// visitorID is playerID for a page that strangers may see too. They have the id 0.
func (c *Context) visitorID() (int64, error) {
	id, err := c.playerID()
	if errors.Is(err, errNoPlayer) || errors.Is(err, errToken) || errors.Is(err, store.ErrRetired) {
		return 0, nil
	}
	return id, err
}

// visitor returns the request's player, or for a stranger the zero Player.
func (c *Context) visitor() (*store.Player, error) {
	id, err := c.visitorID()
	if id == 0 {
		return &store.Player{}, err
	}
	player, err := c.site.store.Player(c.ctx(), id)
	if errors.Is(err, store.ErrNotFound) {
		return &store.Player{}, nil
	}
	return &player, err
}

func (c *Context) playerByToken(token string) (int64, error) {
	if token == "" {
		return 0, errNoPlayer
	}
	id, err := c.site.store.PlayerByToken(c.ctx(), token)
	return id, ifMissing(err, errNoPlayer)
}

// ownTable opens the table of the request's player.
func (c *Context) ownTable() (*live.Table, error) {
	id, err := c.playerID()
	if err != nil {
		return nil, err
	}
	table, err := c.site.hub.Open(c.ctx(), id)
	return table, ifMissing(err, errNoPlayer)
}

// changePlayer runs a write to the request's player that leaves their current game where it is.
func (c *Context) changePlayer(write func(ctx context.Context, playerID int64) error) error {
	id, err := c.playerID()
	if err == nil {
		err = write(c.ctx(), id)
	}
	if err == nil {
		c.site.hub.CatchUp(c.ctx(), id)
	}
	return err
}

// tableOrNewPlayer is ownTable for a request that may be a browser's first: it makes a
// player if there is none. Only a page renews the cookie, as the answer to a slow
// form could come after another tab has signed in, and would undo that.
func (c *Context) tableOrNewPlayer() (*live.Table, error) {
	if c.isProgram() {
		return c.ownTable()
	}
	token := c.cookieValue(c.site.playerCookie)
	id, err := c.playerByToken(token)
	isNew := errors.Is(err, errNoPlayer)
	if isNew {
		id, token, err = c.site.hub.CreatePlayer(c.ctx(), c.defaultSetup(), false)
	}
	if err != nil {
		return nil, err
	}
	if isNew || c.Request().Method != http.MethodPost {
		c.setToken(token)
	}
	return c.site.hub.Open(c.ctx(), id)
}

// withTable runs use on the table that welcome opens.
func (c *Context) withTable(use func(*live.Table) error) error {
	table, err := c.tableOrNewPlayer()
	if err != nil {
		return err
	}
	defer table.Close()
	return use(table)
}

// ownView returns the present state of the table that welcome opens.
func (c *Context) ownView() (view *live.View, err error) {
	err = c.withTable(func(table *live.Table) error {
		view = table.View()
		return nil
	})
	return view, err
}
