-- A player who has been merged into another has no current game. Until sweep_at
-- is set, some of what they held has yet to move.
ALTER TABLE players ADD COLUMN merged_into BIGINT;
CREATE INDEX players_merged ON players (merged_into) WHERE merged_into IS NOT NULL;

-- Whose total in the series an entry adds to. Neither a merge nor a deletion changes it.
ALTER TABLE entries RENAME COLUMN deleted_id TO racer_id;
UPDATE entries SET racer_id = player_id WHERE place > 0 AND player_id IS NOT NULL;

-- After a merge a player may have a second entry in a race. It stays in the result.
ALTER TABLE entries ADD COLUMN duplicate BOOLEAN NOT NULL DEFAULT FALSE;
DROP INDEX entries_contest;
CREATE INDEX entries_contest ON entries (contest, player_id);
CREATE UNIQUE INDEX entries_one ON entries (contest, player_id) WHERE NOT duplicate;
