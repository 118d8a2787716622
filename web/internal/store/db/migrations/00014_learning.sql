-- A player's first try at each puzzle.
CREATE TABLE puzzle_tries (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle    BIGINT NOT NULL,
    solved    BOOLEAN NOT NULL,
    tried_at  BIGINT NOT NULL,
    PRIMARY KEY (player_id, puzzle)
) /*sqlite STRICT, WITHOUT ROWID*/;

-- Lessons and drills, with when they were last finished.
CREATE TABLE finished_lessons (
    player_id   BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    name        TEXT NOT NULL,
    finished_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, name)
) /*sqlite STRICT, WITHOUT ROWID*/;

-- Failed puzzles and mistakes in games, which come back until they are learnt.
CREATE TABLE repeats (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    name      TEXT NOT NULL,
    added_at  BIGINT NOT NULL,
    due_at    BIGINT NOT NULL, -- 0 once it is learnt
    tries     BIGINT NOT NULL,
    solved    BIGINT NOT NULL,
    puzzle    BIGINT NOT NULL, -- 0 for a mistake, which has the rest
    game_id   BIGINT REFERENCES games ON DELETE CASCADE,
    rules     TEXT NOT NULL,
    board     TEXT NOT NULL,
    played    TEXT NOT NULL,
    level     TEXT NOT NULL,
    goal      BIGINT NOT NULL,
    PRIMARY KEY (player_id, name)
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE INDEX repeats_game ON repeats (game_id) WHERE game_id IS NOT NULL;

-- The level and the habits of a game that has a result, as JSON. They are worked out in the background.
ALTER TABLE games ADD COLUMN summary TEXT;
CREATE INDEX games_unsummarised ON games (id)
WHERE summary IS NULL AND size = '4x4' AND counts AND NOT program AND (finished OR (won_at > 0 AND opening IS NOT NULL));
