// Package games is a player's history, replays and imports.
package games
