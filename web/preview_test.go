package web_test

import (
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"live2048/web/internal/webtest"
)

// wantPicture checks that a reply is a whole PNG of a size, such as "192x192".
func wantPicture(t *testing.T, reply webtest.Reply, size string) {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(string(reply.Want(http.StatusOK).Markup)))
	webtest.Check(t, err)
	webtest.WantEqual(t, "the picture's size", fmt.Sprintf("%dx%d", picture.Bounds().Dx(), picture.Bounds().Dy()), size)
}

func TestLinksHaveAPreviewInChats(t *testing.T) {
	s := webtest.Start(t)
	for path, tags := range map[string]map[string]string{
		"/":                    {"title": "play 2048", "description": "Slide the tiles"},
		s.Player().WatchPath(): {"title": "Watch this game", "description": "A 4×4 game with 0 points"},
	} {
		chat := s.Visitor()
		page := chat.Get(path)
		for tag, want := range tags {
			if got := page.Find(`og:` + tag + `" content="([^"]*)`); !strings.Contains(got, want) {
				t.Errorf("%s: og:%s is %q, want %q in it", path, tag, got, want)
			}
		}
		wantPicture(t, chat.Get(page.Find(`og:image" content="`+s.URL+`([^"]+)`)), "1200x630")
	}
}

func TestTheSiteCanGoOnAHomeScreen(t *testing.T) {
	v := webtest.Start(t).Visitor()
	page := v.Get("/")
	manifest := webtest.Decoded[struct {
		Name, Display string
		Start         string `json:"start_url"`
		Icons         []struct{ Src, Sizes string }
	}](t, v.Get(page.Find(`rel="manifest" href="([^"]+)`)).Markup)
	if manifest.Name != "live2048" || manifest.Start != "/" || manifest.Display != "standalone" {
		t.Errorf("the manifest is %+v, want live2048 standing alone at /", manifest)
	}
	icons := map[string]string{"32x32": "/favicon.ico", "180x180": page.Find(`rel="apple-touch-icon" href="([^"]+)`)}
	for _, icon := range manifest.Icons {
		icons[icon.Sizes] = icon.Src
	}
	for _, size := range []string{"32x32", "180x180", "192x192", "512x512"} {
		wantPicture(t, v.Get(icons[size]), size)
	}
}
