package web

import (
	"bytes"
	"database/sql"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"live2048/web/internal/limit"
)

func TestALongRecordGoesInAndOutUnchanged(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	v, text := startSite(t).visitor(), longRecord(t, 20_000)
	for way, replay := range map[string]string{"a file": v.upload(text).location(), "pasted": v.post("/import", "x", "=&", "record", string(text)).location()} {
		for _, encoding := range []string{"identity", ""} { // with none set, the client asks for gzip and unpacks it
			v.header["Accept-Encoding"] = strings.Fields(encoding)
			if got := v.get(replay + "/record").want(http.StatusOK); string(got.markup) != string(text) {
				t.Errorf("%s, in the encoding %q, came back as %d bytes of %d", way, encoding, len(got.markup), len(text))
			}
		}
	}
}

func TestADownloadThatFailsHalfwayDoesNotEndInGoodOrder(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	v := s.visitor()
	replay := v.upload(longRecord(t, 20_000)).location()
	file, err := sql.Open("sqlite", s.config.DB+"?_pragma=busy_timeout(5000)")
	check(t, err)
	defer file.Close()
	_, err = file.Exec(`UPDATE legs SET leg = x'00' WHERE first_move = 19200`)
	check(t, err)

	v.client.Transport = &http.Transport{DisableCompression: true, DisableKeepAlives: true}
	response, err := v.client.Get(s.url + replay + "/record")
	check(t, err)
	if text, err := io.ReadAll(response.Body); err == nil || !bytes.HasPrefix(text, []byte("live2048 record")) {
		t.Errorf("the download gave %d bytes and %v", len(text), err)
	}
	v.get("/history/download").want(http.StatusOK, ".txt.incomplete")
}

func TestARecordMayComeInAnEncodedFormOfUpTo4MB(t *testing.T) {
	t.Parallel()
	v := startSite(t).visitor()
	post := func(body string) reply {
		return v.do(http.MethodPost, "/import", "application/x-www-form-urlencoded", io.MultiReader(strings.NewReader(body))) // of unknown length
	}
	whole := "record=" + url.QueryEscape(shortRecord)
	for _, body := range []string{whole, "flag&" + whole + "&", "record=&" + whole, whole + "&record", "a=%3D=&%72" + whole[1:]} {
		post(body).want(http.StatusSeeOther)
	}
	for _, body := range []string{whole + "%", whole + "%4", "record=%zz", strings.Repeat("a=1&", 100) + whole} {
		post(body).want(http.StatusBadRequest, "The form could not be read")
	}
	post(whole+strings.Repeat("+", 4<<20+1-len(whole))).want(http.StatusRequestEntityTooLarge, "The limit is 4 MB")
}

func TestARefusedPasteComesBackUnlessItIsHuge(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	v := startSite(t).visitor()
	wantEqual(t, "the length shown again", len(v.post("/import", "record", strings.Repeat(`"`, 512<<10)).text("record-text")), 512<<10)
	page := v.post("/import", "record", strings.Repeat(`"`, 512<<10+1)).want(http.StatusBadRequest, "not a game record", "too long to be shown again")
	if len(page.markup) > 20_000 {
		t.Errorf("the page has %d bytes", len(page.markup))
	}
}

func TestImportsHaveADailyBudget(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		g, text := b.guest(home), []byte(shortRecord) // of two moves, and so it counts as 202
		other := bytes.Replace(text, []byte("+0.25s"), []byte("+1s"), 1)
		b.spend(limit.ImportedMove, limit.ImportedMovesPerDay-403)
		for range 2 { // a game that is known costs nothing
			g.upload(text).want(http.StatusSeeOther)
		}
		for _, file := range [][]byte{other, zipOf(t, "a.txt", string(other))} {
			wantEqual(t, "Retry-After", g.upload(file).want(http.StatusTooManyRequests, "60,000,000 moves a day").header.Get("Retry-After"), "3600")
		}
		b.guest(elsewhere).upload(other).want(http.StatusSeeOther)
		time.Sleep(time.Second)
		g.upload(other).want(http.StatusSeeOther)
	})
}

func TestQuotedInputCarriesNoControlOrDirectionCharacter(t *testing.T) {
	t.Parallel()
	const bad = "a\x1b[2J\x00\u009b\u202e\u2066\u200f\u2028z"
	v, escaped := startSite(t).player(), url.QueryEscape(bad)
	replay := v.upload([]byte(shortRecord)).location()
	answers := []markup{v.dial("/ws").ask(bad)}
	for _, path := range []string{"/history?page=", "/history?rules=", "/leaderboard?period=", "/daily?day=", replay + "?move=", "/profile?back=", "/undo?game="} {
		answers = append(answers, v.get(path+escaped).markup)
	}
	for _, form := range [][]string{
		{"/games", "position", bad}, {"/games", "position", "2,2/2," + bad}, {"/games", "size", bad}, {"/races", "goal", bad, "name", bad},
		{"/import", "record", bad}, {"/import", "record", "live2048 record, version 1 rules: " + bad + " size: 2 start: 0 moves:"},
		{"/profile", "back", bad, "name", strings.Repeat(bad, 30)}, {"/commands", "do", bad}, {"/settings", "theme", bad}, {"/api/players", bad, "1"},
	} {
		answers = append(answers, v.post(form[0], form[1:]...).markup)
	}
	for i, answer := range answers {
		if at := strings.IndexFunc(string(answer), func(r rune) bool {
			return (unicode.IsControl(r) && r != '\n') || unicode.In(r, unicode.Bidi_Control, unicode.Zl)
		}); at >= 0 || slices.ContainsFunc([]string{`\u001b`, `\u2028`}, answer.has) {
			t.Errorf("answer %d holds %q", i, answer[max(at-60, 0):min(at+20, len(answer))])
		}
	}
}
