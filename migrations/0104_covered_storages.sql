-- A storage location is covered when a box or the player starts on it. The grid shows only the
-- piece, so this JSON array of {"x", "y"} names the cells.
ALTER TABLE map_texts ADD COLUMN covered_storages TEXT NOT NULL DEFAULT '[]';

-- Whether that array has any cell. Lists filter by it, so each order's index holds it. The new
-- indexes reuse the pages of the old ones.
ALTER TABLE maps ADD COLUMN covered INTEGER NOT NULL DEFAULT 0;

DROP INDEX maps_by_top;
DROP INDEX maps_by_popular;
DROP INDEX maps_by_hardest;
DROP INDEX maps_by_easiest;

CREATE INDEX maps_by_top
    ON maps (top_key, rating_average, difficulty_score, author_id, status, covered);
CREATE INDEX maps_by_popular
    ON maps (popular_key, rating_average, difficulty_score, author_id, status, covered);
CREATE INDEX maps_by_hardest
    ON maps (hardest_key, rating_average, difficulty_score, author_id, status, covered);
CREATE INDEX maps_by_easiest
    ON maps (easiest_key, rating_average, difficulty_score, author_id, status, covered);
