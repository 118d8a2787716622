package terminal

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"live2048/templates/i18n"
	"live2048/web/internal/api"
)

const (
	connectTimeout = 10 * time.Second
	// maxAnswerBytes is many times the largest frame.
	maxAnswerBytes = 64 << 10
)

// A client makes requests of one server. Its errors are in the user's language.
type client struct {
	origin   string
	language *i18n.Language
	tab      string // lets the server close this client's old socket, and drop any keys stuck in it
}

func newClient(origin string, l *i18n.Language) *client {
	return &client{origin: origin, language: l, tab: rand.Text()}
}

// A refusalError is a refusal with the server's own code and message.
type refusalError struct{ code, message string }

func (e *refusalError) Error() string { return e.message }

func isRefusal(err error, code string) bool {
	refusal, ok := errors.AsType[*refusalError](err)
	return ok && refusal.code == code
}

func (c *client) header(token string) http.Header {
	header := http.Header{"Accept-Language": {c.language.Tag}}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	return header
}

// requests follow no redirect, so that a token goes only where it belongs.
var requests = &http.Client{
	Timeout:       connectTimeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func (c *client) post(ctx context.Context, path, token string, setup api.Setup, answer any) error {
	body, err := json.Marshal(setup)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.origin+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header, request.Close = c.header(token), true
	request.Header.Set("Content-Type", "application/json")
	response, err := requests.Do(request)
	if err != nil {
		return c.unreachable(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return c.refused(response)
	}
	if decode(response.Body, answer) != nil {
		return c.notOurServer("no JSON")
	}
	return nil
}

// dial returns a socket whose first frame has arrived.
func (c *client) dial(ctx context.Context, path, token string) (*socket, error) {
	// The library gives up a handshake at a deadline, but not when ctx is cancelled.
	type result struct {
		socket *socket
		err    error
	}
	done := make(chan result)
	go func() {
		s, err := c.handshake(ctx, path, token)
		select {
		case done <- result{s, err}:
		case <-ctx.Done():
			s.close()
		}
	}()
	select {
	case r := <-done:
		return r.socket, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *client) handshake(ctx context.Context, path, token string) (*socket, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: connectTimeout}
	address := "ws" + strings.TrimPrefix(c.origin, "http") + path + "?tab=" + c.tab
	conn, response, err := dialer.DialContext(ctx, address, c.header(token))
	if response == nil {
		return nil, c.unreachable(ctx, err)
	}
	defer response.Body.Close()
	if err != nil {
		return nil, c.refused(response)
	}
	s, err := openSocket(conn)
	if errors.Is(err, errFrame) {
		return nil, c.notOurServer(err.Error())
	}
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	return s, nil
}

func decode(body io.Reader, into any) error {
	return json.NewDecoder(io.LimitReader(body, maxAnswerBytes)).Decode(into)
}

func (c *client) refused(response *http.Response) error {
	var failure api.Failure
	if decode(response.Body, &failure) != nil || failure.Error.Code == "" {
		return c.notOurServer(response.Status)
	}
	return &refusalError{failure.Error.Code, failure.Error.Message}
}

func (c *client) notOurServer(answer string) error {
	return errors.New(c.language.Text("terminal.stranger", c.origin, answer))
}

// unreachable names the root cause, without the layers that repeat the address.
func (c *client) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return errors.New(c.language.Text("terminal.unreachable", c.origin, err))
}
