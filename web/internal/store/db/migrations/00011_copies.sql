-- These two find the copies of a game. The opening is its first leg. The first
-- key is the one under which it was played, or '' for an import that came without.
-- A played game gets both when it stops being the current one.
ALTER TABLE games ADD COLUMN opening BYTEA;
ALTER TABLE games ADD COLUMN first_key TEXT NOT NULL DEFAULT '';
UPDATE games SET
    opening = coalesce((SELECT leg FROM legs WHERE game_id = games.id AND first_move = 0), leg),
    first_key = CASE WHEN origin = 'imported' THEN '' ELSE key END
WHERE NOT untouched AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = games.player_id AND players.game_id = games.id);
CREATE INDEX games_opening ON games (player_id, opening, first_key) WHERE opening IS NOT NULL;
CREATE INDEX games_first_key ON games (player_id, first_key) WHERE first_key <> '';

-- A running total of what imports have added to a player's imported moves. With
-- it, an import that is under way keeps to the quota without adding up all games again.
ALTER TABLE players ADD COLUMN import_total BIGINT NOT NULL DEFAULT 0;
