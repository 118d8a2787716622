package games_test

import (
	"mime"
	"net/http"
	"strings"
	"testing"

	"live2048/web/internal/webtest"
)

// followRedirect returns the page that a form has led to.
func followRedirect(v *webtest.Visitor, r webtest.Reply) webtest.Reply {
	v.T.Helper()
	return v.Get(r.Location())
}

// savedRecord returns a game's record, and the name under which a browser saves it.
func savedRecord(v *webtest.Visitor, replay string) (name string, text []byte) {
	v.T.Helper()
	file := v.Get(replay + "/record").Want(http.StatusOK)
	_, params, err := mime.ParseMediaType(file.Header.Get("Content-Disposition"))
	webtest.Check(v.T, err)
	return params["filename"], []byte(file.Markup)
}

func TestARecordIsListedOnceHoweverItComes(t *testing.T) {
	const known = "This game was here already"
	s := webtest.Start(t)
	owner, played := s.FinishedGame()
	name, text := savedRecord(owner, played)
	other := s.Visitor()
	imported := other.Upload(text).Location()
	other.Get(imported).Want(http.StatusOK, "1 game imported.")
	owner.Post("/games")

	for v, replay := range map[*webtest.Visitor]string{owner: played, other: imported} {
		for way, answer := range map[string]webtest.Reply{
			"under its name":     v.UploadAs(name, text),
			"under another name": v.Upload(text),
			"pasted":             v.Post("/import", "record", strings.ReplaceAll(string(text), "\n", "\r\n")),
		} {
			webtest.WantEqual(t, "the replay of the record "+way, answer.Location(), replay)
		}
		v.Get(replay).Want(http.StatusOK, known)
		v.Get(replay).Want(http.StatusOK).Lacks(known)
		webtest.WantEqual(t, "the games", v.ListedGames(), 1)
	}
}

func TestALongerRecordReplacesTheShorterAndThePageSaysSo(t *testing.T) {
	s := webtest.Start(t)
	owner := s.Player("size", "6")
	l := owner.Dial("/ws")
	played := "/games/" + l.PlayUntil(`data-moves="20"`).Data("game")
	_, shorter := savedRecord(owner, played)
	l.PlayUntil(`data-moves="70"`)
	_, longer := savedRecord(owner, played)

	other := s.Visitor()
	imported := other.Upload(shorter).Location()
	webtest.WantEqual(t, "the longer record's replay", other.Upload(longer).Location(), imported)
	other.Get(imported).Want(http.StatusOK, "This longer record has replaced the shorter one.", `data-moves="70"`)
	for _, v := range []*webtest.Visitor{other, owner} {
		followRedirect(v, v.Upload(shorter)).Want(http.StatusOK, "This game was here already", `data-moves="70"`)
		webtest.WantEqual(t, "the games", v.ListedGames(), 1)
	}
}

func TestASavedPositionLeadsToNewGame(t *testing.T) {
	v := webtest.Start(t).Visitor()
	const rows = "2 4 .\n. 8 16\n"
	for way, answer := range map[string]webtest.Reply{
		"pasted":           v.Post("/import", "record", rows),
		"in a file":        v.Upload([]byte(rows)),
		"in a UTF-16 file": v.Upload([]byte("\xff\xfe" + strings.Join(strings.Split(rows, ""), "\x00") + "\x00")),
	} {
		webtest.WantEqual(t, "where a position "+way+" leads", answer.Location(), "/new?position=2%2C4%2C0%2F0%2C8%2C16")
		followRedirect(v, answer).Want(http.StatusOK, "2,4,0/0,8,16")
	}
	v.Post("/import", "record", "2 4 .\n. 3 16").Want(http.StatusBadRequest, "row 2, cell 2")
	header, _, _ := strings.Cut(webtest.ShortRecord, "moves:")
	v.Post("/import", "record", "My best game:\n"+header).Want(http.StatusBadRequest)
	v.Get("/history").Want(http.StatusOK, "No games yet")
}
