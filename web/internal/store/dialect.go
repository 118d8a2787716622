package store

import "time"

// A dialect is what differs between the databases when writing.
type dialect interface {
	// begin starts a transaction, waiting at most patience for a lock that it needs.
	begin(t *tx, patience time.Duration) error
	// saveMoves stores the plain moves of a batch, and sets the err of each.
	saveMoves(t *tx, moves []*write) error
	// blame tells why a transaction has failed before its commit.
	blame(err error) cause
	// announce tells other servers of players whose seats have changed.
	announce(players []int64)
	// othersHaveWritten reports whether someone who does not announce their writes has committed since the last call.
	othersHaveWritten(t *tx) bool
}

// A cause is what has made a transaction fail.
type cause int

const (
	theDatabase   cause = iota // all of the batch fails
	theConnection              // a new one may work
	theWrite                   // the rest of the batch goes ahead
	anotherServer              // the rest goes ahead, and the write joins a later batch
)
