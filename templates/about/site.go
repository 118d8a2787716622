package about

import (
	"net/mail"
	"net/url"

	"live2048/game"
)

// The example is one move to the left, with its new tile.
var (
	exampleBefore, _ = game.ParseBoard("16,0,16,0/0,4,0,4/0,0,2,0/0,0,0,0")
	exampleAfter     = exampleBefore.Slide(game.Left).Board.With(11, 1)
)

// A Site is what differs from one server's About page to another's.
type Site struct {
	Contact    string // the operator's, if any
	BackupDays int    // 0 if the server makes no backups by itself
	CookieDays int
}

// contactLink returns where the contact leads, if it is an email or a web address.
func (s Site) contactLink() string {
	if u, err := url.Parse(s.Contact); err == nil && (u.Scheme == "https" || u.Scheme == "http" || u.Scheme == "mailto") {
		return s.Contact
	}
	if address, err := mail.ParseAddress(s.Contact); err == nil {
		return "mailto:" + address.Address
	}
	return ""
}
