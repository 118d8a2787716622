package webtest

import (
	"encoding/json"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// Reply is the answer to a request.
type Reply struct {
	Markup
	T      testing.TB
	Status int
	Header http.Header
}

// Want checks the status, and that the body holds each of the texts.
func (r Reply) Want(status int, texts ...string) Reply {
	r.T.Helper()
	if r.Status != status {
		r.T.Fatalf("status %d, want %d: %s", r.Status, status, r.Find(`class="(?:reason|callout refusal)"[^>]*>([^<]*)`))
	}
	for _, text := range texts {
		if !r.Has(text) {
			r.T.Errorf("the answer lacks %q:\n%s", text, r.Markup)
		}
	}
	return r
}

// Lacks checks that the body holds none of the texts.
func (r Reply) Lacks(texts ...string) Reply {
	r.T.Helper()
	for _, text := range texts {
		if r.Has(text) {
			r.T.Errorf("the answer holds %q", text)
		}
	}
	return r
}

// Location checks that a form has succeeded, and returns where it leads.
func (r Reply) Location() string { return r.Want(http.StatusSeeOther).Header.Get("Location") }

// Count returns how often the body holds a text.
func (r Reply) Count(text string) int { return strings.Count(string(r.Markup), text) }

// Markup is a page or a frame.
type Markup string

// Find returns the first group of a pattern's first match, unescaped, or "".
func (m Markup) Find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(string(m)); match != nil {
		return html.UnescapeString(match[1])
	}
	return ""
}

// Has reports whether the markup holds a text, once it is unescaped.
func (m Markup) Has(text string) bool { return strings.Contains(html.UnescapeString(string(m)), text) }

// Data returns the first data attribute of that name.
func (m Markup) Data(name string) string { return m.Find(` data-` + name + `="([^"]*)"`) }

// Text returns the text with which an element starts.
func (m Markup) Text(id string) string { return m.Find(` id="` + id + `"[^>]*>([^<]*)`) }

// Once returns the field that makes the forms of a page count once.
func (m Markup) Once() string { return m.Find(`name="once" value="([^"]+)"`) }

// Decoded reads JSON.
func Decoded[T any](t testing.TB, text Markup) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// Press follows the link of a study's control, or sends its form.
func (v *Visitor) Press(page Reply, name string) Reply {
	v.T.Helper()
	if action := page.Find(`data-do="` + name + `" formaction="([^"]+)"`); action != "" {
		return v.Get(v.Post(html.UnescapeString(action)).Location()).Want(http.StatusOK)
	}
	address := page.Find(`data-do="` + name + `[" ][^>]*href="([^"]+)"`)
	if address == "" {
		v.T.Fatalf("the page has no link for %s", name)
	}
	return v.Get(html.UnescapeString(address)).Want(http.StatusOK)
}

// Address returns the address that an analysis or an exercise gives for its state.
func (r Reply) Address() string { return html.UnescapeString(r.Data("address")) }
