package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/api"
	"live2048/web/internal/play"
)

// The routes for programs lead to the same tables, commands and limits as the
// browser's. Only the encoding differs.

// bearer returns the token with which a program has signed its request.
func bearer(c echo.Context) (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// isProgram reports whether a request comes through the JSON interface.
func isProgram(c echo.Context) bool {
	_, signed := bearer(c)
	return signed || strings.HasPrefix(c.Request().URL.Path, "/api/")
}

func (s *server) apiNewPlayer(c echo.Context) error {
	setup, err := s.apiSetup(c)
	if err != nil {
		return err
	}
	id, token, err := s.createPlayer(c, setup, true)
	if err != nil {
		return err
	}
	player, err := s.store.Player(c.Request().Context(), id)
	if err != nil {
		return err
	}
	watch := withLink(s.addresses.share(c.Request()), player.Link).URL
	return c.JSON(http.StatusOK, api.Player{Token: token, Watch: watch})
}

func (s *server) apiStartGame(c echo.Context) error {
	setup, err := s.apiSetup(c)
	if err != nil {
		return err
	}
	_, view, err := s.start(c, setup)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, stateOf(view, play.Owner, s.now()))
}

// apiSetup reads the fields of a new game from a JSON object or a form.
func (s *server) apiSetup(c echo.Context) (play.Setup, error) {
	r := c.Request()
	if !strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationJSON) {
		if err := parseForm(c); err != nil {
			return play.Setup{}, err
		}
		for name := range r.PostForm {
			if strings.HasPrefix(name, "{") { // JSON under curl's default content type
				return play.Setup{}, refuse(http.StatusBadRequest, "json", "Content-Type is not application/json")
			}
			if name != "rules" && name != "size" && name != "position" {
				return play.Setup{}, refuse(http.StatusBadRequest, "json", "unknown field "+quote(name))
			}
		}
		return s.parseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
	}

	text, err := readBody(c)
	if err != nil {
		return play.Setup{}, err
	}
	var fields api.Setup
	body := json.NewDecoder(bytes.NewReader(text))
	body.DisallowUnknownFields()
	err = body.Decode(&fields)
	if err == nil && body.More() {
		err = errors.New("more follows the object")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return play.Setup{}, refuse(http.StatusBadRequest, "json", "unexpected "+wrong.Value)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return play.Setup{}, refuse(http.StatusBadRequest, "json", strings.TrimPrefix(err.Error(), "json: "))
	}
	return s.parseSetup(fields.Rules, fields.Size, fields.Position)
}
