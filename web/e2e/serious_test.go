package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTheSettingsForSeriousPlay(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	player.startAt("64,64,0,0/0,0,0,0/0,0,0,0/0,0,0,2")
	player.press("r")
	player.waitVisible("#new-dialog")
	player.press(kb.Escape)
	player.waitHidden("#timer")

	player.openDialog("menu")
	player.click("#settings summary")
	for _, choice := range []string{"[value=warm]", "[name=motion][value=off]", "[name=clock]", "[name=restart]"} {
		player.click("#settings " + choice)
	}
	waitFor(player, `localStorage.getItem("live2048.setting.restart")`, "on")
	player.reload()
	player.waitOnline()
	player.waitText("#stopwatch", "0:00.00")
	player.press(kb.ArrowLeft)
	player.waitText("#splits", "128")
	player.waitText("#count", "1")
	waitFor(player, `/^0:\d\d\.\d[1-9]$/.test(`+element("#stopwatch")+".textContent)", true)
	waitFor(player, `(({ backgroundColor, transitionDuration }) => backgroundColor + transitionDuration)(getComputedStyle(`+
		element(`.tile[data-v="7"]`)+"))", "rgb(233, 106, 43)0s")

	before := player.board()
	player.press("r")
	player.expectNewGame(before)
	player.waitText("#stopwatch", "0:00.00")
	waitFor(player, element("#splits")+".children.length", 0)

	// These keys come before the new game does. One of them at least is a move.
	before = player.board()
	read[any](player, `for (const key of ["KeyR", "ArrowLeft", "ArrowRight"]) dispatchEvent(new KeyboardEvent("keydown", { key, code: key }))`)
	waitFor(player, fmt.Sprintf("(({ game, moves }) => game !== %q && moves > 0)(%s.dataset)", before.Game, element("#board")), true)
}

func TestTilesLeanWhileAKeyWaitsItsTurn(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	player := play(t, network.url)
	player.startAt(middle)
	lean := `(({ e, f }) => Math.sign(Math.round(e)) + "," + Math.sign(Math.round(f)))(new DOMMatrix(getComputedStyle(` + element("#board") + ").transform))"
	// Both keys come in one task, so no answer can get between them.
	waitFor(player, `(() => {
		for (const key of ["ArrowLeft", "ArrowDown"]) dispatchEvent(new KeyboardEvent("keydown", { key }));
		for (const shift of `+element("#board")+`.getAnimations()) shift.finish();
		return `+lean+`;
	})()`, "0,1")
	waitFor(player, lean, "0,0")
}

func TestABusyPageDrawsOnlyTheNewestFrame(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	player.startAt(rising(1, 8, 1, 1) + "/0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0")
	// The page stands still until the server has answered forty keys.
	read[any](player, `(() => {
		window.drawn = 0;
		addEventListener("boardchange", () => drawn++);
		for (let i = 0; i < 40; i++) dispatchEvent(new KeyboardEvent("keydown", { key: "Arrow" + ["Down", "Left", "Up", "Right"][i % 4] }));
		const page = new XMLHttpRequest();
		do page.open("GET", "/", false), page.send();
		while (+/data-moves="(\d+)"/.exec(page.responseText)[1] < 30);
	})()`)
	player.waitAnswered()
	eventually(t, func() error {
		if drawn, moves := read[int](player, "drawn"), player.board().Moves; moves < 30 || drawn > moves*2/3 {
			return fmt.Errorf("%d boards were drawn for %d moves", drawn, moves)
		}
		return nil
	})
}
