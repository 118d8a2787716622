package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// pictureSize returns the JavaScript that loads a picture and gives its size, such as "192x192".
func pictureSize(url string) string {
	return fmt.Sprintf(`(async (image) => {
		image.src = %q;
		await image.decode();
		return image.naturalWidth + "x" + image.naturalHeight;
	})(new Image())`, url)
}

func TestLinksHaveAPreviewInChats(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := play(t, s.url)
	for _, link := range []struct{ url, title, description string }{
		{s.url, "play 2048", "Slide the tiles"},
		{player.watchLink(), "Watch this game", "A 4×4 game with 0 points"},
	} {
		// As a chat fetches it: with no cookie and no script.
		tags := read[map[string]string](player, `fetch("`+link.url+`", { credentials: "omit" })
			.then((response) => response.text())
			.then((html) => new DOMParser().parseFromString(html, "text/html").querySelectorAll("[property]"))
			.then((tags) => Object.fromEntries([...tags].map((tag) => [tag.getAttribute("property"), tag.content])))`)
		for tag, want := range map[string]string{"og:title": link.title, "og:description": link.description, "og:image": s.url} {
			if !strings.Contains(tags[tag], want) {
				t.Errorf("%s: %s = %q, want %q in it", link.url, tag, tags[tag], want)
			}
		}
		waitFor(player, pictureSize(tags["og:image"]), "1200x630")
	}
}

func TestSiteCanGoOnAHomeScreen(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	manifest := read[struct {
		Name    string `json:"name"`
		Start   string `json:"start_url"`
		Display string `json:"display"`
		Icons   []struct {
			Src   string `json:"src"`
			Sizes string `json:"sizes"`
		} `json:"icons"`
	}](player, "fetch("+element("[rel=manifest]")+".href).then((response) => response.json())")

	if manifest.Name != "live2048" || manifest.Start != "/" || manifest.Display != "standalone" {
		t.Errorf("the manifest is %+v, want live2048 standing alone at /", manifest)
	}
	icons := map[string]string{"180x180": read[string](player, element("[rel=apple-touch-icon]")+".href")}
	for _, icon := range manifest.Icons {
		icons[icon.Sizes] = icon.Src
	}
	for _, size := range []string{"180x180", "192x192", "512x512"} {
		waitFor(player, pictureSize(icons[size]), size)
	}
	waitFor(player, pictureSize("/favicon.ico"), "32x32")
}
