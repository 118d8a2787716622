package e2e

import (
	"testing"
)

func TestBothSidesSeeWhoIsThere(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := play(t, s.url)
	waitFor(player, element("#audience")+".innerText", "")

	first := player.invite("first")
	player.waitText("#audience", "1 watching")
	first.waitText("#presence", "the player is here")

	second := player.invite("second")
	for _, p := range []*page{player, first, second} {
		p.waitText("#audience", "2 watching")
	}
	second.closeTab()
	player.waitText("#audience", "1 watching")
	first.waitText("#audience", "1 watching")

	player.navigate("about:blank")
	first.waitText("#presence", "The player is away")
	player.navigate(s.url)
	first.waitText("#presence", "the player is here")
}

func TestSpectatorCannotMove(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	before := player.startAt(middle)
	spectator := player.invite("spectator")

	for _, key := range arrows {
		spectator.press(key)
	}
	spectator.reload()
	spectator.expectBoard(before)
	player.expectBoard(before)
}

func TestSpectatorHasTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	spectator := player.invite("spectator", withLocale("zh-CN"))

	player.startAt("2,4/8,16")
	player.waitText("#outcome", "No moves left")
	waitFor(spectator, `/^[^a-z]*\p{Script=Han}[^a-z]*$/iu.test(`+element("#outcome")+".innerText)", true)
}
