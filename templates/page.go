// Package templates holds the templ components and the plain structs that they
// show. It serves package web alone, and may change with it.
package templates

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
	Player string // tells the player for whom the page is made from others; empty for a stranger

	Banner Banner
	// HasBanner is set if the page shows the reader's race, whether or not they are in one yet.
	HasBanner bool
}

// The page colours of theme.css, for what a browser draws around a page.
const (
	lightPage = "#f7f5f0"
	DarkPage  = "#131122"
)

// head describes a page to browsers and chat previews.
type head struct {
	title, description string
	picture            string // the path of one that is not the site's
	script             string // the module that runs the page
	sheet              bool   // it is not a game, and needs further styles
	refresh            bool   // without scripts, it keeps itself current by loading again
}

func (h head) picturePath() string { return cmp.Or(h.picture, static.URL("img/preview.png")) }

func (h head) runBy(script string) head {
	h.script = script
	return h
}

func (h head) asSheet() head {
	h.sheet = true
	return h
}

func (p Page) titled(title string) head {
	return head{title: title + " · live2048", description: p.Text("site.description"), script: "page.js"}
}
