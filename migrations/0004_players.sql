-- Ratings and records are never updated, only deleted and inserted: ids then order them by time,
-- and two triggers keep each sum.

CREATE TABLE ratings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    map_id     INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    user_id    INTEGER NOT NULL REFERENCES users,
    stars      INTEGER NOT NULL CHECK (stars BETWEEN 1 AND 5),
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    comment    TEXT NOT NULL,
    UNIQUE (map_id, user_id)
) STRICT;

CREATE INDEX ratings_by_map ON ratings (map_id);

CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN
    UPDATE maps SET rating_count = rating_count + 1, rating_sum = rating_sum + new.stars
    WHERE id = new.map_id;
END;

CREATE TRIGGER rating_removed AFTER DELETE ON ratings BEGIN
    UPDATE maps SET rating_count = rating_count - 1, rating_sum = rating_sum - old.stars
    WHERE id = old.map_id;
END;

-- Each player's best solution of a map by each measure, replayed before it was stored.
CREATE TABLE records (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    map_id     INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    user_id    INTEGER NOT NULL REFERENCES users,
    measure    TEXT NOT NULL CHECK (measure IN ('pushes', 'moves')),
    -- The count that the measure names, and the other one.
    major      INTEGER NOT NULL,
    minor      INTEGER NOT NULL,
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    lurd       TEXT NOT NULL,
    UNIQUE (map_id, user_id, measure)
) STRICT;

CREATE INDEX records_by_rank ON records (map_id, measure, major, minor);
CREATE INDEX records_by_user ON records (user_id, measure);

-- The sums of each player's records.
CREATE TABLE totals (
    measure      TEXT NOT NULL,
    user_id      INTEGER NOT NULL REFERENCES users,
    -- Negated, so that the whole order ascends and a page starts with one seek.
    minus_solved INTEGER NOT NULL,
    major        INTEGER NOT NULL,
    minor        INTEGER NOT NULL,
    PRIMARY KEY (measure, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX totals_by_rank ON totals (measure, minus_solved, major, minor, user_id);

CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    INSERT INTO totals VALUES (new.measure, new.user_id, -1, new.major, new.minor)
    ON CONFLICT DO UPDATE
    SET minus_solved = minus_solved - 1, major = major + new.major, minor = minor + new.minor;
    UPDATE maps SET solved_by = solved_by + 1 WHERE id = new.map_id AND new.measure = 'pushes';
END;

CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN
    UPDATE totals
    SET minus_solved = minus_solved + 1, major = major - old.major, minor = minor - old.minor
    WHERE measure = old.measure AND user_id = old.user_id;
    DELETE FROM totals WHERE measure = old.measure AND user_id = old.user_id AND minus_solved = 0;
    UPDATE maps SET solved_by = solved_by - 1 WHERE id = old.map_id AND old.measure = 'pushes';
END;
