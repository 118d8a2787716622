-- +goose Up
CREATE TABLE reviews (
    game_id   INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    played_at INTEGER NOT NULL, -- the game's when it was reviewed; an undo outdates the review
    report    BLOB NOT NULL
) STRICT;
