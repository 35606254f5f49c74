-- Maps whose search words are out of date. Only the service can fold text, so it indexes them again
-- when it starts, and empties this table.
CREATE TABLE stale_words (
    map_id INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE
) STRICT;

-- A word with an apostrophe or a hyphen in it is now also found without that mark.
INSERT INTO stale_words
SELECT maps.id FROM maps JOIN map_texts ON map_id = maps.id LEFT JOIN users ON users.id = author_id
WHERE concat_ws(' ', title, description, tags, designer, name) GLOB '*[^ ][-''‘’‐‑][^ ]*';
