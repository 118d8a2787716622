// Package board draws a game: its tiles, its scores and labels, and the card at its end.
package board
