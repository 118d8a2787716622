package contest

import (
	"cmp"
	"errors"
	"slices"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/play"
)

// maxRounds is the length of a series. The rematch of its last round begins a new one, with the door open.
const maxRounds = 100

// NextRace returns the next round, with the same terms, code and door, and nobody in it yet.
func (r *Race) NextRace(key string, seed game.Seed) (Race, error) {
	if r.Phase() != Decided {
		return Race{}, ErrUndecided
	}
	next := NewRace(key, seed, r.Terms)
	next.Places, next.EventHost, next.Code = r.Places, r.EventHost, r.Code
	if r.Round < maxRounds {
		next.Series, next.Round, next.DoorClosed = r.Series, r.Round+1, r.DoorClosed
	}
	return next, nil
}

// RematchRival returns the level at which the coach must play before the race's rematch can be made, or "" for none.
func (r *Race) RematchRival() rival.Level {
	if e := r.Ghost(); e != nil && r.Phase() == Decided && r.Rematch == "" {
		return e.Ghost.Level
	}
	return ""
}

// HostsWithoutPlaying reports whether a player runs the event and is not in this round. Such a host is not entered in the rematch.
func (r *Race) HostsWithoutPlaying(playerID int64) bool {
	return r.EventHost == playerID && r.Lane(playerID) < 0
}

// IsTooLate reports whether Join has refused a player because the race has filled up, started or closed its door.
func IsTooLate(err error) bool {
	_, full := errors.AsType[FullError](err)
	return full || errors.Is(err, ErrStarted) || errors.Is(err, ErrDoorClosed)
}

// JoinRematch is Join, except that a player who has joined already keeps the name that they have typed.
func (r *Race) JoinRematch(n Newcomer, now play.Time) error {
	if r.Lane(n.PlayerID) >= 0 {
		return nil
	}
	return r.Join(n, now)
}

// HasTotals reports whether a round of the race's series is decided. A try at a challenge has no series.
func (r *Race) HasTotals() bool { return r.Challenge == "" && (r.Round > 1 || r.Phase() == Decided) }

// A Racer identifies an entrant across the rounds of a series. It is zero for a challenge's ghost, which has no total.
type Racer struct {
	ID    int64 // an Entrant's RacerID
	Level rival.Level
}

// Racer returns who the entrant is in every round.
func (e *Entrant) Racer() Racer {
	if e.Ghost != nil {
		return Racer{Level: e.Ghost.Level}
	}
	return Racer{ID: e.RacerID}
}

// A Finish is one entrant's result in one round.
type Finish struct {
	Racer
	Round int
	Name  string
	Place int
	Left  bool
}

// A Total is what a racer has won in the rounds of a series.
type Total struct {
	Racer
	Name         string // in their latest round
	Place        int    // from 1. Racers with equal points have the same
	Points, Wins int
}

// Totals adds up the finishes of a series, which are in the order of their rounds, and returns the
// best first. A round gives a point for staying, and one for each entrant whom the racer has beaten.
func Totals(finishes []Finish) []Total {
	places := map[int][]int{} // by round
	for _, f := range finishes {
		places[f.Round] = append(places[f.Round], f.Place)
	}
	for _, inRound := range places {
		slices.Sort(inRound)
	}
	var totals []Total
	rows := map[Racer]int{}
	for _, f := range finishes {
		if f.Racer == (Racer{}) {
			continue
		}
		if _, seen := rows[f.Racer]; !seen {
			rows[f.Racer], totals = len(totals), append(totals, Total{Racer: f.Racer})
		}
		total := &totals[rows[f.Racer]]
		if total.Name = f.Name; !f.Left {
			notBehind, _ := slices.BinarySearch(places[f.Round], f.Place+1)
			total.Points += 1 + len(places[f.Round]) - notBehind
			if f.Place == 1 {
				total.Wins++
			}
		}
	}
	slices.SortStableFunc(totals, func(a, b Total) int { return cmp.Compare(b.Points, a.Points) })
	for i := range totals {
		if totals[i].Place = i + 1; i > 0 && totals[i].Points == totals[i-1].Points {
			totals[i].Place = totals[i-1].Place
		}
	}
	return totals
}
