package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"
)

func TestCopyTheLink(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	// In turn, because there is one clipboard.
	for _, site := range []struct {
		name, url    string
		clipboardAPI bool
	}{{"loopback", s.url, true}, {"plain http", s.lanURL(), false}} {
		t.Run(site.name, func(t *testing.T) {
			player := play(t, site.url)
			waitFor(player, `"clipboard" in navigator`, site.clipboardAPI)

			player.openDialog("share")
			player.click("#share-link button")
			player.waitText("#share-link button", "Copied")
			copied := player.clipboard()
			if copied != player.watchLink() || !strings.HasPrefix(copied, site.url+"/watch/") {
				t.Fatalf("copied %q, want the link %s on %s", copied, player.watchLink(), site.url)
			}
			visit(t, "spectator", copied).expectBoard(player.board())
		})
	}
}

func TestShareOffersThePublicURL(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t, "--public-url", "https://2048.example").url)
	player.openDialog("share")
	player.waitText("#watch-link", "https://2048.example/watch/")
	player.expectQRCode(player.watchLink())
	waitFor(player, element("#share-dialog")+`.innerText.includes("this computer only")`, false)
}

func TestLoopbackShowsTheCommandInPlaceOfACode(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	host := s.bot()
	for _, page := range []answer{host.get("/share"), host.post("/races", url.Values{"host": {"watches"}})} {
		expectWords(t, "the page", page.text, "live2048 --lan")
		if strings.Contains(page.text, `class="qr"`) || strings.Contains(page.text, "/join</b>") {
			t.Error("the page offers an address that no other device can open")
		}
	}
}

func TestLANPrintsTheAddressAsACode(t *testing.T) {
	t.Parallel()
	const address = "http://classroom.test:2048"
	s := startServer(t, "--lan", "--public-url", address)
	code, err := qr.EncodeText(address, qr.Low)
	must(t, err)
	const margin = 4
	var lines []string
	eventually(t, func() error {
		_, printed, _ := strings.Cut(s.stdout.String(), address+"\n\n")
		if lines = strings.Split(printed, "\n"); len(lines) <= code.Size()/2+margin {
			return fmt.Errorf("standard output is %q", s.stdout.String())
		}
		return nil
	})
	for y := -margin; y < code.Size()+margin; y++ {
		for x := -margin; x < code.Size()+margin; x++ {
			square := []rune(lines[(y+margin)/2])[x+margin]
			if light := square == '█' || square == []rune("▀▄")[(y+margin)%2]; light == code.Module(x, y) {
				t.Fatalf("square %d, %d is wrong in\n%s", x, y, s.stdout.String())
			}
		}
	}
	if strings.Contains(startServer(t, "--lan").bot().get("/share").text, "--lan") {
		t.Error("with --lan, the server still listens on loopback alone")
	}
}

func TestReplacingTheLinkSendsViewersAway(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).lanURL())
	old := player.watchLink()
	spectator := player.invite("spectator")
	spectator.tolerate("status of 404")
	player.waitText("#audience", "1 watching")
	player.openDialog("share")
	player.expectQRCode(old)

	player.click("details:has(#replace-link) summary")
	player.click("#replace-link button")
	spectator.waitText("main", "This spectator link does not work")
	waitFor(player, element("#audience")+".innerText", "")
	waitFor(player, element("#watch-link")+`.href === "`+old+`"`, false)

	link := player.watchLink()
	player.waitText("#watch-link", link)
	player.waitText("#replaced", "This link is new")
	player.expectQRCode(link)
	spectator.navigate(link)
	spectator.expectBoard(player.board())
}

// expectQRCode waits until the Share dialog shows the code of text, square for square.
func (p *page) expectQRCode(text string) {
	p.tb.Helper()
	code, err := qr.EncodeText(text, qr.Medium)
	must(p.tb, err)
	const margin = 4
	side := code.Size() + 2*margin
	var want strings.Builder
	for square := range side * side {
		if code.Module(square%side-margin, square/side-margin) {
			want.WriteByte('#')
		} else {
			want.WriteByte('.')
		}
	}

	p.waitVisible("#share-link .qr")
	waitFor(p, fmt.Sprintf(`((image, side) => {
		const canvas = new OffscreenCanvas(side, side).getContext("2d");
		canvas.drawImage(image, 0, 0, side, side);
		const { data } = canvas.getImageData(0, 0, side, side);
		return Array.from({ length: side * side }, (_, i) => (data[4 * i] < 128 ? "#" : ".")).join("");
	})(%s, %d)`, element("#share-link .qr"), side), want.String())
}
