-- A player without a current game is nobody. Such a row holds games that have
-- been deleted, or are still being imported. From sweep_at on it is removed,
-- with all that it holds, in small steps.
ALTER TABLE players ADD COLUMN sweep_at BIGINT;
CREATE INDEX players_discarded ON players (sweep_at) WHERE sweep_at IS NOT NULL;

-- Set by an operator. The player cannot be listed.
ALTER TABLE players ADD COLUMN banned BOOLEAN NOT NULL DEFAULT FALSE;

-- What an imported game takes of its player's quota, in moves.
ALTER TABLE games ADD COLUMN imported_moves BIGINT NOT NULL DEFAULT 0;
UPDATE games SET imported_moves = 200 + 64 * (SELECT count(*) FROM legs WHERE game_id = games.id) WHERE origin = 'imported';
CREATE INDEX games_imported ON games (player_id, imported_moves) WHERE imported_moves > 0;

-- With these, finding a player's race costs the same however many they have run.
DROP INDEX entries_player;
CREATE INDEX entries_player ON entries (player_id, joined_at);
CREATE INDEX entries_open ON entries (player_id) WHERE place > 0 AND final_place = 0 AND NOT quit;
