-- The length and the holder of each solvable map's best known solution by each measure. The columns
-- pushes, moves and optimal of maps repeat the row for 'pushes'.
CREATE TABLE bests (
    map_id   INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    measure  TEXT NOT NULL CHECK (measure IN ('pushes', 'moves')),
    -- The count that the measure names, and the other one.
    major    INTEGER NOT NULL,
    minor    INTEGER NOT NULL,
    -- Whether it is proved that no solution has a lower major.
    optimal  INTEGER NOT NULL DEFAULT 0,
    -- 'solver', 'author' or 'player'. Null for a solution from before this table.
    found_by TEXT,
    -- Who submitted it as their record.
    user_id  INTEGER REFERENCES users ON DELETE SET NULL,
    PRIMARY KEY (map_id, measure)
) STRICT, WITHOUT ROWID;

CREATE INDEX bests_by_user ON bests (user_id) WHERE user_id IS NOT NULL;

-- The best by moves. Null where that is lurd, the best by pushes.
ALTER TABLE best_solutions ADD COLUMN lurd_by_moves TEXT;

-- A map does not name a blocked user. Writing to its row takes it out of the service's cache.
CREATE TRIGGER holder_blocked AFTER UPDATE OF blocked ON users BEGIN
    UPDATE maps SET moves = moves WHERE id IN (SELECT map_id FROM bests WHERE user_id = new.id);
END;

INSERT INTO bests (map_id, measure, major, minor, optimal)
SELECT id, 'pushes', pushes, moves, optimal IS TRUE FROM maps WHERE status = 'solvable';

INSERT INTO bests (map_id, measure, major, minor)
SELECT id, 'moves', moves, pushes FROM maps WHERE status = 'solvable';

-- A player's record may have fewer moves than the best by pushes.
UPDATE bests
SET major = records.major, minor = records.minor, found_by = 'player', user_id = records.user_id
FROM records
WHERE records.measure = 'moves' AND (bests.map_id, bests.measure) = (records.map_id, 'moves')
    AND (records.major, records.minor) < (bests.major, bests.minor)
    AND records.id = (SELECT id FROM records AS first
                      WHERE first.map_id = records.map_id AND first.measure = 'moves'
                      ORDER BY first.major, first.minor, first.id LIMIT 1);

UPDATE best_solutions SET lurd_by_moves = records.lurd
FROM bests JOIN records USING (map_id, user_id, measure)
WHERE bests.map_id = best_solutions.map_id;

-- Round 4 runs in spare time, and shortens by both measures.
INSERT INTO jobs (map_id, round, uploader, boxes)
SELECT id, 4, '', boxes FROM maps
WHERE status = 'solvable' AND NOT EXISTS (SELECT 1 FROM jobs WHERE map_id = maps.id);
