package request

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/problem"
)

// APIPlayRoute is the socket on which a program plays.
const APIPlayRoute = "/api/ws"

// bearer returns the token with which a program has signed its request.
func (c *Context) bearer() (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// IsProgram reports whether a request comes through the JSON interface.
func (c *Context) IsProgram() bool {
	_, signed := c.bearer()
	return signed || c.IsAPI()
}

// IsAPI reports whether a request's route answers in JSON.
func (c *Context) IsAPI() bool { return strings.HasPrefix(c.Request().URL.Path, "/api/") }

// ParseAPIForm takes a form or a JSON object as the request's form. It may hold only the named fields.
func (c *Context) ParseAPIForm(names ...string) error {
	unreadable := func(why string) error {
		return problem.New(http.StatusBadRequest, "json", why, "{"+strings.Join(names, ", ")+"}")
	}
	r := c.Request()
	if strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationJSON) {
		body, err := c.readBody(MaxFormBytes)
		if err != nil {
			return err
		}
		if r.PostForm, err = formOfJSON(body); err != nil {
			return unreadable(strings.TrimPrefix(err.Error(), "json: "))
		}
		r.Form = r.PostForm
	} else if err := c.ParseForm(); err != nil {
		return err
	}
	for name := range r.PostForm {
		if strings.HasPrefix(name, "{") { // JSON under curl's default content type
			return unreadable("Content-Type is not application/json")
		}
		if !slices.Contains(names, name) {
			return unreadable(`unknown field "` + problem.Quote(name) + `"`)
		}
	}
	return nil
}

// formOfJSON reads an object of strings, in which only "places" may be a number. No body is an empty object.
func formOfJSON(body []byte) (url.Values, error) {
	var object map[string]json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(body))
	err := decoder.Decode(&object)
	if errors.Is(err, io.EOF) {
		return url.Values{}, nil
	}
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
