package webtest

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
)

// A Visitor is a browser without scripts. It keeps cookies, and follows no redirect.
type Visitor struct {
	T      testing.TB
	Site   *Site
	Client *http.Client
	Header http.Header
}

// Visitor returns a new one, without cookies.
func (s *Site) Visitor() *Visitor {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{DisableKeepAlives: true}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Visitor{s.T, s, &http.Client{Jar: jar, Transport: transport, CheckRedirect: stay, Timeout: Timeout}, http.Header{}}
}

// Player returns a visitor who has started a game with the given form fields.
func (s *Site) Player(fields ...string) *Visitor {
	s.T.Helper()
	v := s.Visitor()
	v.Post("/games", fields...).Want(http.StatusSeeOther)
	return v
}

// Get asks for a page.
func (v *Visitor) Get(path string) Reply {
	v.T.Helper()
	return v.Do(http.MethodGet, path, "", nil)
}

// Post sends a form of names and values in turn.
func (v *Visitor) Post(path string, fields ...string) Reply {
	v.T.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.Do(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// Do sends any request.
func (v *Visitor) Do(method, path, contentType string, body io.Reader) Reply {
	v.T.Helper()
	request, err := http.NewRequestWithContext(v.T.Context(), method, v.Site.URL+path, body)
	Check(v.T, err)
	request.Header, request.Host = v.Header.Clone(), v.Header.Get("Host")
	request.Header.Set("Content-Type", contentType)
	response, err := v.Client.Do(request)
	Check(v.T, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	Check(v.T, err)
	return Reply{Markup(text), v.T, response.StatusCode, response.Header}
}

// WatchPath returns the path of the visitor's spectator link.
func (v *Visitor) WatchPath() string {
	return v.Get("/").Find(`id="watch-link" href="https?://[^/]+([^"]+)"`)
}

// On returns the same browser, as the load balancer has sent it to another server.
func (v *Visitor) On(s *Site) *Visitor {
	moved := *v
	moved.Site = s
	return &moved
}

// RecoveryCode makes one, and returns it.
func (v *Visitor) RecoveryCode() string {
	return v.Post("/recovery").Want(http.StatusOK).Text("recovery-code")
}
