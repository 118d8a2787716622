-- The SHA-256 of the code with which a player can sign in anywhere, and when it was made.
ALTER TABLE players ADD COLUMN recovery BYTEA;
ALTER TABLE players ADD COLUMN recovery_at BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX players_recovery ON players (recovery) WHERE recovery IS NOT NULL;
