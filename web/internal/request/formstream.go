package request

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/problem"
)

// A Field is one of a form's, whose value is still arriving.
type Field struct {
	io.Reader
	Name     string
	FileName string // or "" for a field that is no file
}

const (
	maxFields = 15
	// maxEncodedBytes bounds a URL-encoded form with a record in it, which is held in memory.
	maxEncodedBytes = 4 << 20
)

// StreamForm is ParseForm for a form that may be too large to hold. It calls visit for each field.
func (c *Context) StreamForm(maxBytes int64, visit func(Field) error) error {
	r := c.Request()
	switch kind, parameters, _ := mime.ParseMediaType(r.Header.Get(echo.HeaderContentType)); {
	case kind == echo.MIMEApplicationForm || r.ContentLength == 0:
		return c.visitEncoded(visit)
	case kind != echo.MIMEMultipartForm:
		return problem.ErrForm
	case r.ContentLength > maxBytes:
		return tooLarge(maxBytes)
	default:
		// Each read from the body pauses the request, so they should not be tiny.
		body := bufio.NewReaderSize(http.MaxBytesReader(c.Response().Writer, r.Body, maxBytes), 64<<10)
		err := visitParts(multipart.NewReader(body, parameters["boundary"]), visit)
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return tooLarge(maxBytes)
		}
		if _, onDisk := errors.AsType[*os.PathError](err); err == nil || onDisk { // that is the server's fault
			return err
		}
		return problem.ErrForm
	}
}

func visitParts(parts *multipart.Reader, visit func(Field) error) error {
	for range maxFields + 1 {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut off gives a wrapped one
			return nil
		}
		if err == nil {
			err = visit(Field{part, part.FormName(), part.FileName()})
		}
		if err == nil {
			_, err = io.Copy(io.Discard, part)
		}
		if err != nil {
			return err
		}
	}
	return problem.ErrForm
}

func (c *Context) visitEncoded(visit func(Field) error) error {
	body, err := c.readBody(maxEncodedBytes)
	if err != nil {
		return err
	}
	form, err := url.ParseQuery(string(body))
	if err != nil || bytes.Count(body, []byte("&")) >= maxFields {
		return problem.ErrForm
	}
	for name, values := range form {
		for _, value := range values {
			if err := visit(Field{Reader: strings.NewReader(value), Name: name}); err != nil {
				return err
			}
		}
	}
	return nil
}
