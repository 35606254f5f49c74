-- The maps on which a job has given up, so that the next try can be another search.
CREATE TABLE tries (
    map_id   INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    -- How many jobs have ended as `unknown`.
    count    INTEGER NOT NULL,
    -- The solver's strength at the latest of them. A stronger one tries again in spare time.
    strength INTEGER NOT NULL
) STRICT;

CREATE INDEX tries_by_strength ON tries (strength);

INSERT INTO tries SELECT id, 1, 0 FROM maps WHERE status = 'unknown';
