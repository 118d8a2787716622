package coach

const tableBits = 15

// A table remembers the boards that one search has valued. Nothing carries
// over to the next, so advice does not depend on what was asked before.
type table struct {
	entries *[1 << tableBits]entry
	search  uint32
}

type entry struct {
	key    uint64
	search uint32
	depth  int32   // of value
	static float32 // the evaluation's own view
	value  float32
}

// reset forgets every entry.
func (t *table) reset() {
	if t.search++; t.entries == nil || t.search == 0 {
		t.entries, t.search = new([1 << tableBits]entry), 1
	}
}

// find returns the place for a key, and whether the key is in it.
func (t *table) find(key uint64) (*entry, bool) {
	e := &t.entries[scramble(key)>>(64-tableBits)]
	return e, e.key == key && e.search == t.search
}

// scramble spreads every bit of x over the high bits.
func scramble(x uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	x *= golden
	return (x ^ x>>32) * golden
}
