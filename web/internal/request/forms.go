package request

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/problem"
)

// MaxFormBytes bounds a form, with room for the longest position percent-encoded.
const MaxFormBytes = 32 << 10

// An Action carries out a form, and returns the path that the browser goes to next.
type Action func(*Context) (path string, err error)

// A Retry shows a refused form again, with the reason and with what was typed.
type Retry func(c *Context, status int, reason string) error

// EndForm redirects to a path, unless the form was refused.
func (c *Context) EndForm(path string, err error, again Retry) error {
	switch {
	case err == nil:
		return c.SeeOther(path)
	case again == nil || c.IsProgram():
		return err
	case errors.Is(err, problem.ErrTooLate) || c.Ctx().Err() != nil: // nobody waits for the form
		return err
	}
	refusal := c.Explain(err)
	c.AdviseRetry(refusal)
	return again(c, refusal.Status, refusal.Message(c.Language()))
}

// Actor returns the sender of a form, and the game that their page showed.
func (c *Context) Actor() live.Actor {
	return live.Actor{Game: c.Request().PostFormValue("game"), Program: c.IsProgram()}
}

// ParseForm takes either encoding of a form.
func (c *Context) ParseForm() error {
	body, err := c.readBody(MaxFormBytes)
	if err != nil {
		return err
	}
	r := c.Request()
	r.Body = io.NopCloser(bytes.NewReader(body))
	if err = r.ParseForm(); err == nil {
		err = r.ParseMultipartForm(MaxFormBytes)
	}
	// Any other body would read as a form with every field left out.
	simple := r.ContentLength == 0 || strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationForm)
	if err == nil || (simple && errors.Is(err, http.ErrNotMultipart)) {
		return nil
	}
	return problem.ErrForm
}

// readBody reads a request's whole body, up to a limit.
func (c *Context) readBody(maxBytes int64) (body []byte, err error) {
	r := c.Request()
	size := r.ContentLength
	if size > maxBytes {
		return nil, tooLarge(maxBytes)
	}
	if size == 0 {
		return nil, nil
	}
	if size < 0 {
		size = maxBytes
	}
	defer limit.Pause(r.Context())() // whoever holds a buffer must not wait for a slot
	buffer, err := c.reserveBuffer(int(size))
	if err != nil {
		return nil, err
	}
	defer buffer.Release()
	body, err = io.ReadAll(http.MaxBytesReader(c.Response().Writer, r.Body, maxBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge(maxBytes)
	}
	if err != nil {
		return nil, problem.ErrForm
	}
	return body, nil
}

func tooLarge(most int64) *problem.Problem {
	size := fmt.Sprintf("%d KB", most>>10)
	if most >= 1<<20 {
		size = fmt.Sprintf("%d MB", most>>20)
	}
	return problem.New(http.StatusRequestEntityTooLarge, "too_large", size)
}

// Unchanged reports whether a field is as its page showed it. It is then not saved, as another page may have changed it since.
func (c *Context) Unchanged(field string) bool {
	return c.Request().PostForm.Has("was_"+field) && c.FormValue("was_"+field) == c.FormValue(field)
}

// TypedName returns the name in a request's form, fit to be shown in its field again.
func (c *Context) TypedName() string { return strings.Map(plain.KeepInName, c.FormValue("name")) }

// SentName returns the clean name in a request's form, or otherwise if it has no such field.
func (c *Context) SentName(otherwise string) (string, error) {
	if !c.Request().Form.Has("name") {
		return otherwise, nil
	}
	return plain.Name(c.FormValue("name"))
}
