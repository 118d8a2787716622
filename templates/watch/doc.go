// Package watch is the spectator's page, and the lobby.
package watch
