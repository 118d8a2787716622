// Package templates has a folder of templ components for each feature, over the
// shared ones in ui, board and advice. They show what they are given, and decide nothing.
// They serve the site alone, and may change with it.
package templates

//go:generate go tool templ generate -log-level warn -path ..
