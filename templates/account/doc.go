// Package account is a player's name, recovery code and device links.
package account
