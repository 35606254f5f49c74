-- A player's record is their best unassisted solution or, while they have none, their best assisted.
ALTER TABLE records ADD COLUMN assisted INTEGER NOT NULL DEFAULT FALSE;
-- Whether its map is private. The record then counts in no total.
ALTER TABLE records ADD COLUMN private INTEGER NOT NULL DEFAULT FALSE;

-- The records that better ones replaced, for a table as it stood at some time.
CREATE TABLE past_records (
    -- The id that it had among the records.
    id          INTEGER PRIMARY KEY,
    map_id      INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    user_id     INTEGER NOT NULL REFERENCES users,
    measure     TEXT NOT NULL,
    major       INTEGER NOT NULL,
    minor       INTEGER NOT NULL,
    assisted    INTEGER NOT NULL,
    created_at  TEXT NOT NULL,
    replaced_at TEXT NOT NULL
) STRICT;

CREATE INDEX past_records_by_map ON past_records (map_id, measure, replaced_at);
CREATE INDEX past_records_by_user ON past_records (user_id);

-- The puzzles for which a user has been given a hint or a solution. A row is about the puzzle, so
-- it holds for every map of it, and outlives the map that was asked about.
CREATE TABLE help_taken (
    id          INTEGER PRIMARY KEY,
    user_id     INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle_hash BLOB NOT NULL,
    map_id      INTEGER NOT NULL,
    created_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    UNIQUE (user_id, puzzle_hash)
) STRICT;

ALTER TABLE map_texts ADD COLUMN solution_hidden_until TEXT;

DROP TRIGGER record_added;
DROP TRIGGER record_removed;
DROP TABLE totals;

-- The sums of each player's records: once of them all, and once of the unassisted ones.
CREATE TABLE totals (
    measure       TEXT NOT NULL,
    with_assisted INTEGER NOT NULL,
    user_id       INTEGER NOT NULL REFERENCES users,
    -- Negated, so that the whole order ascends and a page starts with one seek.
    minus_solved  INTEGER NOT NULL,
    major         INTEGER NOT NULL,
    minor         INTEGER NOT NULL,
    -- How many of the records are assisted.
    assisted      INTEGER NOT NULL,
    PRIMARY KEY (user_id, measure, with_assisted)
) STRICT, WITHOUT ROWID;

INSERT INTO totals
SELECT measure, with_assisted, user_id, -count(*), sum(major), sum(minor), 0
FROM records, (SELECT FALSE AS with_assisted UNION ALL SELECT TRUE)
GROUP BY user_id, measure, with_assisted;

CREATE INDEX totals_by_rank ON totals (measure, with_assisted, minus_solved, major, minor, user_id);

-- Triggers cannot call each other, so they share the arithmetic by inserting into this view. A
-- sign of 1 adds a record to the totals, and -1 takes it out.
CREATE VIEW total_changes (sign, measure, user_id, major, minor, assisted)
AS SELECT 0, '', 0, 0, 0, FALSE WHERE FALSE;

CREATE TRIGGER total_changed INSTEAD OF INSERT ON total_changes BEGIN
    INSERT INTO totals
    SELECT new.measure, with_assisted, new.user_id, -new.sign,
           new.sign * new.major, new.sign * new.minor, new.sign * new.assisted
    FROM (SELECT FALSE AS with_assisted UNION ALL SELECT TRUE)
    WHERE with_assisted OR NOT new.assisted
    ON CONFLICT DO UPDATE
    SET minus_solved = minus_solved + excluded.minus_solved, major = major + excluded.major,
        minor = minor + excluded.minor, assisted = assisted + excluded.assisted;
    DELETE FROM totals WHERE user_id = new.user_id AND measure = new.measure AND minus_solved = 0;
END;

CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    INSERT INTO total_changes
    SELECT 1, new.measure, new.user_id, new.major, new.minor, new.assisted WHERE NOT new.private;
    UPDATE maps SET solved_by = solved_by + 1 WHERE id = new.map_id AND new.measure = 'pushes';
END;

CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN
    INSERT INTO total_changes
    SELECT -1, old.measure, old.user_id, old.major, old.minor, old.assisted WHERE NOT old.private;
    UPDATE maps SET solved_by = solved_by - 1 WHERE id = old.map_id AND old.measure = 'pushes';
END;

CREATE TRIGGER record_privacy_changed AFTER UPDATE OF private ON records
WHEN new.private != old.private BEGIN
    INSERT INTO total_changes
    VALUES (iif(new.private, -1, 1), new.measure, new.user_id, new.major, new.minor, new.assisted);
END;
