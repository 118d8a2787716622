package play

import (
	"io"

	"live2048/templates/i18n"
	"live2048/templates/ui"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
)

// bannerSocket keeps the banner current on a page that has no player's socket to do so.
func (h *Pages) bannerSocket(c *request.Context) error {
	table, err := c.OwnTable()
	if err != nil {
		return err
	}
	return h.Sockets.Accept(c, socket.Tab{PlayerID: table.View().ID}, &bannerSubject{TableSubject: h.Sockets.FollowTable(table, nil), language: c.Language()})
}

type bannerSubject struct {
	frames.TableSubject
	language *i18n.Language
}

func (b *bannerSubject) Follow(s socket.Follower) { b.FollowAs(s, live.Role{}) }

func (b *bannerSubject) Handle(socket.Command) {}

func (b *bannerSubject) HasChanged() bool {
	view := b.Table.View()
	return view.Gone || view.Race != b.Seen.Race
}

func (b *bannerSubject) WriteFrame(w io.Writer, _ int) error {
	view := b.Latest()
	if view.Gone {
		return socket.ErrGone
	}
	f := frames.New()
	return f.Send(w, f.Add(ui.RaceBanner(b.language, present.Banner(view.Race, b.Now()))))
}
