package web

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
)

// A visitor is a browser without scripts. It keeps cookies, and follows no redirect.
type visitor struct {
	t      testing.TB
	site   *site
	client *http.Client
	header http.Header
}

func (s *site) visitor() *visitor {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{DisableKeepAlives: true}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &visitor{s.t, s, &http.Client{Jar: jar, Transport: transport, CheckRedirect: stay, Timeout: patience}, http.Header{}}
}

// player returns a visitor who has started a game with the given form fields.
func (s *site) player(fields ...string) *visitor {
	s.t.Helper()
	v := s.visitor()
	v.post("/games", fields...).want(http.StatusSeeOther)
	return v
}

func (v *visitor) get(path string) reply {
	v.t.Helper()
	return v.do(http.MethodGet, path, "", nil)
}

// post sends a form of names and values in turn.
func (v *visitor) post(path string, fields ...string) reply {
	v.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.do(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func (v *visitor) do(method, path, contentType string, body io.Reader) reply {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.site.url+path, body)
	check(v.t, err)
	request.Header, request.Host = v.header.Clone(), v.header.Get("Host")
	request.Header.Set("Content-Type", contentType)
	response, err := v.client.Do(request)
	check(v.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(v.t, err)
	return reply{markup(text), v.t, response.StatusCode, response.Header}
}

// watchPath returns the path of the visitor's spectator link.
func (v *visitor) watchPath() string {
	return v.get("/").find(`id="watch-link" href="https?://[^/]+([^"]+)"`)
}

// on returns the same browser, as the load balancer has sent it to another server.
func (v *visitor) on(s *site) *visitor {
	moved := *v
	moved.site = s
	return &moved
}

func (v *visitor) recoveryCode() string {
	return v.post("/recovery").want(http.StatusOK).text("recovery-code")
}
