ALTER TABLE contests ADD COLUMN places BIGINT NOT NULL DEFAULT 8;
ALTER TABLE contests ADD COLUMN event_host BIGINT REFERENCES players ON DELETE SET NULL;
ALTER TABLE contests ADD COLUMN door_closed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE contests ADD COLUMN code TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN series TEXT NOT NULL DEFAULT ''; -- the key of the first round, or '' in that round itself
ALTER TABLE contests ADD COLUMN round BIGINT NOT NULL DEFAULT 1;
ALTER TABLE contests ADD COLUMN challenge TEXT NOT NULL DEFAULT ''; -- the key of a ghost
CREATE INDEX contests_event_host ON contests (event_host, created_at) WHERE event_host IS NOT NULL;
CREATE INDEX contests_code ON contests (code, created_at) WHERE code <> '';
CREATE INDEX contests_series ON contests (series) WHERE series <> '';
CREATE INDEX contests_challenge ON contests (challenge, created_at) WHERE challenge <> '';

-- A ghost is the coach's game in one race, and then has that race's key. Or it is a challenge, and goes with its game.
CREATE TABLE ghosts (
    key        TEXT PRIMARY KEY,
    contest    TEXT REFERENCES contests ON DELETE CASCADE,
    game_id    BIGINT REFERENCES games ON DELETE CASCADE,
    maker_name TEXT NOT NULL,
    assisted   BOOLEAN NOT NULL,
    program    BOOLEAN NOT NULL,
    tape       BYTEA NOT NULL
) /*sqlite STRICT*/;
CREATE INDEX ghosts_contest ON ghosts (contest);
CREATE UNIQUE INDEX ghosts_game ON ghosts (game_id);

-- For a ghost, the coach's level or 'game'. For a player, ''.
ALTER TABLE entries ADD COLUMN ghost TEXT NOT NULL DEFAULT '';
-- The id that a deleted player had, by which their rounds still add up. Otherwise 0.
ALTER TABLE entries ADD COLUMN deleted_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX entries_ticket ON entries (contest, place) WHERE place > 0;

-- Those whom a host has removed from a series.
CREATE TABLE removals (
    series    TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (series, player_id)
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX removals_player ON removals (player_id);
