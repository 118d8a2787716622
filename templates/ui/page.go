package ui

import (
	"cmp"
	"time"

	"live2048/static"
	"live2048/templates/i18n"
)

// A Page is what every page knows of its reader.
type Page struct {
	*i18n.Language
	Chosen map[string]string // for each of the Settings
	Here   string            // the path that was asked for
	Path   string            // where to return after a change of settings
	Origin string            // the site's address, for previews in chats
	Now    time.Time
	Once   string // random, for the page's forms
	Player string // a tag of the player for whom the page is made; empty for a stranger

	Banner Banner
	// HasBanner is set if the page shows the reader's race, whether or not they are in one yet.
	HasBanner bool
}

// The page colours of theme.css, for what a browser draws around a page.
const (
	lightPage = "#f7f5f0"
	DarkPage  = "#131122"
)

// Head describes a page to browsers and chat previews.
type Head struct {
	Title, Description string
	Picture            string // the path of one that is not the site's
	Script             string // the module that runs the page
	IsSheet            bool   // it is not a game, and needs further styles
	Refresh            bool   // without scripts, it keeps itself current by loading again
}

func (h Head) picturePath() string { return cmp.Or(h.Picture, static.URL("img/preview.png")) }

// WithScript returns the head of a page that another script runs.
func (h Head) WithScript(script string) Head {
	h.Script = script
	return h
}

// AsSheet returns the head with the styles of pages that are no game.
func (h Head) AsSheet() Head {
	h.IsSheet = true
	return h
}

// Head returns the head of an ordinary page.
func (p Page) Head(title string) Head {
	return Head{Title: title + " · live2048", Description: p.Text("site.description"), Script: "sheet.js"}
}
