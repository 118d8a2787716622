package web

import (
	"bufio"
	"encoding/hex"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/labstack/echo/v4"
)

// A field is one of a form's, whose value is still arriving.
type field struct {
	io.Reader
	name     string
	fileName string // or "" for a field that is no file
}

// streamForm is parseForm for a form too large to hold. It calls visit for each field, in either encoding.
func streamForm(c echo.Context, maxBytes int64, visit func(field) error) error {
	const maxFields, maxNameBytes = 16, 100
	r := c.Request()
	if r.ContentLength > maxBytes {
		return tooLarge(maxBytes)
	}
	// Each read from the body pauses the request, so they should not be tiny.
	body := bufio.NewReaderSize(http.MaxBytesReader(c.Response().Writer, r.Body, maxBytes), 64<<10)
	var next func() (field, error)
	switch kind, parameters, _ := mime.ParseMediaType(r.Header.Get(echo.HeaderContentType)); {
	case kind == echo.MIMEMultipartForm:
		next = multipartFields(multipart.NewReader(body, parameters["boundary"]))
	case kind == echo.MIMEApplicationForm || r.ContentLength == 0:
		next = encodedFields(body, maxNameBytes)
	default:
		return errForm
	}
	for range maxFields {
		f, err := next()
		if err == io.EOF { //nolint:errorlint // a form that is cut off gives a wrapped one
			return nil
		}
		if f.name = f.name[:min(len(f.name), maxNameBytes)]; err == nil {
			err = visit(f)
		}
		if err == nil {
			_, err = io.Copy(io.Discard, f)
		}
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return tooLarge(maxBytes)
		}
		if errors.Is(err, errSpool) {
			return err
		}
		if err != nil {
			break
		}
	}
	return errForm
}

func multipartFields(parts *multipart.Reader) func() (field, error) {
	return func() (field, error) {
		part, err := parts.NextPart()
		if err != nil {
			return field{}, err
		}
		return field{part, part.FormName(), part.FileName()}, nil
	}
}

func encodedFields(body *bufio.Reader, maxNameBytes int64) func() (field, error) {
	return func() (field, error) {
		if _, err := body.Peek(1); err != nil {
			return field{}, err
		}
		nameText := &unescaper{from: body, stop: '='}
		name, err := io.ReadAll(io.LimitReader(nameText, maxNameBytes))
		return field{Reader: &unescaper{from: body, stop: '&', ended: nameText.last == '&'}, name: string(name)}, err
	}
}

// An unescaper reads a name or a value of a URL-encoded form, up to the next "&" or stop.
type unescaper struct {
	from       *bufio.Reader
	stop, last byte
	ended      bool
}

func (u *unescaper) Read(p []byte) (n int, err error) {
	for ; n < len(p) && !u.ended; n++ {
		if u.last, err = u.from.ReadByte(); err != nil {
			return n, err
		}
		switch p[n] = u.last; u.last {
		case '&', u.stop:
			u.ended = true
			return n, io.EOF
		case '+':
			p[n] = ' '
		case '%':
			digits, _ := u.from.Peek(2)
			if decoded, _ := hex.Decode(p[n:], digits); decoded != 1 {
				return n, errForm
			}
			_, _ = u.from.Discard(2) // they are in the buffer
		}
	}
	if u.ended {
		return n, io.EOF
	}
	return n, nil
}
