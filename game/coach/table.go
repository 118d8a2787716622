package coach

// tableBits keeps a table small enough for the processor's cache.
const tableBits = 14

// A table remembers the boards that a search has valued. Only static values
// serve later searches, so advice does not depend on what was asked before.
type table struct {
	entries [1 << tableBits]entry
	subject any // what the keys and static values are of
	search  uint32
}

type entry struct {
	key    uint64
	search uint32
	depth  int32   // of value
	static float32 // the evaluation's own view
	value  float32
}

// begin prepares for a new search.
func (t *table) begin(subject any) {
	if t.search++; t.subject != subject || t.search == 0 {
		clear(t.entries[:])
		t.subject, t.search = subject, 1
	}
}

// place returns the entry that a key belongs in, which may hold another.
func (t *table) place(key uint64) *entry { return &t.entries[scramble(key)>>(64-tableBits)] }

// scramble spreads every bit of x over the high bits.
func scramble(x uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	x *= golden
	return (x ^ x>>32) * golden
}
