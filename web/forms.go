package web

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
)

// maxFormBytes bounds a form, with room for the longest position percent-encoded.
const maxFormBytes = 32 << 10

// An action carries out a form, and returns the path that the browser goes to next.
type action func(*Context) (path string, err error)

// A retry shows a refused form again, with the reason and with what was typed.
type retry func(c *Context, status int, reason string) error

// endForm redirects to a path, unless the form was refused.
func (c *Context) endForm(path string, err error, again retry) error {
	switch {
	case err == nil:
		return c.seeOther(path)
	case again == nil || c.isProgram():
		return err
	case errors.Is(err, errTooLate) || c.ctx().Err() != nil: // nobody waits for the form
		return err
	}
	refusal := c.explain(err)
	c.adviseRetry(refusal)
	return again(c, refusal.status, refusal.message(c.language()))
}

// actor returns the sender of a form, and the game that their page showed.
func (c *Context) actor() live.Actor {
	return live.Actor{Game: c.Request().PostFormValue("game"), Program: c.isProgram()}
}

// parseForm takes either encoding of a form.
func (c *Context) parseForm() error {
	body, err := c.readBody(maxFormBytes)
	if err != nil {
		return err
	}
	r := c.Request()
	r.Body = io.NopCloser(bytes.NewReader(body))
	if err = r.ParseForm(); err == nil {
		err = r.ParseMultipartForm(maxFormBytes)
	}
	// Any other body would read as a form with every field left out.
	simple := r.ContentLength == 0 || strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationForm)
	if err == nil || (simple && errors.Is(err, http.ErrNotMultipart)) {
		return nil
	}
	return errForm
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
		return nil, errForm
	}
	return body, nil
}

func tooLarge(most int64) *problem {
	size := fmt.Sprintf("%d KB", most>>10)
	if most >= 1<<20 {
		size = fmt.Sprintf("%d MB", most>>20)
	}
	return refuse(http.StatusRequestEntityTooLarge, "too_large", size)
}

// unchanged reports whether a field is as its page showed it. It is then not saved, as another page may have changed it since.
func (c *Context) unchanged(field string) bool {
	return c.Request().PostForm.Has("was_"+field) && c.FormValue("was_"+field) == c.FormValue(field)
}

// typedName returns the name in a request's form, fit to be shown in its field again.
func (c *Context) typedName() string { return strings.Map(keepInName, c.FormValue("name")) }

// sentName returns the clean name in a request's form, or otherwise if it has no such field.
func (c *Context) sentName(otherwise string) (string, error) {
	if !c.Request().Form.Has("name") {
		return otherwise, nil
	}
	return cleanName(c.FormValue("name"))
}
