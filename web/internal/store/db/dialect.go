package db

import "time"

// A dialect is what differs between the databases when writing.
type dialect interface {
	// begin starts a transaction, waiting at most timeout for a lock that it needs.
	begin(t *Tx, timeout time.Duration) error
	// lockClause ends a SELECT that locks its rows.
	lockClause() string
	// saveMoves stores the moves of a batch, and sets the err of each.
	saveMoves(t *Tx, moves []*write) error
	// blame tells why a statement has failed.
	blame(driverErr error) cause
	// makeRoom is called after a transaction has failed. If the disk was full, nothing was
	// committed. It then frees what it can, and reports whether to try again.
	makeRoom(t *Tx, err error) bool
	// announce tells other servers of players who have changed.
	announce(players []int64)
	// othersHaveWritten reports whether someone who does not announce their writes has committed since the last call.
	othersHaveWritten(t *Tx) (bool, error)
}

// A cause is what has made a transaction fail.
type cause int

const (
	theDatabase   cause = iota // all of the batch fails
	theConnection              // a new one may work
	theWrite                   // the rest of the batch goes ahead
	anotherServer              // the rest goes ahead, and the write joins a later batch
)
