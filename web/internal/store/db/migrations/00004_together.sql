ALTER TABLE players ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN handle TEXT;      -- the public spectator link; null unless the player is listed
ALTER TABLE players ADD COLUMN aside_id BIGINT; -- the ordinary game that waits during a contest
CREATE UNIQUE INDEX players_handle ON players (handle) WHERE handle IS NOT NULL;

-- In these columns, '' and 0 stand for none.
ALTER TABLE games ADD COLUMN contest TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN opens_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN closes_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN won_move BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN won_after BIGINT NOT NULL DEFAULT 0; -- milliseconds from the first move
ALTER TABLE games ADD COLUMN won_at BIGINT NOT NULL DEFAULT 0;

-- A contest is a daily challenge, whose key is its date, or a race.
CREATE TABLE contests (
    key        TEXT PRIMARY KEY,
    origin     TEXT NOT NULL,
    seed       BYTEA NOT NULL,
    rules      TEXT NOT NULL,
    size       TEXT NOT NULL,
    goal       BIGINT NOT NULL, -- the tile that wins at once, or 0
    length     BIGINT NOT NULL, -- milliseconds
    created_at BIGINT NOT NULL,
    starts_at  BIGINT NOT NULL, -- 0 while a race waits for its players
    ends_at    BIGINT NOT NULL,
    rematch    TEXT NOT NULL
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX contests_waiting ON contests (created_at) WHERE starts_at = 0;

CREATE TABLE entries (
    contest   TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    place     BIGINT NOT NULL, -- in the order of joining
    joined_at BIGINT NOT NULL,
    game_id   BIGINT REFERENCES games ON DELETE SET NULL, -- the entry stays, as the one attempt
    quit      BOOLEAN NOT NULL,
    PRIMARY KEY (contest, player_id)
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX entries_player ON entries (player_id);
CREATE INDEX entries_game ON entries (game_id);

-- Each listed player's best on each leaderboard. It can be rebuilt from games.
CREATE TABLE marks (
    board      TEXT NOT NULL,
    player_id  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    value      BIGINT NOT NULL, -- more is better, so a time is negative
    made_at    BIGINT NOT NULL,
    game_id    BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    expires_at BIGINT,
    PRIMARY KEY (board, player_id)
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX marks_order ON marks (board, value DESC, made_at);
CREATE INDEX marks_player ON marks (player_id);
CREATE INDEX marks_game ON marks (game_id);
CREATE INDEX marks_expiry ON marks (expires_at) WHERE expires_at IS NOT NULL;

-- The few players whom each server puts forward for the lobby.
CREATE TABLE shortlist (
    player_id  BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
) /*sqlite STRICT*/;
