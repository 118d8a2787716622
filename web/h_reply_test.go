package web

import (
	"encoding/json"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

type reply struct {
	markup
	t      testing.TB
	status int
	header http.Header
}

// want checks the status, and that the body holds each of the texts.
func (r reply) want(status int, texts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("status %d, want %d: %s", r.status, status, r.find(`class="(?:reason|callout refusal)"[^>]*>([^<]*)`))
	}
	for _, text := range texts {
		if !r.has(text) {
			r.t.Errorf("the answer lacks %q:\n%s", text, r.markup)
		}
	}
	return r
}

// lacks checks that the body holds none of the texts.
func (r reply) lacks(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if r.has(text) {
			r.t.Errorf("the answer holds %q", text)
		}
	}
	return r
}

func (r reply) location() string { return r.want(http.StatusSeeOther).header.Get("Location") }

func (r reply) count(text string) int { return strings.Count(string(r.markup), text) }

// markup is a page or a frame.
type markup string

func (m markup) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(string(m)); match != nil {
		return html.UnescapeString(match[1])
	}
	return ""
}

func (m markup) has(text string) bool { return strings.Contains(html.UnescapeString(string(m)), text) }

// data returns the first data attribute of that name.
func (m markup) data(name string) string { return m.find(` data-` + name + `="([^"]*)"`) }

// text returns the text with which an element starts.
func (m markup) text(id string) string { return m.find(` id="` + id + `"[^>]*>([^<]*)`) }

// once returns the field that makes the forms of a page count once.
func (m markup) once() string { return m.find(`name="once" value="([^"]+)"`) }

func decoded[T any](t testing.TB, text markup) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// press follows the link of a study's control.
func (v *visitor) press(page reply, name string) reply {
	v.t.Helper()
	address := page.find(`data-do="` + name + `[" ][^>]*href="([^"]+)"`)
	if address == "" {
		v.t.Fatalf("the page has no link for %s", name)
	}
	return v.get(html.UnescapeString(address)).want(http.StatusOK)
}

func (r reply) address() string { return html.UnescapeString(r.data("address")) }
