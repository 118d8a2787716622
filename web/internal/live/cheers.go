package live

import (
	"sync/atomic"
	"time"

	"live2048/web/internal/store/db"
)

const (
	// CheerEvery is how often cheers are counted and shown, however many come. It is also how often one spectator may cheer.
	CheerEvery = time.Second
	// cheersStay is how long they are shown after the last one.
	cheersStay = 4 * CheerEvery
)

// Cheers counts each kind of reaction.
type Cheers = db.Cheers

// cheering is what has come since the last count. Spectators add to it without the lock that a move takes.
type cheering struct {
	own, heard [len(Cheers{})]atomic.Int64 // on this server, and from the others
	counting   atomic.Bool
}

// Cheer adds one of a kind.
func (b *Broadcast) Cheer(kind int) {
	b.cheering.own[kind].Add(1)
	b.countCheersSoon()
}

func (b *Broadcast) hearCheers(cheers Cheers) {
	for kind, n := range cheers {
		b.cheering.heard[kind].Add(n)
	}
	b.countCheersSoon()
}

func (b *Broadcast) countCheersSoon() {
	if !b.cheering.counting.Swap(true) {
		b.after(CheerEvery, b.countCheers)
	}
}

// countCheers runs with mu held, for as long as any cheer is shown.
func (b *Broadcast) countCheers() {
	b.cheering.counting.Store(false)
	before := b.cheers
	var own Cheers
	for kind := range own {
		own[kind] = b.cheering.own[kind].Swap(0)
		b.cheers[kind] += own[kind] + b.cheering.heard[kind].Swap(0)
	}
	if own != (Cheers{}) && b.hub.cluster != nil && !b.localOnly.Load() {
		b.hub.cluster.peers.Cheer(b.playerID, own)
	}
	if b.quietFor += CheerEvery; b.cheers != before {
		b.quietFor = 0
	} else if b.quietFor >= cheersStay {
		b.cheers = Cheers{}
	}
	if b.cheers != (Cheers{}) {
		b.countCheersSoon()
	}
	if len(b.followers) < manyFollowers {
		b.recount(nil)
	} else { // a move mostly brings the count along meanwhile, which spares the crowd a frame
		b.after(CheerEvery/2, func() { b.recount(nil) })
	}
}
