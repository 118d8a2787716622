-- An event is a series with a lasting host. Its key is that of the first round.
CREATE TABLE events (
    key     TEXT PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    host_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE
) /*sqlite STRICT, WITHOUT ROWID*/;
INSERT INTO events SELECT series, max(event_host) FROM contests WHERE event_host IS NOT NULL AND series IN (SELECT key FROM contests) GROUP BY series;
CREATE INDEX events_host ON events (host_id);
DROP INDEX contests_event_host;
ALTER TABLE contests DROP COLUMN event_host;

DROP INDEX contests_series;
CREATE INDEX contests_series ON contests (series, round);

-- A member is one person in all rounds of a series. The row outlives its player, without the name.
CREATE TABLE members (
    series        TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    number        BIGINT NOT NULL, -- from 1, in the order of joining
    player_id     BIGINT REFERENCES players ON DELETE SET NULL,
    joined_at     BIGINT NOT NULL,
    racer_name    TEXT NOT NULL,
    numbered      BOOLEAN NOT NULL, -- the name is shown with the number, as it could be taken for another's
    named_by_host BOOLEAN NOT NULL,
    seated        BOOLEAN NOT NULL,
    removed_at    BIGINT NOT NULL,  -- by the host, or 0
    told          BOOLEAN NOT NULL, -- of that removal
    duplicate     BOOLEAN NOT NULL, -- after a merge, another member counts for the player
    PRIMARY KEY (series, number)
) /*sqlite STRICT, WITHOUT ROWID*/;

-- Each racer in each round, and those who were removed before they raced. A racer whose player
-- was deleted before schema 9 has no id, and so is someone else in each round.
CREATE TABLE appearances AS
SELECT series, contest, ticket, round, player_id, joined_at, racer_name,
    CASE WHEN racer_id = 0 THEN contest || '/' || CAST(ticket AS TEXT) ELSE CAST(racer_id AS TEXT) END AS racer
FROM entrants JOIN contests ON contests.key = contest WHERE NOT is_ghost AND series IN (SELECT key FROM contests);
CREATE INDEX appearances_player ON appearances (series, player_id);
INSERT INTO appearances SELECT series, '', 0, 1000000, player_id, 0, '', CAST(player_id AS TEXT) FROM removals
WHERE NOT EXISTS (SELECT 1 FROM appearances WHERE appearances.series = removals.series AND appearances.player_id = removals.player_id);

CREATE TABLE racers AS
SELECT series, racer, joined_at, last_player, last_name, row_number() OVER (PARTITION BY series ORDER BY round, ticket, racer) AS number FROM (
    SELECT *, row_number() OVER (PARTITION BY series, racer ORDER BY round) AS nth,
        first_value(player_id) OVER (PARTITION BY series, racer ORDER BY round DESC) AS last_player,
        first_value(racer_name) OVER (PARTITION BY series, racer ORDER BY racer_name = '', round DESC) AS last_name
    FROM appearances) AS ordered
WHERE nth = 1;
CREATE INDEX racers_racer ON racers (series, racer);
CREATE INDEX appearances_entrant ON appearances (contest, ticket);
CREATE INDEX appearances_racer ON appearances (series, racer);

INSERT INTO members
SELECT series, number, last_player, joined_at, last_name,
    last_name <> '' AND (last_name LIKE '%#%' OR row_number() OVER (PARTITION BY series, lower(last_name) ORDER BY number) > 1), FALSE,
    last_player IS NOT NULL AND EXISTS (
        SELECT 1 FROM appearances AS a WHERE a.series = racers.series AND a.racer = racers.racer AND a.contest <> ''
            AND a.round >= (SELECT coalesce(max(round), 0) FROM contests WHERE contests.series = racers.series AND starts_at > 0)),
    (SELECT count(*) FROM removals WHERE removals.series = racers.series AND player_id = last_player), TRUE, FALSE
FROM racers;
UPDATE members SET seated = FALSE WHERE removed_at > 0;
CREATE INDEX members_player ON members (player_id, joined_at);
CREATE INDEX members_untold ON members (player_id) WHERE NOT told;
CREATE INDEX members_deleted ON members (series) WHERE number = 1 AND player_id IS NULL;

ALTER TABLE entrants ADD COLUMN member BIGINT NOT NULL DEFAULT 0; -- their number, or 0 for a ghost
ALTER TABLE entrants ADD COLUMN removed BOOLEAN NOT NULL DEFAULT FALSE; -- by the host, while they raced
-- Their game was deleted when it was out of moves. Its score is in final_score.
ALTER TABLE entrants ADD COLUMN stood BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE entrants SET member = coalesce((
    SELECT number FROM appearances AS a JOIN racers ON racers.series = a.series AND racers.racer = a.racer
    WHERE a.contest = entrants.contest AND a.ticket = entrants.ticket), 0);
ALTER TABLE entrants DROP COLUMN racer_id;
ALTER TABLE entrants DROP COLUMN racer_name;
DROP TABLE appearances;
DROP TABLE racers;
DROP TABLE removals;

-- What each member, and the coach at each level, has won up to a round that is decided.
CREATE TABLE totals (
    contest     TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    member      BIGINT NOT NULL,
    coach_level TEXT NOT NULL,
    points      BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    PRIMARY KEY (contest, member, coach_level)
) /*sqlite STRICT, WITHOUT ROWID*/;
INSERT INTO totals
SELECT upto.key, member, coach_level, sum(points), sum(wins) FROM (
    SELECT series, round, member, coach_level,
        CASE WHEN quit THEN 0 ELSE rank() OVER (PARTITION BY contest ORDER BY final_place DESC) END AS points,
        CASE WHEN final_place = 1 AND NOT quit THEN 1 ELSE 0 END AS wins
    FROM entrants JOIN contests ON contests.key = contest WHERE ending <> '' AND challenge = '') AS finishes
JOIN contests AS upto ON upto.series = finishes.series AND upto.round >= finishes.round AND upto.ending <> ''
WHERE member > 0 OR coach_level <> '' GROUP BY upto.key, member, coach_level;
