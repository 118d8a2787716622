package request

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"strings"

	"live2048/web/internal/live"
	"live2048/web/internal/problem"
	"live2048/web/internal/store"
)

// Token returns a browser's cookie, or a program's token. In the JSON interface, the cookie serves only for looking.
func (c *Context) Token() string {
	if token, signed := c.bearer(); signed {
		return token
	}
	if !c.IsProgram() || (c.Request().Method != http.MethodPost && c.Path() != APIPlayRoute) {
		return c.cookieValue(c.site.PlayerCookie)
	}
	return ""
}

// TokenAfter returns the browser's cookie as it is after this request.
func (c *Context) TokenAfter() string {
	for _, set := range (&http.Response{Header: c.Response().Header()}).Cookies() {
		if set.Name == c.site.PlayerCookie {
			return set.Value
		}
	}
	return c.cookieValue(c.site.PlayerCookie)
}

// SetToken makes the browser the player whom a token proves.
func (c *Context) SetToken(token string) { c.SaveCookie(c.site.PlayerCookie, token) }

// renewCookie is for a page whose browser is known to be a player. The answer to a slow
// form must not do it: that could come after another tab has signed in, and would undo that.
func (c *Context) renewCookie() {
	token := c.cookieValue(c.site.PlayerCookie)
	if c.Request().Method != http.MethodPost && token == c.Token() && !c.hasSetToken() {
		c.SetToken(token)
	}
}

func (c *Context) hasSetToken() bool {
	return slices.ContainsFunc(c.Response().Header().Values("Set-Cookie"), func(set string) bool { return strings.HasPrefix(set, c.site.PlayerCookie+"=") })
}

// PlayerTag stands for TokenAfter, and gives nothing of it away.
func (c *Context) PlayerTag() string {
	token := c.TokenAfter()
	if token == "" {
		return ""
	}
	sum := sha256.Sum256([]byte("tag " + token))
	return hex.EncodeToString(sum[:6])
}

// forPagesPlayer refuses a form whose browser has become another player since its page was made, or nobody.
func forPagesPlayer(do Action) Action {
	return func(c *Context) (string, error) {
		if then, now := c.Request().PostFormValue("player"), c.PlayerTag(); then != "" && then != now {
			return "", changedPlayer(now)
		}
		return do(c)
	}
}

// changedPlayer returns the refusal for a browser that is no longer the player it was, by its tag.
func changedPlayer(tag string) error {
	if tag == "" {
		return problem.ErrCookieGone
	}
	return problem.ErrOtherPlayer
}

// PlayerID returns the player that a request proves. Otherwise it fails with problem.ErrNoPlayer or problem.ErrToken.
func (c *Context) PlayerID() (int64, error) {
	id, err := c.PlayerByToken(c.Token())
	if c.IsProgram() && errors.Is(err, problem.ErrNoPlayer) {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
		return 0, problem.ErrToken
	}
	return id, err
}

// VisitorID is PlayerID for a page that strangers may see too. They have the id 0.
func (c *Context) VisitorID() (int64, error) {
	id, err := c.PlayerID()
	if errors.Is(err, problem.ErrNoPlayer) || errors.Is(err, problem.ErrToken) || errors.Is(err, store.ErrRetired) {
		return 0, nil
	}
	return id, err
}

// Visitor returns the request's player, or for a stranger the zero Player.
func (c *Context) Visitor() (*store.Player, error) {
	id, err := c.VisitorID()
	if id == 0 {
		return &store.Player{}, err
	}
	player, err := c.site.Store.Player(c.Ctx(), id)
	if errors.Is(err, store.ErrNotFound) {
		return &store.Player{}, nil
	}
	return &player, err
}

// PlayerByToken returns the player whom a token proves, or fails with problem.ErrNoPlayer.
func (c *Context) PlayerByToken(token string) (int64, error) {
	if token == "" {
		return 0, problem.ErrNoPlayer
	}
	id, err := c.site.Store.PlayerByToken(c.Ctx(), token)
	return id, problem.IfMissing(err, problem.ErrNoPlayer)
}

// OwnTable opens the table of the request's player.
func (c *Context) OwnTable() (*live.Table, error) {
	id, err := c.PlayerID()
	if err != nil {
		return nil, err
	}
	table, err := c.site.Hub.Open(c.Ctx(), id)
	return table, problem.IfMissing(err, problem.ErrNoPlayer)
}

// ChangePlayer runs a write to the request's player that leaves their current game where it is.
func (c *Context) ChangePlayer(write func(ctx context.Context, playerID int64) error) error {
	id, err := c.PlayerID()
	if err == nil {
		err = write(c.Ctx(), id)
	}
	if err == nil {
		c.site.Hub.CatchUp(c.Ctx(), id)
	}
	return err
}

// tableOrNewPlayer is OwnTable for a request that may be a browser's first: it makes a player if there is none.
func (c *Context) tableOrNewPlayer() (*live.Table, error) {
	if c.IsProgram() {
		return c.OwnTable()
	}
	token := c.cookieValue(c.site.PlayerCookie)
	id, err := c.PlayerByToken(token)
	isNew := errors.Is(err, problem.ErrNoPlayer)
	if isNew {
		id, token, err = c.site.Hub.CreatePlayer(c.Ctx(), c.DefaultSetup(), false)
	}
	if err != nil {
		return nil, err
	}
	if isNew {
		c.SetToken(token)
	} else {
		c.renewCookie()
	}
	return c.site.Hub.Open(c.Ctx(), id)
}

// WithTable runs use on the table of the request's player. A browser that has no player gets one.
func (c *Context) WithTable(use func(*live.Table) error) error {
	table, err := c.tableOrNewPlayer()
	if err != nil {
		return err
	}
	defer table.Close()
	return use(table)
}

// OwnView returns the present state of the table that WithTable opens.
func (c *Context) OwnView() (view *live.View, err error) {
	err = c.WithTable(func(table *live.Table) error {
		view = table.View()
		return nil
	})
	return view, err
}

// EnsurePlayer is PlayerID for a browser, which gets a player if it has none.
func (c *Context) EnsurePlayer() (int64, error) {
	view, err := c.OwnView()
	if err != nil {
		return 0, err
	}
	return view.ID, nil
}
