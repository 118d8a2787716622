-- Every player now has their entries, so that no rank needs all of a player's games. Only listed players' are public.
ALTER TABLE leaderboard_entries ADD COLUMN listed BOOLEAN NOT NULL DEFAULT TRUE;
-- An entry from before games were checked is shown until its game has been.
ALTER TABLE leaderboard_entries ADD COLUMN trusted BOOLEAN NOT NULL DEFAULT TRUE;
-- The value, cut to three significant digits.
ALTER TABLE leaderboard_entries ADD COLUMN bucket BIGINT NOT NULL DEFAULT 0;

INSERT INTO leaderboard_entries (leaderboard, player_id, value, made_at, game_id, listed)
SELECT 'daily/' || games.contest, daily_attempts.player_id, score, played_at, games.id, FALSE
FROM daily_attempts JOIN games ON games.id = daily_attempts.game_id JOIN players ON players.id = daily_attempts.player_id
WHERE origin = 'daily' AND NOT assisted AND NOT games.program AND score > 0 AND players.game_id IS NOT NULL AND public_link IS NULL
ON CONFLICT DO NOTHING;

UPDATE leaderboard_entries SET bucket = CASE WHEN abs(value) < 1000 THEN value ELSE
    value - value % CAST(substr('1000000000000000000', 1, length(CAST(abs(value) AS TEXT)) - 2) AS BIGINT) END;

DROP INDEX leaderboard_entries_order;
CREATE INDEX leaderboard_entries_order ON leaderboard_entries (leaderboard, listed, value DESC, made_at);

-- How many entries each bucket has. With these, a rank does not count every row above it. Triggers keep them, also through cascades.
CREATE TABLE leaderboard_counts (
    leaderboard TEXT NOT NULL,
    listed      BOOLEAN NOT NULL,
    bucket      BIGINT NOT NULL,
    entries     BIGINT NOT NULL,
    part        BIGINT NOT NULL, -- on PostgreSQL a bucket may have several rows, so that servers never wait for each other
    PRIMARY KEY (leaderboard, listed, bucket, part)
) /*sqlite STRICT, WITHOUT ROWID*/;
INSERT INTO leaderboard_counts SELECT leaderboard, listed, bucket, count(*), 0 FROM leaderboard_entries GROUP BY leaderboard, listed, bucket;

/*sqlite
CREATE TRIGGER count_new_entry AFTER INSERT ON leaderboard_entries BEGIN
    INSERT INTO leaderboard_counts VALUES (new.leaderboard, new.listed, new.bucket, 1, 0) ON CONFLICT DO UPDATE SET entries = entries + 1;
END;
CREATE TRIGGER count_moved_entry AFTER UPDATE OF listed, bucket ON leaderboard_entries WHEN new.listed <> old.listed OR new.bucket <> old.bucket BEGIN
    UPDATE leaderboard_counts SET entries = entries - 1 WHERE leaderboard = old.leaderboard AND listed = old.listed AND bucket = old.bucket;
    INSERT INTO leaderboard_counts VALUES (new.leaderboard, new.listed, new.bucket, 1, 0) ON CONFLICT DO UPDATE SET entries = entries + 1;
END;
CREATE TRIGGER count_deleted_entry AFTER DELETE ON leaderboard_entries BEGIN
    UPDATE leaderboard_counts SET entries = entries - 1 WHERE leaderboard = old.leaderboard AND listed = old.listed AND bucket = old.bucket;
END;
*/
/*postgres
CREATE FUNCTION add_to_count(e leaderboard_entries, change BIGINT) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    UPDATE leaderboard_counts SET entries = entries + change
    WHERE leaderboard = e.leaderboard AND listed = e.listed AND bucket = e.bucket AND part = (
        SELECT part FROM leaderboard_counts WHERE leaderboard = e.leaderboard AND listed = e.listed AND bucket = e.bucket
        ORDER BY entries * change LIMIT 1 FOR UPDATE SKIP LOCKED);
    IF NOT FOUND THEN
        INSERT INTO leaderboard_counts VALUES (e.leaderboard, e.listed, e.bucket, change, txid_current());
    END IF;
END $$ SET search_path FROM CURRENT;
CREATE FUNCTION count_entry() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP <> 'INSERT' THEN
        PERFORM add_to_count(OLD, -1);
    END IF;
    IF TG_OP <> 'DELETE' THEN
        PERFORM add_to_count(NEW, 1);
    END IF;
    RETURN NULL;
END $$ SET search_path FROM CURRENT;
CREATE TRIGGER count_entry AFTER INSERT OR DELETE ON leaderboard_entries FOR EACH ROW EXECUTE FUNCTION count_entry();
CREATE TRIGGER count_moved_entry AFTER UPDATE ON leaderboard_entries FOR EACH ROW
WHEN (NEW.listed <> OLD.listed OR NEW.bucket <> OLD.bucket) EXECUTE FUNCTION count_entry();
*/

-- Set while a player's entries have to be worked out again from their games.
ALTER TABLE players ADD COLUMN stale_entries BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE players SET stale_entries = TRUE WHERE game_id IS NOT NULL AND idle_since IS NULL;
CREATE INDEX players_stale ON players (id) WHERE stale_entries;

-- When a game that counts first made each tile that has a fastest run. The winning tile is in the game's row.
CREATE TABLE splits (
    game_id BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    tile    BIGINT NOT NULL,
    took    BIGINT NOT NULL, -- milliseconds from the first move
    made_at BIGINT NOT NULL,
    PRIMARY KEY (game_id, tile)
) /*sqlite STRICT, WITHOUT ROWID*/;

-- Why a game does not rank, or 'allowed' by an operator. Otherwise ''.
ALTER TABLE games ADD COLUMN ruling TEXT NOT NULL DEFAULT '';
CREATE INDEX games_ruled ON games (player_id, id) WHERE ruling <> '';

-- How far a game has passed its check.
CREATE TABLE checks (
    game_id   BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    played_at BIGINT NOT NULL, -- the game's time and score then
    score     BIGINT NOT NULL,
    evidence  TEXT NOT NULL
) /*sqlite STRICT*/;

-- Listed players whose names look alike have the same key, and are told apart by a number from 1.
ALTER TABLE players ADD COLUMN name_key TEXT;
ALTER TABLE players ADD COLUMN namesake BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX players_namesakes ON players (name_key, namesake) WHERE name_key IS NOT NULL;
CREATE INDEX players_unkeyed ON players (id) WHERE public_link IS NOT NULL AND name_key IS NULL;

-- What visitors have reported: one of a player's games, or with the key '' their name.
CREATE TABLE reports (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game_key  TEXT NOT NULL,
    name      TEXT NOT NULL, -- as it was then
    times     BIGINT NOT NULL,
    last_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, game_key)
) /*sqlite STRICT, WITHOUT ROWID*/;
