package web

import (
	"io"

	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/socket"
)

// bannerSocket keeps the banner current on a page that has no player's socket to do so.
func (h *playPages) bannerSocket(c *Context) error {
	table, err := c.ownTable()
	if err != nil {
		return err
	}
	return h.sockets.accept(c, socket.Tab{PlayerID: table.View().ID}, &bannerSubject{tableSubject: h.sockets.followTable(table, nil), language: c.language()})
}

type bannerSubject struct {
	tableSubject
	language *i18n.Language
}

func (b *bannerSubject) Follow(s socket.Follower) { b.follow(s, live.Role{}) }

func (b *bannerSubject) Obey(socket.Command) {}

func (b *bannerSubject) HasNews() bool {
	view := b.table.View()
	return view.Gone || view.Race != b.seen.Race
}

func (b *bannerSubject) WriteFrame(w io.Writer, _ int) error {
	view := b.look()
	if view.Gone {
		return socket.ErrGone
	}
	f := newFrame()
	return f.send(w, f.add(templates.RaceBanner(b.language, templates.Banner(view.Race))))
}
