-- A player who has been merged into another has no current game. Until sweep_at
-- is set, some of what they held has yet to move.
ALTER TABLE players ADD COLUMN merged_into BIGINT;
CREATE INDEX players_merged ON players (merged_into) WHERE merged_into IS NOT NULL;

-- After a merge a player may be in a race twice. The second row stays in the result.
ALTER TABLE entrants ADD COLUMN duplicate BOOLEAN NOT NULL DEFAULT FALSE;
CREATE UNIQUE INDEX entrants_one ON entrants (contest, player_id) WHERE NOT duplicate;
