package e2e

import (
	"testing"

	"live2048/game"
)

func TestPlayWithoutJavaScript(t *testing.T) {
	t.Parallel()
	player := visit(t, "player", startServer(t).lanURL(), withoutJavaScript())
	player.tolerate("status of 400")
	spectator := player.invite("spectator")

	first := player.board()
	d := first.openDirection(t)
	player.submit(".pad [value=" + d.String() + "]")
	moved := player.expectMove(first, d)
	spectator.expectBoard(moved)

	const mistyped = "1024 1024 0\n0 0"
	player.submit(".controls [formaction='/new']")
	player.waitText("#new-game", "You have a game in progress")
	player.click("#new-game summary")
	player.fill(positionField, mistyped)
	player.submit(startButton)
	player.waitText("#new-game .refusal", "Row 2 of the position has a different number of cells")
	waitFor(player, element(positionField)+".value", mistyped)
	spectator.expectBoard(moved)

	player.fill(positionField, mistyped+" 0")
	player.submit(startButton)
	start := player.expectNewGame(moved)
	player.submit(".pad [value=left]")
	going := player.expectMove(start, game.Left)
	player.waitText("#outcome", "You made 2048!")
	player.submit("#outcome [value=continue]")
	going.Status = "playing"
	player.expectBoard(going)
	spectator.expectBoard(going)
}

func TestShareWithoutJavaScript(t *testing.T) {
	t.Parallel()
	player := visit(t, "player", startServer(t).url, withoutJavaScript())
	current, old := player.board(), player.watchLink()

	player.submit(".controls [formaction='/share']")
	player.waitText("#watch-link", old)
	player.click("details:has(#replace-link) summary")
	player.submit("#replace-link button")
	if player.watchLink() == old {
		t.Fatalf("the link is still %s", old)
	}
	visit(t, "spectator", player.watchLink(), withoutJavaScript()).expectBoard(current)
}
