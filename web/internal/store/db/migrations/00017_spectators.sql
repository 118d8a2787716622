-- Set if the player takes no cheers or invitations from spectators.
ALTER TABLE players ADD COLUMN undisturbed BOOLEAN NOT NULL DEFAULT FALSE;
-- The last race to which a spectator has invited them, and when.
ALTER TABLE players ADD COLUMN invited_to TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN invited_at BIGINT NOT NULL DEFAULT 0;
