package limit

import (
	"time"

	"golang.org/x/time/rate"
)

// An Action is something that a client may do only so often.
type Action int

// The actions.
const (
	Request Action = iota
	NewPlayer
	NewGame
	Receipt      // a form or a polling tab that is remembered, so that nothing is carried out twice
	Transfer     // an import or a download
	ImportedMove // which takes room on the disk for good
	NewGhost
	WrongRecoveryCode
	WrongRaceCode
	refusal // for asking too much
	message // on any socket, either way
	actions
)

// ImportedMovesPerDay is how many moves a client may import at once, and then each day.
const ImportedMovesPerDay = 60_000_000

var budgets = [actions]struct {
	perSecond rate.Limit
	burst     int
	refusal   error
}{
	Request:           {1000, 10_000, ErrRequests},
	NewPlayer:         {1, 600, ErrPlayers},
	NewGame:           {50, 2000, ErrGames},
	Receipt:           {200, 20_000, ErrRequests},
	Transfer:          {2, 400, ErrTransfers},
	ImportedMove:      {ImportedMovesPerDay / (24 * 60 * 60.0), ImportedMovesPerDay, ErrImported},
	WrongRecoveryCode: {0.2, 20, ErrGuesses},
	NewGhost:          {2, 600, ErrGames},
	WrongRaceCode:     {0.5, 300, ErrGuesses},
	refusal:           {500, 100, nil},
	message:           {20_000, 600, nil},
}

func (u *usage) bucket(action Action) *rate.Limiter {
	if u.buckets[action] == nil {
		u.buckets[action] = rate.NewLimiter(budgets[action].perSecond, budgets[action].burst)
	}
	return u.buckets[action]
}

func (u *usage) bucketsAreFull() bool {
	for _, bucket := range u.buckets {
		if bucket != nil && bucket.Tokens() < float64(bucket.Burst()) {
			return false
		}
	}
	return true
}

// Spend counts an action, or refuses it.
func (a Account) Spend(action Action) error { return a.SpendMany(action, 1) }

// SpendMany counts some of an action, or refuses them all.
func (a Account) SpendMany(action Action, n int) error {
	return a.use(func(u *usage) error {
		if !u.bucket(action).AllowN(time.Now(), n) {
			return budgets[action].refusal
		}
		return nil
	})
}

// Refund takes back one action that has been counted.
func (a Account) Refund(action Action) {
	_ = a.SpendMany(action, -1) // it refuses nothing
}

// Guess runs try, unless the client has guessed wrong too often, and counts the action if the guess is wrong.
func (a Account) Guess(action Action, try func() (right bool)) error {
	err := a.use(func(u *usage) error {
		if u.bucket(action).Tokens() < 1 {
			return budgets[action].refusal
		}
		return nil
	})
	if err != nil || try() {
		return err
	}
	return a.use(func(u *usage) error {
		u.bucket(action).Reserve() // guesses that were made at once leave a debt
		return nil
	})
}

// AwaitRefusal holds up one refusal among very many, as answering them all at once would be work too.
func (a Account) AwaitRefusal() {
	var bucket *rate.Limiter
	_ = a.use(func(u *usage) error { // it refuses nothing
		bucket = u.bucket(refusal)
		return nil
	})
	waitFor(bucket, 1)
}

const (
	heardPerSecond, heardBurst = 100, 200
	// messageBytes is how much of a frame counts as one message.
	messageBytes = 4 << 10
)

// A Pace slows one socket down to its own limit, and to that of all its
// client's sockets together. The zero Pace does not.
type Pace struct{ own, all *rate.Limiter }

// Pace returns the pace of a socket that is open.
func (a Account) Pace() (p Pace) {
	_ = a.use(func(u *usage) error { // it refuses nothing
		p = Pace{rate.NewLimiter(heardPerSecond, heardBurst), u.bucket(message)}
		return nil
	})
	return p
}

// Hear waits until a message from the client may be taken up.
func (p Pace) Hear() {
	waitFor(p.own, 1)
	waitFor(p.all, 1)
}

// Send waits until a frame of some bytes may be sent.
func (p Pace) Send(bytes int) { waitFor(p.all, 1+bytes/messageBytes) }

func waitFor(bucket *rate.Limiter, n int) {
	if bucket != nil {
		now := time.Now()
		time.Sleep(bucket.ReserveN(now, min(n, bucket.Burst())).DelayFrom(now))
	}
}
