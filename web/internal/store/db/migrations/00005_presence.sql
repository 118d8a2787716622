-- Who follows each player on each server. A row holds while its server listens.
/*postgres
CREATE UNLOGGED TABLE presence (
    player_id BIGINT NOT NULL,
    server    TEXT NOT NULL,
    players   BIGINT NOT NULL,
    watchers  BIGINT NOT NULL,
    autoplay  BIGINT NOT NULL,
    PRIMARY KEY (player_id, server)
);
*/
