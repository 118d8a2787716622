-- A browser's token expires with its cookie. A program's has no cookie, and 0 here.
ALTER TABLE tokens ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0;
UPDATE tokens SET expires_at = 1000 * (401 * 86400 + CAST(/*sqlite unixepoch()*/ /*postgres extract(epoch FROM now())*/ AS BIGINT))
WHERE player_id IN (SELECT id FROM players WHERE NOT program);
CREATE INDEX tokens_expiry ON tokens (expires_at) WHERE expires_at > 0;
