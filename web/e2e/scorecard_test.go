package e2e

import (
	"fmt"
	"net/url"
	"testing"
)

// cutOff lists the lines of text that reach beyond the scorecard, or beyond their button.
const cutOff = `[...document.querySelectorAll(".scorecard, .verdict .actions > *")].flatMap((holder) => {
	const [box, texts, cut] = [holder.getBoundingClientRect(), document.createTreeWalker(holder, NodeFilter.SHOW_TEXT), []];
	while (texts.nextNode()) {
		const range = new Range();
		range.selectNode(texts.currentNode);
		const { left, top, right, bottom, width } = range.getBoundingClientRect();
		const margin = Math.min(left - box.left, top - box.top, box.right - right, box.bottom - bottom);
		if (width > 0 && margin < 0 && !texts.currentNode.parentElement.closest(".unseen")) cut.push(texts.currentNode.data);
	}
	return cut;
}).join()`

func TestTheScorecardIsWholeOnPhones(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t, "--unlimited").url, withStillness())
	// The longest that the last two lines come to.
	longest := map[string][2]string{
		"en":      {"123,456 below the best of 234,567", "Your best is No. 1,234 of all time for speed if you add your name"},
		"zh-Hans": {"距最高分 234,567 还差 123,456", "你的最好成绩：速度总榜第 1,234 名（加入排行榜后）"},
	}
	expectWhole := func(card string) {
		t.Helper()
		for _, language := range []string{"zh-Hans", "en"} {
			player.do(withViewport(1024, 768))
			player.switchLanguage(language)
			player.waitHidden("#rank .unscripted")
			read[any](player, `document.documentElement.dataset.clock = "on"`)
			player.waitVisible(".timed")
			for _, text := range []string{"as it is", "at its longest"} {
				for _, s := range append([]screen{{width: 375, height: 553}, {width: 390, height: 664}, {width: 430, height: 740}}, screens[:4]...) {
					player.do(s.viewport())
					if got := read[string](player, cutOff+" + "+overTheBoard(".verdict > div")); got != "" {
						t.Errorf("%s in %s, %s, at %dx%d: cut off or over the board: %q", card, language, text, s.width, s.height, got)
					}
				}
				read[any](player, fmt.Sprintf(`document.querySelectorAll(".against p, #rank").forEach((line) => line.textContent = line.id ? %q : %q)`,
					longest[language][1], longest[language][0]))
			}
		}
	}
	player.win()
	expectWhole("a practice win")

	for !read[bool](player, visible(".against")+" && !"+element(".won")) { // until an earlier game has scored
		player.lose()
	}
	expectWhole("a loss")

	// The page is away while its player makes a best on 8x8, and then wins there.
	fast := player.asBot()
	player.navigate("about:blank")
	newGame := func() *botSocket {
		fast.post("/games", url.Values{"size": {"8"}})
		return fast.dial("/ws")
	}
	newGame().play(20)
	for socket := newGame(); socket.shown.Status == "playing"; {
		socket.play(1)
	}
	player.navigate(fast.server.url)
	player.waitVisible(".against")
	player.waitText("#rank", "for speed")
	expectWhole("a ranked win")
}
