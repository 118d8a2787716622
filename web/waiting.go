package web

import (
	"io"
	"strings"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/socket"
)

// A public link shows nothing while its player is in a contest. Its spectators wait on a page that loads again afterwards.

func waitingPath(c *Context) string { return watchPath(c.Param("link")) + "/waiting/ws" }

func isPublicLink(view *live.View, link string) bool {
	return !view.Gone && view.Listed() && view.PublicLink == link
}

// listedTable opens the table of the player whose public link is in the path, whatever they play.
func (h *watchPages) listedTable(c *Context) (*live.Table, error) {
	id, err := h.watchedID(c)
	if err != nil {
		return nil, err
	}
	table, err := h.hub.Open(c.ctx(), id)
	if err == nil && !isPublicLink(table.View(), c.Param("link")) {
		table.Close()
		return nil, errLink
	}
	return table, ifMissing(err, errLink)
}

// mayWait reports whether the link in the path, which shows nothing now, will show a game again.
func (h *watchPages) mayWait(c *Context) bool {
	table, err := h.listedTable(c)
	if err == nil {
		table.Close()
	}
	return err == nil
}

func (h *watchPages) waitingSocket(c *Context) error {
	table, err := h.listedTable(c)
	if err != nil {
		return err
	}
	return h.sockets.accept(c, socket.Tab{}, &waitingSubject{h.sockets.followTable(table, nil), strings.Clone(c.Param("link"))})
}

// A waitingSubject tells when the wait is over, and nothing of the game: not even when a move is made.
type waitingSubject struct {
	tableSubject
	link string
}

func (ws *waitingSubject) Follow(s socket.Follower) { ws.follow(s, live.Role{}) }

func (ws *waitingSubject) Obey(socket.Command) {}

func (ws *waitingSubject) HasNews() bool {
	return ws.tableSubject.HasNews() && ws.isOver(ws.table.View())
}

func (ws *waitingSubject) isOver(view *live.View) bool {
	_, welcome := view.ViewerBy(ws.link, ws.now())
	return welcome || !isPublicLink(view, ws.link)
}

func (ws *waitingSubject) WriteFrame(w io.Writer, ack int) (err error) {
	f := newFrame()
	if ws.isOver(ws.look()) {
		err = f.add(templates.WaitOver())
	}
	f.Write(templates.AppendAck(f.AvailableBuffer(), ack))
	return f.send(w, err)
}
