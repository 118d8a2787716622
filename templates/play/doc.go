// Package play is the page on which one plays, with its dialogs.
package play
