package limit

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

// A budget is a token bucket that each client has.
type budget int

const (
	requests budget = iota
	messages        // on any socket, either way
	players
	games
	wholeGames // work that reads or writes whole games
	importedMoves
	storedBytes
	guesses
	budgets
)

// ImportedMovesPerDay is how many moves a client may import at once, and then each day.
const ImportedMovesPerDay = 60_000_000

var budgetSizes = [budgets]struct {
	perSecond rate.Limit
	burst     int
}{
	requests:      {1000, 10_000},
	messages:      {20_000, 600},
	players:       {1, 600},
	games:         {50, 2000},
	wholeGames:    {2, 600},
	importedMoves: {ImportedMovesPerDay / (24 * 60 * 60.0), ImportedMovesPerDay},
	storedBytes:   {StoredPerDay / (24 * 60 * 60.0), StoredPerDay},
	guesses:       {0.5, 300},
}

// An Action is something that a client may do only so often.
type Action struct {
	budget  budget
	cost    int
	refusal error
}

// The actions.
var (
	Request           = Action{requests, 1, ErrRequests}
	Receipt           = Action{requests, 4, ErrRequests} // a form's answer is stored for an hour
	NewPlayer         = Action{players, 1, ErrPlayers}
	NewGame           = Action{games, 1, ErrGames}
	NewGhost          = Action{wholeGames, 1, ErrGames}
	Transfer          = Action{wholeGames, 1, ErrTransfers} // an import or a download
	Listing           = Action{wholeGames, 1, ErrRequests}  // getting listed has a player's games checked
	ImportedMove      = Action{importedMoves, 1, ErrImported}
	WrongRaceCode     = Action{guesses, 1, ErrGuesses}
	Report            = Action{guesses, 15, ErrRequests}
	WrongRecoveryCode = Action{guesses, 15, ErrGuesses}
)

// Times returns n of an action, to be spent or refused together.
func (a Action) Times(n int) Action {
	a.cost *= n
	return a
}

func (u *usage) bucket(b budget) *rate.Limiter {
	if u.buckets[b] == nil {
		u.buckets[b] = rate.NewLimiter(budgetSizes[b].perSecond, budgetSizes[b].burst)
	}
	return u.buckets[b]
}

func (u *usage) bucketsAreFull() bool {
	for _, bucket := range u.buckets {
		if bucket != nil && bucket.Tokens() < float64(bucket.Burst()) {
			return false
		}
	}
	return true
}

// Spend counts an action against the context's client, or refuses it.
func Spend(ctx context.Context, action Action) error {
	return AccountOf(ctx).use(func(u *usage) error {
		if !u.bucket(action.budget).AllowN(time.Now(), action.cost) {
			return action.refusal
		}
		return nil
	})
}

// Refund takes back an action that has been counted.
func Refund(ctx context.Context, action Action) {
	_ = Spend(ctx, action.Times(-1)) // it refuses nothing
}

// Guess runs try, unless the client has guessed wrong too often, and counts the action if the guess is wrong.
func Guess(ctx context.Context, action Action, try func() (right bool)) error {
	account := AccountOf(ctx)
	err := account.use(func(u *usage) error {
		if u.bucket(action.budget).Tokens() < float64(action.cost) {
			return action.refusal
		}
		return nil
	})
	if err != nil || try() {
		return err
	}
	return account.use(func(u *usage) error {
		u.bucket(action.budget).ReserveN(time.Now(), action.cost) // guesses that were made at once leave a debt
		return nil
	})
}

const (
	receivedPerSecond, receivedBurst = 100, 200
	// messageBytes is how much of a frame counts as one message.
	messageBytes = 4 << 10
)

// A Pace slows one socket down to its own limit, and to that of all its
// client's sockets together. The zero Pace does not.
type Pace struct{ own, all *rate.Limiter }

// Pace returns the pace of a socket that is open.
func (a Account) Pace() (p Pace) {
	_ = a.use(func(u *usage) error { // it refuses nothing
		p = Pace{rate.NewLimiter(receivedPerSecond, receivedBurst), u.bucket(messages)}
		return nil
	})
	return p
}

// Receive waits until a message from the client may be handled.
func (p Pace) Receive() {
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
