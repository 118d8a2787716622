package store

import "live2048/web/internal/limit"

// ImportQuota is the number of moves that a player's imported games may have together.
// A client may import more than that at once, so the rate never cuts a download short.
const ImportQuota = limit.ImportedMovesPerDay / 2
