package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/api"
	"live2048/web/internal/play"
)

// The routes for programs lead to the same tables, commands and limits as the
// browser's. Only the encoding differs.

const apiPlayRoute = "/api/ws"

// bearer returns the token with which a program has signed its request.
func bearer(c echo.Context) (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// isProgram reports whether a request comes through the JSON interface.
func isProgram(c echo.Context) bool {
	_, signed := bearer(c)
	return signed || isAPI(c)
}

// isAPI reports whether a request's route answers in JSON.
func isAPI(c echo.Context) bool { return strings.HasPrefix(c.Request().URL.Path, "/api/") }

func (s *server) apiNewPlayer(c echo.Context) error {
	setup, err := s.apiSetup(c)
	if err != nil {
		return err
	}
	id, token, err := s.hub.CreatePlayer(c.Request().Context(), setup, true)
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

// apiSetup reads the fields of a new game.
func (s *server) apiSetup(c echo.Context) (play.Setup, error) {
	if err := parseAPIForm(c, "rules", "size", "position"); err != nil {
		return play.Setup{}, err
	}
	return s.parseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
}

// parseAPIForm takes a form or a JSON object as the request's form. It may hold only the named fields.
func parseAPIForm(c echo.Context, names ...string) error {
	unreadable := func(why string) error {
		return refuse(http.StatusBadRequest, "json", why, "{"+strings.Join(names, ", ")+"}")
	}
	r := c.Request()
	if strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationJSON) {
		body, err := readBody(c, maxFormBytes)
		if err != nil {
			return err
		}
		if r.PostForm, err = formOfJSON(body); err != nil {
			return unreadable(strings.TrimPrefix(err.Error(), "json: "))
		}
		r.Form = r.PostForm
	} else if err := parseForm(c); err != nil {
		return err
	}
	for name := range r.PostForm {
		if strings.HasPrefix(name, "{") { // JSON under curl's default content type
			return unreadable("Content-Type is not application/json")
		}
		if !slices.Contains(names, name) {
			return unreadable(`unknown field "` + quote(name) + `"`)
		}
	}
	return nil
}

// formOfJSON reads an object of strings, in which only "places" may be a number. No body is an empty object.
func formOfJSON(body []byte) (url.Values, error) {
	var object map[string]json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(body))
	err := unlessEOF(decoder.Decode(&object))
	if err == nil && decoder.More() {
		err = errors.New("more follows the object")
	}
	form := url.Values{}
	for name, value := range object {
		var text string
		if name = strings.ToLower(name); name == "places" && json.Unmarshal(value, new(float64)) == nil && string(value) != "null" {
			text = string(value)
		} else {
			err = cmp.Or(err, json.Unmarshal(value, &text))
		}
		form.Set(name, text)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New("unexpected " + wrong.Value)
	}
	return form, err
}
