package web

import (
	"mime"
	"net/http"
	"strings"
	"testing"
)

// followRedirect returns the page that a form has led to.
func followRedirect(v *visitor, r reply) reply {
	v.t.Helper()
	return v.get(r.location())
}

// savedRecord returns a game's record, and the name under which a browser saves it.
func savedRecord(v *visitor, replay string) (name string, text []byte) {
	v.t.Helper()
	file := v.get(replay + "/record").want(http.StatusOK)
	_, params, err := mime.ParseMediaType(file.header.Get("Content-Disposition"))
	check(v.t, err)
	return params["filename"], []byte(file.markup)
}

func TestARecordIsListedOnceHoweverItComes(t *testing.T) {
	const known = "This game was here already"
	s := startSite(t)
	owner, played := s.finishedGame()
	name, text := savedRecord(owner, played)
	other := s.visitor()
	imported := other.upload(text).location()
	other.get(imported).want(http.StatusOK, "1 game imported.")
	owner.post("/games")

	for v, replay := range map[*visitor]string{owner: played, other: imported} {
		for way, answer := range map[string]reply{
			"under its name":     v.uploadAs(name, text),
			"under another name": v.upload(text),
			"pasted":             v.post("/import", "record", strings.ReplaceAll(string(text), "\n", "\r\n")),
		} {
			wantEqual(t, "the replay of the record "+way, answer.location(), replay)
		}
		v.get(replay).want(http.StatusOK, known)
		v.get(replay).want(http.StatusOK).lacks(known)
		wantEqual(t, "the games", v.listedGames(), 1)
	}
}

func TestALongerRecordReplacesTheShorterAndThePageSaysSo(t *testing.T) {
	s := startSite(t)
	owner := s.player("size", "6")
	l := owner.dial("/ws")
	played := "/games/" + l.playUntil(`data-moves="20"`).data("game")
	_, shorter := savedRecord(owner, played)
	l.playUntil(`data-moves="70"`)
	_, longer := savedRecord(owner, played)

	other := s.visitor()
	imported := other.upload(shorter).location()
	wantEqual(t, "the longer record's replay", other.upload(longer).location(), imported)
	other.get(imported).want(http.StatusOK, "This longer record has replaced the shorter one.", `data-moves="70"`)
	for _, v := range []*visitor{other, owner} {
		followRedirect(v, v.upload(shorter)).want(http.StatusOK, "This game was here already", `data-moves="70"`)
		wantEqual(t, "the games", v.listedGames(), 1)
	}
}

func TestASavedPositionLeadsToNewGame(t *testing.T) {
	v := startSite(t).visitor()
	const rows = "2 4 .\n. 8 16\n"
	for way, answer := range map[string]reply{
		"pasted":           v.post("/import", "record", rows),
		"in a file":        v.upload([]byte(rows)),
		"in a UTF-16 file": v.upload([]byte("\xff\xfe" + strings.Join(strings.Split(rows, ""), "\x00") + "\x00")),
	} {
		wantEqual(t, "where a position "+way+" leads", answer.location(), "/new?position=2%2C4%2C0%2F0%2C8%2C16")
		followRedirect(v, answer).want(http.StatusOK, "2,4,0/0,8,16")
	}
	header, _, _ := strings.Cut(shortRecord, "moves:")
	v.post("/import", "record", "My best game:\n"+header).want(http.StatusBadRequest)
	v.get("/history").want(http.StatusOK, "No games yet")
}
