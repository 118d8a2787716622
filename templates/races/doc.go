// Package races is races, events and challenges.
package races
