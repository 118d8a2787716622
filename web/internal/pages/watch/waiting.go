package watch

import (
	"io"
	"strings"

	"live2048/templates/board"
	templates "live2048/templates/watch"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
)

// A public link shows nothing while its player is in a contest. Its spectators wait on a page that loads again afterwards.

func waitingPath(c *request.Context) string {
	return present.WatchPath(c.Param("link")) + "/waiting/ws"
}

func isPublicLink(view *live.View, link string) bool {
	return !view.Gone && view.Listed() && view.PublicLink == link
}

// listedTable opens the table of the player whose public link is in the path, whatever they play.
func (h *Pages) listedTable(c *request.Context) (*live.Table, error) {
	id, err := h.watchedID(c)
	if err != nil {
		return nil, err
	}
	table, err := h.Hub.Open(c.Ctx(), id)
	if err == nil && !isPublicLink(table.View(), c.Param("link")) {
		table.Close()
		return nil, problem.ErrNoLink
	}
	return table, problem.IfMissing(err, problem.ErrNoLink)
}

// mayWait reports whether the link in the path, which shows nothing now, will show a game again.
func (h *Pages) mayWait(c *request.Context) bool {
	table, err := h.listedTable(c)
	if err == nil {
		table.Close()
	}
	return err == nil
}

func (h *Pages) waitingSocket(c *request.Context) error {
	table, err := h.listedTable(c)
	if err != nil {
		return err
	}
	return h.Sockets.Accept(c, socket.Tab{}, &waitingSubject{h.Sockets.FollowTable(table, nil), strings.Clone(c.Param("link"))})
}

// A waitingSubject tells when the wait is over, and nothing of the game: not even when a move is made.
type waitingSubject struct {
	frames.TableSubject
	link string
}

func (ws *waitingSubject) Follow(s socket.Follower) { ws.FollowAs(s, live.Role{}) }

func (ws *waitingSubject) Handle(socket.Command) {}

func (ws *waitingSubject) HasChanged() bool {
	return ws.TableSubject.HasChanged() && ws.isOver(ws.Table.View())
}

func (ws *waitingSubject) isOver(view *live.View) bool {
	_, allowed := view.ViewerFor(ws.link, ws.Now())
	return allowed || !isPublicLink(view, ws.link)
}

func (ws *waitingSubject) WriteFrame(w io.Writer, ack int) (err error) {
	f := frames.New()
	if ws.isOver(ws.Latest()) {
		err = f.Add(templates.WaitOver())
	}
	f.Write(board.AppendAck(f.AvailableBuffer(), ack))
	return f.Send(w, err)
}
