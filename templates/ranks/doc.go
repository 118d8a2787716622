// Package ranks is the leaderboards and the daily challenge.
package ranks
