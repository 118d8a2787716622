CREATE TABLE reviews (
    game_id   BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    played_at BIGINT NOT NULL, -- the game's when it was reviewed; an undo outdates the review
    report    BYTEA NOT NULL
) /*sqlite STRICT*/;
