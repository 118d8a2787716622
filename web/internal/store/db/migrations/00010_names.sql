-- Each table holds one kind of thing, and is named for it.

ALTER TABLE players RENAME COLUMN handle TO public_link;
ALTER TABLE players RENAME COLUMN aside_id TO waiting_game_id;
ALTER TABLE players RENAME COLUMN handover TO device_link_hash;
ALTER TABLE players RENAME COLUMN handover_expires TO device_link_expires_at;
ALTER TABLE players RENAME COLUMN recovery TO recovery_hash;
DROP INDEX players_handle;
DROP INDEX players_handover;
CREATE UNIQUE INDEX players_public_link ON players (public_link) WHERE public_link IS NOT NULL;
CREATE UNIQUE INDEX players_device_link ON players (device_link_hash) WHERE device_link_hash IS NOT NULL;

-- A server of schema 5 could move in a game without clearing this flag.
UPDATE games SET untouched = FALSE WHERE untouched AND score > 0;

ALTER TABLE shortlist RENAME TO lobby_candidates;

ALTER TABLE marks RENAME TO leaderboard_entries;
ALTER TABLE leaderboard_entries RENAME COLUMN board TO leaderboard;
DROP INDEX marks_order;
DROP INDEX marks_player;
DROP INDEX marks_game;
DROP INDEX marks_expiry;
CREATE INDEX leaderboard_entries_order ON leaderboard_entries (leaderboard, value DESC, made_at);
CREATE INDEX leaderboard_entries_player ON leaderboard_entries (player_id);
CREATE INDEX leaderboard_entries_game ON leaderboard_entries (game_id);
CREATE INDEX leaderboard_entries_expiry ON leaderboard_entries (expires_at) WHERE expires_at IS NOT NULL;

-- The series of a race is the key of its first round, also in that round. A daily challenge has ''.
UPDATE contests SET series = key WHERE origin = 'race' AND series = '';
DROP INDEX contests_series;
CREATE INDEX contests_series ON contests (series);

-- Each player's one attempt at a daily challenge. The row stays when its game is deleted.
CREATE TABLE daily_attempts (
    contest   TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    joined_at BIGINT NOT NULL,
    game_id   BIGINT REFERENCES games ON DELETE SET NULL,
    PRIMARY KEY (contest, player_id)
) /*sqlite STRICT, WITHOUT ROWID*/;
INSERT INTO daily_attempts SELECT contest, player_id, joined_at, game_id FROM entries WHERE place = 0 AND player_id IS NOT NULL;
CREATE INDEX daily_attempts_player ON daily_attempts (player_id, contest);
CREATE INDEX daily_attempts_game ON daily_attempts (game_id);

-- The players and ghosts in races. Once a race has started, a row outlives its player.
CREATE TABLE entrants (
    contest     TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    ticket      BIGINT NOT NULL, -- rises in the order of joining
    player_id   BIGINT REFERENCES players ON DELETE SET NULL,
    racer_id    BIGINT NOT NULL, -- whose total in the series this adds to. Neither a merge nor a deletion changes it
    racer_name  TEXT NOT NULL,
    is_ghost    BOOLEAN NOT NULL,
    coach_level TEXT NOT NULL,   -- '' unless this is the coach's ghost
    joined_at   BIGINT NOT NULL,
    game_id     BIGINT REFERENCES games ON DELETE SET NULL,
    quit        BOOLEAN NOT NULL,
    quit_at     BIGINT NOT NULL,
    final_place BIGINT NOT NULL, -- 0 until the race is decided
    final_score BIGINT NOT NULL
) /*sqlite STRICT*/;
-- A server of schema 5 could delete a player and leave their row in a race that had not started. Such rows are dropped.
INSERT INTO entrants
SELECT contest, place, player_id, coalesce(player_id, deleted_id), racer_name, ghost <> '', CASE WHEN ghost = 'game' THEN '' ELSE ghost END,
    joined_at, game_id, quit, quit_at, final_place, final_score
FROM entries JOIN contests ON contests.key = contest
WHERE place > 0 AND (starts_at > 0 OR player_id IS NOT NULL OR ghost <> '');
DROP TABLE entries;
CREATE INDEX entrants_ticket ON entrants (contest, ticket);
CREATE INDEX entrants_contest ON entrants (contest, player_id);
CREATE INDEX entrants_player ON entrants (player_id, joined_at);
CREATE INDEX entrants_game ON entrants (game_id);
CREATE INDEX entrants_open ON entrants (player_id) WHERE final_place = 0 AND NOT quit;

-- The game that the coach plays in a race.
CREATE TABLE coach_ghosts (
    contest TEXT PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    tape    BYTEA NOT NULL
) /*sqlite STRICT*/;
INSERT INTO coach_ghosts SELECT contest, tape FROM ghosts WHERE contest IS NOT NULL;

-- The ghost of a player's game, which others may race.
CREATE TABLE challenges (
    key        TEXT PRIMARY KEY,
    game_id    BIGINT NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    maker_name TEXT NOT NULL,
    assisted   BOOLEAN NOT NULL,
    program    BOOLEAN NOT NULL,
    tape       BYTEA NOT NULL
) /*sqlite STRICT*/;
INSERT INTO challenges SELECT key, game_id, maker_name, assisted, program, tape FROM ghosts WHERE game_id IS NOT NULL;
DROP TABLE ghosts;

-- For each tab that plays without a socket, the serial of its latest request with commands.
CREATE TABLE polls (
    tab        BYTEA PRIMARY KEY,
    serial     BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX polls_expiry ON polls (expires_at);
