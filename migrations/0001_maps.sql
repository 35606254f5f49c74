-- What lists filter and sort by. The bulky parts of a map have tables of their own, so that these
-- rows stay small.
CREATE TABLE maps (
    -- AUTOINCREMENT: the id of a deleted map is never given out again.
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    -- SHA-256 of the puzzle's canonical text.
    puzzle_hash        BLOB NOT NULL UNIQUE,
    title              TEXT NOT NULL,
    -- A JSON array of strings.
    tags               TEXT NOT NULL,
    width              INTEGER NOT NULL,
    height             INTEGER NOT NULL,
    boxes              INTEGER NOT NULL,
    status             TEXT NOT NULL DEFAULT 'queued'
                       CHECK (status IN ('queued', 'running', 'solvable', 'unsolvable', 'unknown')),
    pushes             INTEGER,
    moves              INTEGER,
    optimal            INTEGER,
    proved_by          TEXT,
    reason             TEXT,
    difficulty_score   REAL,
    difficulty_label   TEXT,
    -- The version of the formula that gave the score.
    difficulty_version INTEGER,
    created_at         TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    CHECK ((status = 'solvable') = (pushes IS NOT NULL))
) STRICT;

CREATE INDEX maps_by_status ON maps (status);

CREATE TABLE map_texts (
    map_id      INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    description TEXT NOT NULL,
    -- A JSON array of {"code", "line", "column", "message"}.
    warnings    TEXT NOT NULL,
    grid        TEXT NOT NULL
) STRICT;

-- The best known solution of each solvable map, replayed before it was stored.
CREATE TABLE best_solutions (
    map_id INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    lurd   TEXT NOT NULL
) STRICT;

-- Verification that is still to be done. A row goes when its verdict is stored.
CREATE TABLE jobs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    map_id  INTEGER NOT NULL UNIQUE REFERENCES maps ON DELETE CASCADE,
    running INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX jobs_by_state ON jobs (running);
