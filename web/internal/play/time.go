package play

import "time"

// A Time is a moment as it is stored: the milliseconds since 1970, or 0 for none.
type Time int64

// TimeOf returns t as it is stored.
func TimeOf(t time.Time) Time { return Time(t.UnixMilli()) }

// UTC returns t as a time.Time.
func (t Time) UTC() time.Time { return time.UnixMilli(int64(t)).UTC() }

// Add returns the time d after t.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Milliseconds()) }

// Sub returns how long after earlier t is.
func (t Time) Sub(earlier Time) time.Duration { return time.Duration(t-earlier) * time.Millisecond }

// Day returns the UTC date, such as "2026-01-31".
func (t Time) Day() string { return t.UTC().Format(time.DateOnly) }

// Now returns the present time. The rules never call it, but take the time as an argument.
func Now() Time { return TimeOf(time.Now()) }
