package web

import (
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/socket"
)

// A public link shows nothing while its player is in a contest. Its spectators wait on a page that loads again afterwards.

func waitingPath(c echo.Context) string { return watchPath(c.Param("link")) + "/waiting/ws" }

func isPublicLink(view *live.View, link string) bool {
	return !view.Gone && view.Listed() && view.PublicLink == link
}

// listedTable opens the table of the player whose public link is in the path, whatever they play.
func (s *server) listedTable(c echo.Context) (*live.Table, error) {
	id, err := s.watchedID(c)
	if err != nil {
		return nil, err
	}
	table, err := s.hub.Open(c.Request().Context(), id)
	if err == nil && !isPublicLink(table.View(), c.Param("link")) {
		table.Close()
		return nil, errLink
	}
	return table, ifMissing(err, errLink)
}

// mayWait reports whether the link in the path, which shows nothing now, will show a game again.
func (s *server) mayWait(c echo.Context) bool {
	table, err := s.listedTable(c)
	if err == nil {
		table.Close()
	}
	return err == nil
}

func (s *server) waitingSocket(c echo.Context) error {
	table, err := s.listedTable(c)
	if err != nil {
		return err
	}
	return s.accept(c, socket.Tab{}, &waitingSubject{s.followTable(table, nil), strings.Clone(c.Param("link"))})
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
	_, welcome := view.ViewerBy(ws.link, ws.server.now())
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
