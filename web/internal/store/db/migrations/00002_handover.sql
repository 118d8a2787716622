-- The one-time secret with which another device becomes the player, as its SHA-256.
ALTER TABLE players ADD COLUMN handover BYTEA;
ALTER TABLE players ADD COLUMN handover_expires BIGINT;
CREATE UNIQUE INDEX players_handover ON players (handover) WHERE handover IS NOT NULL;
