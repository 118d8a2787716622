package web

import (
	"io"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// The banner tells a racer on any other page where their race stands.

// bannerFor returns none in a fault, as the page is of use without it.
func (s *server) bannerFor(c echo.Context) templates.Banner {
	var race store.OpenRace
	id, err := s.visitorID(c)
	if id != 0 {
		race, err = s.store.OpenRaceOf(c.Request().Context(), id)
	}
	s.faults.Report("show the banner", err)
	return templates.Banner(race)
}

// bannerSocket keeps the banner current on a page that has no player's socket to do so.
func (s *server) bannerSocket(c echo.Context) error {
	table, err := s.ownTable(c)
	if err != nil {
		return err
	}
	return s.accept(c, socket.Tab{PlayerID: table.View().ID}, &bannerSubject{tableSubject: s.followTable(table, nil), language: language(c)})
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
