-- The maps that have joined or left a collection since it was made, for its table as it stood at
-- some time.
CREATE TABLE member_changes (
    id            INTEGER PRIMARY KEY,
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    map_id        INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    joined        INTEGER NOT NULL,
    created_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;

CREATE INDEX member_changes_by_collection ON member_changes (collection_id, created_at);
CREATE INDEX member_changes_by_map ON member_changes (map_id);

CREATE TRIGGER place_handed_over AFTER UPDATE OF map_id ON collection_maps BEGIN
    INSERT INTO member_changes (collection_id, map_id, joined)
    VALUES (old.collection_id, old.map_id, FALSE), (new.collection_id, new.map_id, TRUE);
END;
