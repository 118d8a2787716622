package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (h *watchPages) watchPage(c *Context) error {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	table, viewer, err := h.watchedTable(c)
	if errors.Is(err, errLink) && h.mayWait(c) {
		return c.show(http.StatusNotFound, templates.WaitingPage(c.page(), waitingPath(c)))
	} else if err != nil {
		return err
	}
	defer table.Close()
	return h.showWatched(c, table.View(), viewer, watchPath(c.Param("link")))
}

// showWatched answers with the spectator's page that stands at a path.
func (h *watchPages) showWatched(c *Context, view *live.View, viewer play.Viewer, path string) error {
	shown := templates.Watched{Table: tableOf(view, viewer, h.now()), Path: path}
	if chance := h.chanceSource(c); chance != nil {
		shown.Chance = new(chance(view))
	}
	return c.show(http.StatusOK, templates.WatchPage(c.page(), &shown))
}

// bareBoardPage is the one page that other sites may frame. It has nothing to press.
func (h *watchPages) bareBoardPage(c *Context) error {
	table, viewer, err := h.watchedTable(c)
	if err != nil && !errors.Is(err, errLink) {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	c.Response().Header().Set("Content-Security-Policy", framablePolicy)
	if err != nil && h.mayWait(c) {
		return c.show(http.StatusNotFound, templates.BareWaitingPage(c.barePage(), waitingPath(c)))
	} else if err != nil {
		return c.show(http.StatusNotFound, templates.NoBoardPage(c.barePage()))
	}
	defer table.Close()
	board := boardOf(&table.View().Game, viewer, h.now())
	return c.show(http.StatusOK, templates.BareBoardPage(c.barePage(), &board, watchPath(c.Param("link"))+"/ws"))
}

func (h *watchPages) watchSocket(c *Context) error {
	table, _, err := h.watchedTable(c)
	if err != nil {
		return err
	}
	return h.sockets.accept(c, socket.Tab{}, &spectatorSubject{h.sockets.followTable(table, encoderFor(c, h.chanceSource(c))), strings.Clone(c.Param("link"))})
}

func (h *watchPages) watchedTable(c *Context) (*live.Table, play.Viewer, error) {
	id, err := h.watchedID(c)
	if err != nil {
		return nil, play.Public, err
	}
	table, viewer, err := h.openWatched(c.ctx(), id, c.Param("link"))
	return table, viewer, ifMissing(err, errLink)
}

// watchedID returns the player whom the link in the path follows.
func (h *watchPages) watchedID(c *Context) (int64, error) {
	id, err := h.store.PlayerByLink(c.ctx(), c.Param("link"))
	return id, ifMissing(err, errLink)
}

// openWatched opens a player's table for the holder of a spectator link, or fails with store.ErrNotFound.
func (h *watchPages) openWatched(ctx context.Context, playerID int64, link string) (*live.Table, play.Viewer, error) {
	table, err := h.hub.Open(ctx, playerID)
	if err != nil {
		return nil, play.Public, err
	}
	viewer, welcome := table.View().ViewerBy(link, h.now())
	if !welcome {
		table.Close()
		return nil, viewer, store.ErrNotFound
	}
	return table, viewer, nil
}

// A spectatorSubject is one player's games, for the holder of a spectator link.
type spectatorSubject struct {
	tableSubject
	link string
}

func (sp *spectatorSubject) Follow(s socket.Follower) { sp.follow(s, live.AsSpectator) }

func (sp *spectatorSubject) Obey(command socket.Command) { sp.answer = lookOnly(command) }

func (sp *spectatorSubject) WriteFrame(w io.Writer, ack int) error {
	view := sp.look()
	viewer, welcome := view.ViewerBy(sp.link, sp.now())
	if !welcome {
		return socket.ErrGone
	}
	return sp.write(w, view, viewer, ack)
}

func (h *watchPages) watchQR(c *Context) error {
	if _, err := h.watchedID(c); err != nil {
		return err
	}
	return c.sendQR(watchPath(c.Param("link")))
}
