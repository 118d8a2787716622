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
type action func(echo.Context) (path string, err error)

// A retry shows a refused form again, with the reason and with what was typed.
type retry func(c echo.Context, status int, reason string) error

// form returns the handler of a form. With nil for again, a refusal gets the error page.
func (s *server) form(do action, again retry) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := parseForm(c); err != nil {
			return err
		}
		path, err := s.carryOut(c, do)
		return s.endForm(c, path, err, again)
	}
}

// endForm redirects to a path, unless the form was refused.
func (s *server) endForm(c echo.Context, path string, err error, again retry) error {
	switch {
	case err == nil:
		return seeOther(c, path)
	case again == nil || isProgram(c):
		return err
	case errors.Is(err, errTooLate) || c.Request().Context().Err() != nil: // nobody waits for the form
		return err
	}
	refusal := s.explain(err)
	refusal.adviseRetry(c)
	return again(c, refusal.status, refusal.message(language(c)))
}

// actorOf returns the sender of a form, and the game that their page showed.
func actorOf(c echo.Context) live.Actor {
	return live.Actor{Game: c.Request().PostFormValue("game"), Program: isProgram(c)}
}

// parseForm takes either encoding of a form.
func parseForm(c echo.Context) error {
	body, err := readBody(c, maxFormBytes)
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
func readBody(c echo.Context, maxBytes int64) (body []byte, err error) {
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
	buffer, err := reserveBuffer(c, int(size))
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
