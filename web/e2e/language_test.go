package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const pageLanguage = "document.documentElement.lang"

// switchLanguage chooses a language in the menu, and waits for the page in it.
func (p *page) switchLanguage(tag string) {
	p.tb.Helper()
	p.openDialog("menu")
	p.submit("[name=language][value=" + tag + "]")
	waitFor(p, pageLanguage, tag)
	p.waitOnline()
}

func TestLanguageSwitchReachesPagesFramesAndErrors(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := play(t, s.url, withStillness())
	player.tolerate("status of 40")
	before := player.move()

	player.switchLanguage("zh-Hans")
	player.expectBoard(before)
	player.waitText(".controls", "新游戏")

	player.win()
	player.waitText("#outcome", "你合成了 2048")
	player.waitText("#mode", "练习")
	player.waitText("#said", "获胜")

	player.submitBadPosition()
	player.waitText("#new-game .refusal", "不是有效的局面")

	player.navigate(s.url + "/nowhere")
	player.waitText("main", "这里什么也没有")
}

func TestSpectatorSwitchesOnlyTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness(), withLocale("zh-CN"))
	spectator := player.invite("spectator", withStillness(), withLocale("zh-CN"))

	spectator.switchLanguage("en")
	waitFor(spectator, "location.href", player.watchLink())
	spectator.expectBoard(player.startAt("0,8/32,16"))
	player.press(kb.ArrowLeft)
	spectator.waitText("#outcome", "No moves left")
	player.waitText("#outcome", "无路可走")
}

func TestSettingsKeepThePlaceAndEachOther(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	p := play(t, network.url, withStillness())
	other := p.newTab("other", network.url+"/learn/corner")
	other.press(kb.ArrowLeft, kb.Enter)
	waitFor(other, "location.search", "?step=2")
	other.click("[data-dialog=menu-dialog]")
	other.click("[name=theme][value=dark]")
	waitFor(p, "document.documentElement.dataset.theme", "dark")
	other.submit("[name=language][value=zh-Hans]")
	waitFor(other, pageLanguage+" + location.search", "zh-Hans?step=2")

	waitFor(p, pageLanguage, "zh-Hans")
	p.waitOnline()
	p.openDialog("menu")
	p.click("[name=arrows]")
	waitFor(other, `"arrows" in document.documentElement.dataset`, true)
	p.reload()
	waitFor(p, pageLanguage+" + document.documentElement.dataset.theme", "zh-Hansdark")

	p.tolerateOutage()
	network.cut()
	p.openDialog("menu")
	p.click("[name=language][value=en]")
	p.waitVisible("#settings .refusal")
	waitFor(p, element("#settings")+".language.value", "zh-Hans")
}

func TestAnotherTabsLanguageLosesNoTypedText(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := play(t, s.url, withStillness())
	profile := p.newTab("profile", s.url+"/profile?saved")
	profile.waitText(".saved", "Saved.")
	profile.fill("#name", "Ada")
	profile.waitHidden(".saved")

	p.switchLanguage("zh-Hans")
	p.openDialog("menu")
	p.click("[name=theme][value=dark]")
	waitFor(profile, "document.documentElement.dataset.theme + "+pageLanguage+" + "+element("#name")+".value", "darkenAda")
}
