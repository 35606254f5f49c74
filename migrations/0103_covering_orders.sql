-- Each order's index holds what filters test, so a walk along it reads only the maps that pass.
DROP INDEX maps_by_top;
DROP INDEX maps_by_popular;
DROP INDEX maps_by_hardest;
DROP INDEX maps_by_easiest;

CREATE INDEX maps_by_top ON maps (top_key, rating_average, difficulty_score, author_id, status);
CREATE INDEX maps_by_popular ON maps (popular_key, rating_average, difficulty_score, author_id, status);
CREATE INDEX maps_by_hardest ON maps (hardest_key, rating_average, difficulty_score, author_id, status);
CREATE INDEX maps_by_easiest ON maps (easiest_key, rating_average, difficulty_score, author_id, status);
