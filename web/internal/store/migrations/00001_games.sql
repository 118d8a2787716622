-- +goose Up
-- Times are milliseconds since 1970. Ids are never reused, so that a stale
-- write cannot reach another row.

CREATE TABLE site (
    name       TEXT NOT NULL,   -- random; tells this site's cookie from another's on the same host
    checked_at INTEGER NOT NULL -- rewritten by the health check
) STRICT;
INSERT INTO site VALUES (lower(hex(randomblob(4))), 0);

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    link       TEXT NOT NULL UNIQUE, -- the secret of the spectator link
    game_id    INTEGER,              -- the current game; null only inside a transaction
    program    INTEGER NOT NULL,     -- made through the JSON interface
    idle_since INTEGER               -- null from the player's first move on
) STRICT;
CREATE INDEX players_idle ON players (idle_since) WHERE idle_since IS NOT NULL;

CREATE TABLE tokens (
    hash      BLOB PRIMARY KEY, -- SHA-256 of the secret that the player holds
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_player ON tokens (player_id);

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    version    INTEGER NOT NULL, -- every write names the version that it follows
    played_at  INTEGER NOT NULL,
    leg        BLOB NOT NULL,    -- the open leg: a snapshot and the latest moves
    key        TEXT NOT NULL UNIQUE,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    seed       BLOB NOT NULL,
    origin     TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    kept_going INTEGER NOT NULL,
    assisted   INTEGER NOT NULL,
    program    INTEGER NOT NULL,
    -- The rest repeats the above for queries. To keep indexes out of the way of
    -- a move, the score of a game in play may trail its leg by up to 64 moves.
    rules      TEXT NOT NULL,
    size       TEXT NOT NULL,
    counts     INTEGER NOT NULL,
    finished   INTEGER NOT NULL,
    top        INTEGER NOT NULL,
    score      INTEGER NOT NULL
) STRICT;
CREATE INDEX games_player ON games (player_id, id);
CREATE INDEX games_best ON games (player_id, rules, size, counts, score);

-- The full legs that lead up to a game's open one.
CREATE TABLE legs (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    first_move INTEGER NOT NULL,
    top        INTEGER NOT NULL, -- the largest tile at the leg's end
    leg        BLOB NOT NULL,
    PRIMARY KEY (game_id, first_move)
) STRICT, WITHOUT ROWID;
