-- Why a race was decided, or '' until it is. A race that has started and has
-- no ending is looked at again at due_at. So the races that were over before
-- this migration get their results from the server, as soon as it starts.
ALTER TABLE contests ADD COLUMN ending TEXT NOT NULL DEFAULT '';
ALTER TABLE contests ADD COLUMN due_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX contests_due ON contests (due_at) WHERE origin = 'race' AND starts_at > 0 AND ending = '';

-- An entry in a race outlives its player, and holds their name and result.
CREATE TABLE earlier_entries AS SELECT * FROM entries;
DROP TABLE entries;
CREATE TABLE entries (
    contest     TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    player_id   BIGINT REFERENCES players ON DELETE SET NULL,
    place       BIGINT NOT NULL, -- rises in the order of joining; 0 in a daily challenge
    joined_at   BIGINT NOT NULL,
    game_id     BIGINT REFERENCES games ON DELETE SET NULL, -- the entry stays, as the one attempt
    quit        BOOLEAN NOT NULL,
    quit_at     BIGINT NOT NULL DEFAULT 0,
    racer_name  TEXT NOT NULL DEFAULT '',
    final_place BIGINT NOT NULL DEFAULT 0,
    final_score BIGINT NOT NULL DEFAULT 0
) /*sqlite STRICT*/;
INSERT INTO entries (contest, player_id, place, joined_at, game_id, quit, racer_name)
SELECT contest, player_id, place, joined_at, earlier_entries.game_id, quit, CASE WHEN place > 0 THEN name ELSE '' END
FROM earlier_entries JOIN players ON players.id = player_id;
DROP TABLE earlier_entries;
CREATE UNIQUE INDEX entries_contest ON entries (contest, player_id);
CREATE INDEX entries_player ON entries (player_id);
CREATE INDEX entries_game ON entries (game_id);

-- A game without a move is in no list. Earlier practice games stay in theirs.
ALTER TABLE games ADD COLUMN untouched BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET untouched = TRUE WHERE score = 0 AND played_at = started_at AND origin IN ('dealt', 'daily', 'race');

-- A token is retired when its browser becomes another player.
ALTER TABLE tokens ADD COLUMN retired_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tokens_retired ON tokens (retired_at) WHERE retired_at > 0;
ALTER TABLE players ADD COLUMN sign_outs BIGINT NOT NULL DEFAULT 0; -- how often that has happened

-- The forms that have been sent lately, so that none is carried out twice.
CREATE TABLE receipts (
    id         BYTEA PRIMARY KEY,
    answer     BYTEA, -- encrypted; null while the form is being carried out
    expires_at BIGINT NOT NULL
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX receipts_expiry ON receipts (expires_at);
