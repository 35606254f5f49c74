-- What lists filter and sort by. The bulky parts of a map have tables of their own, so that these
-- rows stay small.
CREATE TABLE maps (
    -- AUTOINCREMENT: the id of a deleted map is never given out again.
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    -- SHA-256 of the puzzle's canonical text.
    puzzle_hash        BLOB NOT NULL UNIQUE,
    author_id          INTEGER REFERENCES users,
    title              TEXT NOT NULL,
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
    rating_count       INTEGER NOT NULL DEFAULT 0,
    rating_sum         INTEGER NOT NULL DEFAULT 0,
    solved_by          INTEGER NOT NULL DEFAULT 0,
    created_at         TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    rating_average     REAL AS (round(1.0 * rating_sum / rating_count, 2)),
    -- A Bayesian average: every map starts with five votes of three stars.
    top_key            INTEGER AS ((((rating_sum + 15) * 1000000 / (rating_count + 5)) << 40) | id),
    popular_key        INTEGER AS ((min(solved_by + rating_count, 8388607) << 40) | id),
    -- Maps without a score come last in both orders.
    hardest_key        INTEGER AS
        ((coalesce(1 + CAST(round(difficulty_score * 100) AS INTEGER), 0) << 40) | id),
    easiest_key        INTEGER AS
        ((coalesce(10001 - CAST(round(difficulty_score * 100) AS INTEGER), 0) << 40) | id),
    CHECK ((status = 'solvable') = (pushes IS NOT NULL))
) STRICT;

CREATE INDEX maps_by_top ON maps (top_key);
CREATE INDEX maps_by_popular ON maps (popular_key);
CREATE INDEX maps_by_hardest ON maps (hardest_key);
CREATE INDEX maps_by_easiest ON maps (easiest_key);
CREATE INDEX maps_by_status ON maps (status);
CREATE INDEX maps_by_author ON maps (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX maps_by_rating ON maps (rating_average) WHERE rating_average IS NOT NULL;
CREATE INDEX maps_by_formula ON maps (difficulty_version) WHERE difficulty_version IS NOT NULL;

CREATE TABLE map_texts (
    map_id      INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    -- The author that an imported file names.
    designer    TEXT,
    description TEXT NOT NULL,
    -- A JSON array of strings.
    tags        TEXT NOT NULL,
    -- A JSON array of {"code", "line", "column", "message"}.
    warnings    TEXT NOT NULL,
    grid        TEXT NOT NULL
) STRICT;

-- The best known solution of each solvable map, replayed before it was stored.
CREATE TABLE best_solutions (
    map_id INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    lurd   TEXT NOT NULL
) STRICT;

-- One row, since counting a table means reading it.
CREATE TABLE counts (
    maps       INTEGER NOT NULL,
    -- Maps that are queued or running.
    unverified INTEGER NOT NULL
) STRICT;

INSERT INTO counts VALUES (0, 0);

CREATE TRIGGER map_added AFTER INSERT ON maps BEGIN
    UPDATE counts SET maps = maps + 1, unverified = unverified + (new.status IN ('queued', 'running'));
    UPDATE users SET maps = maps + 1 WHERE id = new.author_id;
END;

CREATE TRIGGER map_removed AFTER DELETE ON maps BEGIN
    UPDATE counts SET maps = maps - 1, unverified = unverified - (old.status IN ('queued', 'running'));
    UPDATE users SET maps = maps - 1 WHERE id = old.author_id;
END;

CREATE TRIGGER map_status_changed AFTER UPDATE OF status ON maps BEGIN
    UPDATE counts SET unverified = unverified + (new.status IN ('queued', 'running'))
                                              - (old.status IN ('queued', 'running'));
END;

-- Work that is still to be done on a map.
CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    map_id   INTEGER NOT NULL UNIQUE REFERENCES maps ON DELETE CASCADE,
    -- 0 to 3 search for a verdict with growing budgets; 4 shortens and rates a known solution.
    round    INTEGER NOT NULL CHECK (round BETWEEN 0 AND 4),
    -- The user or the network whose turn the job takes.
    uploader TEXT NOT NULL,
    boxes    INTEGER NOT NULL,
    running  INTEGER NOT NULL DEFAULT 0,
    -- How often the process has died during this round.
    crashes  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX jobs_in_order ON jobs (running, round, uploader, boxes, id DESC);
