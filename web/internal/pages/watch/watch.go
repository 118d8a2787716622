package watch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"live2048/templates/board"
	templates "live2048/templates/watch"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (h *Pages) watchPage(c *request.Context) error {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	table, viewer, err := h.watchedTable(c)
	if errors.Is(err, problem.ErrNoLink) && h.mayWait(c) {
		return c.Show(http.StatusNotFound, templates.WaitingPage(c.Page(), waitingPath(c)))
	} else if err != nil {
		return err
	}
	defer table.Close()
	return h.showWatched(c, table, table.View(), viewer, present.WatchPath(c.Param("link")))
}

// showWatched answers with the spectator's page that stands at a path. The coach's game has no table.
func (h *Pages) showWatched(c *request.Context, table *live.Table, view *live.View, viewer play.Viewer, path string) error {
	shown := templates.Watched{Table: present.Table(view, viewer, h.Now()), Path: path, Milestones: frames.MilestonesOf(table, view, viewer, h.Now())}
	if chance := h.chanceSource(c); chance != nil {
		shown.Chance = new(chance(view))
	}
	return c.Show(http.StatusOK, templates.WatchPage(c.Page(), &shown))
}

// bareBoardPage is the one page that other sites may frame. It has nothing to press.
func (h *Pages) bareBoardPage(c *request.Context) error {
	table, viewer, err := h.watchedTable(c)
	if err != nil && !errors.Is(err, problem.ErrNoLink) {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	c.Response().Header().Set("Content-Security-Policy", request.FramablePolicy)
	if err != nil && h.mayWait(c) {
		return c.Show(http.StatusNotFound, templates.BareWaitingPage(c.BarePage(), waitingPath(c)))
	} else if err != nil {
		return c.Show(http.StatusNotFound, templates.NoBoardPage(c.BarePage()))
	}
	defer table.Close()
	asks := func(name string) bool { return c.QueryParam(name) == "on" }
	shown := &templates.Bare{Table: present.Table(table.View(), viewer, h.Now()), WithScore: asks("score"), WithName: asks("name"), WithCheers: asks("cheers")}
	if asks("preview") {
		shown.Cheers = live.Cheers{1, 1, 1} // as an example
	} else {
		shown.Socket = present.WatchPath(c.Param("link")) + "/ws"
	}
	return c.Show(http.StatusOK, templates.BareBoardPage(c.BarePage(), shown))
}

func (h *Pages) watchSocket(c *request.Context) error {
	table, _, err := h.watchedTable(c)
	if err != nil {
		return err
	}
	return h.Sockets.Accept(c, socket.Tab{}, &spectatorSubject{
		TableSubject: h.Sockets.FollowTable(table, frames.EncoderFor(c, h.chanceSource(c))), link: strings.Clone(c.Param("link")),
	})
}

func (h *Pages) watchedTable(c *request.Context) (*live.Table, play.Viewer, error) {
	id, err := h.watchedID(c)
	if err != nil {
		return nil, play.Public, err
	}
	table, viewer, err := h.openWatched(c.Ctx(), id, c.Param("link"))
	return table, viewer, problem.IfMissing(err, problem.ErrNoLink)
}

// watchedID returns the player whom the link in the path follows.
func (h *Pages) watchedID(c *request.Context) (int64, error) {
	id, err := h.Store.PlayerByLink(c.Ctx(), c.Param("link"))
	return id, problem.IfMissing(err, problem.ErrNoLink)
}

// openWatched opens a player's table for the holder of a spectator link, or fails with store.ErrNotFound.
func (h *Pages) openWatched(ctx context.Context, playerID int64, link string) (*live.Table, play.Viewer, error) {
	table, err := h.Hub.Open(ctx, playerID)
	if err != nil {
		return nil, play.Public, err
	}
	viewer, allowed := table.View().ViewerFor(link, h.Now())
	if !allowed {
		table.Close()
		return nil, viewer, store.ErrNotFound
	}
	return table, viewer, nil
}

// A spectatorSubject is one player's games, for the holder of a spectator link.
type spectatorSubject struct {
	frames.TableSubject
	link      string
	cheeredAt play.Time
}

func (sp *spectatorSubject) Follow(s socket.Follower) { sp.FollowAs(s, live.AsSpectator) }

// Handle takes a cheer, such as "cheer heart". One that comes too soon after the last, or is not wanted, is dropped.
func (sp *spectatorSubject) Handle(command socket.Command) {
	name, isCheer := strings.CutPrefix(strings.TrimSpace(command.Text), "cheer ")
	kind, view, now := slices.Index(board.CheerNames[:], name), sp.Table.View(), sp.Now()
	if !isCheer || kind < 0 {
		sp.Answer = frames.SpectatorAnswer(command)
	} else if _, allowed := view.ViewerFor(sp.link, now); allowed && view.TakesCheers() && now.Sub(sp.cheeredAt) >= live.CheerEvery {
		sp.cheeredAt = now
		sp.Table.Broadcast.Cheer(kind)
	}
}

func (sp *spectatorSubject) WriteFrame(w io.Writer, ack int) error {
	view := sp.Latest()
	viewer, allowed := view.ViewerFor(sp.link, sp.Now())
	if !allowed {
		return socket.ErrGone
	}
	return sp.Write(w, view, viewer, ack)
}

func (h *Pages) watchQR(c *request.Context) error {
	if _, err := h.watchedID(c); err != nil {
		return err
	}
	return c.SendQR(present.WatchPath(c.Param("link")))
}
