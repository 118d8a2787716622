package games_test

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

	"live2048/web"
	"live2048/web/internal/limit"
	"live2048/web/internal/webtest"
)

func TestALongRecordGoesInAndOutUnchanged(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	v, text := webtest.Start(t).Visitor(), webtest.LongRecord(t, 20_000)
	for way, replay := range map[string]string{"a file": v.Upload(text).Location(), "pasted": v.Post("/import", "x", "=&", "record", string(text)).Location()} {
		for _, encoding := range []string{"identity", ""} { // with none set, the client asks for gzip and unpacks it
			v.Header["Accept-Encoding"] = strings.Fields(encoding)
			if got := v.Get(replay + "/record").Want(http.StatusOK); string(got.Markup) != string(text) {
				t.Errorf("%s, in the encoding %q, came back as %d bytes of %d", way, encoding, len(got.Markup), len(text))
			}
		}
	}
}

func TestADownloadThatFailsHalfwayDoesNotEndInGoodOrder(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	v := s.Visitor()
	replay := v.Upload(webtest.LongRecord(t, 20_000)).Location()
	file, err := sql.Open("sqlite", s.Config.DB+"?_pragma=busy_timeout(5000)")
	webtest.Check(t, err)
	defer file.Close()
	_, err = file.Exec(`UPDATE legs SET leg = x'00' WHERE first_move = 19200`)
	webtest.Check(t, err)

	v.Client.Transport = &http.Transport{DisableCompression: true, DisableKeepAlives: true}
	response, err := v.Client.Get(s.URL + replay + "/record")
	webtest.Check(t, err)
	if text, err := io.ReadAll(response.Body); err == nil || !bytes.HasPrefix(text, []byte("live2048 record")) {
		t.Errorf("the download gave %d bytes and %v", len(text), err)
	}
	v.Get("/history/download").Want(http.StatusOK, ".txt.incomplete")
}

func TestARecordMayComeInAnEncodedFormOfUpTo4MB(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	post := func(body string) webtest.Reply {
		return v.Do(http.MethodPost, "/import", "application/x-www-form-urlencoded", io.MultiReader(strings.NewReader(body))) // of unknown length
	}
	whole := "record=" + url.QueryEscape(webtest.ShortRecord)
	for _, body := range []string{whole, "flag&" + whole + "&", "record=&" + whole, whole + "&record", "a=%3D=&%72" + whole[1:]} {
		post(body).Want(http.StatusSeeOther)
	}
	for _, body := range []string{whole + "%", whole + "%4", "record=%zz", strings.Repeat("a=1&", 100) + whole} {
		post(body).Want(http.StatusBadRequest, "The form could not be read")
	}
	post(whole+strings.Repeat("+", 4<<20+1-len(whole))).Want(http.StatusRequestEntityTooLarge, "The limit is 4 MB")
}

func TestARefusedPasteComesBackUnlessItIsHuge(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	v := webtest.Start(t).Visitor()
	webtest.WantEqual(t, "the length shown again", len(v.Post("/import", "record", strings.Repeat(`"`, 512<<10)).Text("record-text")), 512<<10)
	page := v.Post("/import", "record", strings.Repeat(`"`, 512<<10+1)).Want(http.StatusBadRequest, "not a game record", "too long to be shown again")
	if len(page.Markup) > 20_000 {
		t.Errorf("the page has %d bytes", len(page.Markup))
	}
}

func TestImportsHaveADailyBudget(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		g, text := b.Guest(webtest.Home), []byte(webtest.ShortRecord) // of two moves, and so it counts as 202
		other := bytes.Replace(text, []byte("+0.25s"), []byte("+1s"), 1)
		b.Spend(limit.ImportedMove, limit.ImportedMovesPerDay-403)
		for range 2 { // a game that is known costs nothing
			g.Upload(text).Want(http.StatusSeeOther)
		}
		for _, file := range [][]byte{other, zipOf(t, "a.txt", string(other))} {
			webtest.WantEqual(t, "Retry-After", g.Upload(file).Want(http.StatusTooManyRequests, "60,000,000 moves a day").Header.Get("Retry-After"), "3600")
		}
		b.Guest(webtest.Elsewhere).Upload(other).Want(http.StatusSeeOther)
		time.Sleep(time.Second)
		g.Upload(other).Want(http.StatusSeeOther)
	})
}

func TestQuotedInputCarriesNoControlOrDirectionCharacter(t *testing.T) {
	t.Parallel()
	const bad = "a\x1b[2J\x00\u009b\u202e\u2066\u200f\u2028z"
	v, escaped := webtest.Start(t).Player(), url.QueryEscape(bad)
	replay := v.Upload([]byte(webtest.ShortRecord)).Location()
	answers := []webtest.Markup{v.Dial("/ws").Ask(bad)}
	for _, path := range []string{"/history?page=", "/history?rules=", "/leaderboard?period=", "/daily?day=", replay + "?move=", "/profile?back=", "/undo?game="} {
		answers = append(answers, v.Get(path+escaped).Markup)
	}
	for _, form := range [][]string{
		{"/games", "position", bad}, {"/games", "position", "2,2/2," + bad}, {"/games", "size", bad}, {"/races", "goal", bad, "name", bad},
		{"/import", "record", bad}, {"/import", "record", "live2048 record, version 1 rules: " + bad + " size: 2 start: 0 moves:"},
		{"/profile", "back", bad, "name", strings.Repeat(bad, 30)}, {"/commands", "do", bad}, {"/settings", "theme", bad}, {"/api/players", bad, "1"},
	} {
		answers = append(answers, v.Post(form[0], form[1:]...).Markup)
	}
	for i, answer := range answers {
		if at := strings.IndexFunc(string(answer), func(r rune) bool {
			return (unicode.IsControl(r) && r != '\n') || unicode.In(r, unicode.Bidi_Control, unicode.Zl)
		}); at >= 0 || slices.ContainsFunc([]string{`\u001b`, `\u2028`}, answer.Has) {
			t.Errorf("answer %d holds %q", i, answer[max(at-60, 0):min(at+20, len(answer))])
		}
	}
}
