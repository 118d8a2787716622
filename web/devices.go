package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/store"
)

// handoverMinutes is how long a device link works.
const handoverMinutes = 10

func handoverPath(code string) string { return "/continue/" + code }

func (s *server) createHandover(c echo.Context) error {
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	code, err := s.store.CreateHandover(view.Game.PlayerID, time.Now().Add(handoverMinutes*time.Minute))
	if err != nil {
		return err
	}
	return seeOther(c, handoverPath(code))
}

// handoverPage shows the link to the player who made it, and asks anyone else
// to confirm. It changes nothing, so a chat's preview cannot use the link up.
func (s *server) handoverPage(c echo.Context) error {
	owner, err := s.handoverOwner(c)
	if err != nil {
		return err
	}
	id, err := s.visitorID(c)
	if err != nil {
		return err
	}
	if id == owner {
		link := s.addresses.share(c.Request())
		link.URL += handoverPath(c.Param("code"))
		return render(c, http.StatusOK, templates.DevicePage(s.page(c), link, handoverMinutes))
	}
	games, err := s.store.Games(c.Request().Context(), store.Filter{PlayerID: id}, 0, 2)
	if err != nil {
		return err
	}
	losing := len(games) > 1 || (len(games) == 1 && !games[0].Untouched())
	return render(c, http.StatusOK, templates.ContinuePage(s.page(c), losing))
}

func (s *server) handoverCode(c echo.Context) error {
	if _, err := s.handoverOwner(c); err != nil {
		return err
	}
	return s.sendCode(c, handoverPath(c.Param("code")))
}

func (s *server) handoverOwner(c echo.Context) (int64, error) {
	id, err := s.store.PlayerByHandover(c.Request().Context(), c.Param("code"), time.Now())
	return id, ifMissing(err, errHandover)
}

func (s *server) useHandover(c echo.Context) error {
	token, err := s.store.UseHandover(c.Param("code"), time.Now())
	if err != nil {
		return ifMissing(err, errHandover)
	}
	s.setCookie(c, s.playerCookie(), token)
	return seeOther(c, "/")
}
