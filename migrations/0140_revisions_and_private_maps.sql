-- These go first, since SQLite checks a table and all its indexes for each column that is added.
DROP INDEX maps_by_top;
DROP INDEX maps_by_popular;
DROP INDEX maps_by_hardest;
DROP INDEX maps_by_easiest;

-- A map or collection is private exactly when it has a key. A revision has its map's key.
ALTER TABLE maps ADD COLUMN share_key TEXT;
ALTER TABLE collections ADD COLUMN share_key TEXT;

-- The versions before and after this one.
ALTER TABLE maps ADD COLUMN revises INTEGER;
ALTER TABLE maps ADD COLUMN revised_by INTEGER;

-- False for a private or revised map. Such a map has no row in map_words or map_tags, and its
-- puzzle_hash is followed by the 8 bytes of its id. So only listed maps need distinct puzzles, with
-- no new copy of this table, and one range of the index still holds all the maps of a puzzle.
ALTER TABLE maps ADD COLUMN listed INTEGER NOT NULL DEFAULT TRUE;

CREATE INDEX maps_by_top
    ON maps (top_key, rating_average, difficulty_score, author_id, status, covered) WHERE listed;
CREATE INDEX maps_by_popular
    ON maps (popular_key, rating_average, difficulty_score, author_id, status, covered) WHERE listed;
CREATE INDEX maps_by_hardest
    ON maps (hardest_key, rating_average, difficulty_score, author_id, status, covered) WHERE listed;
CREATE INDEX maps_by_easiest
    ON maps (easiest_key, rating_average, difficulty_score, author_id, status, covered) WHERE listed;

-- The newest maps are those that lack a score and stars, so a filter on either has its own index.
CREATE INDEX maps_by_newest ON maps (id, covered) WHERE listed;
CREATE INDEX scored_maps_by_newest
    ON maps (id, difficulty_score, covered) WHERE listed AND difficulty_score IS NOT NULL;
CREATE INDEX rated_maps_by_newest
    ON maps (id, rating_average, difficulty_score, covered) WHERE listed AND rating_count > 0;

CREATE INDEX maps_by_key ON maps (share_key) WHERE share_key IS NOT NULL;
CREATE INDEX private_maps_by_author
    ON maps (author_id) WHERE share_key IS NOT NULL AND revised_by IS NULL;

-- Only listed maps are counted, but every map's job is.
DROP TRIGGER map_added;
DROP TRIGGER map_removed;

CREATE TRIGGER map_added AFTER INSERT ON maps BEGIN
    UPDATE counts
    SET maps = maps + new.listed, unverified = unverified + (new.status IN ('queued', 'running'));
    UPDATE users SET maps = maps + new.listed WHERE id = new.author_id;
END;

CREATE TRIGGER map_removed AFTER DELETE ON maps BEGIN
    UPDATE counts
    SET maps = maps - old.listed, unverified = unverified - (old.status IN ('queued', 'running'));
    UPDATE users SET maps = maps - old.listed WHERE id = old.author_id;
    UPDATE maps SET revised_by = old.revised_by WHERE id = old.revises;
    UPDATE maps SET revises = old.revises WHERE id = old.revised_by;
END;

CREATE TRIGGER map_recounted AFTER UPDATE OF listed, author_id ON maps BEGIN
    UPDATE counts SET maps = maps + new.listed - old.listed;
    UPDATE users SET maps = maps - old.listed WHERE id = old.author_id;
    UPDATE users SET maps = maps + new.listed WHERE id = new.author_id;
END;

-- A copy of whether the map is private, so that a collection is counted without reading its maps.
ALTER TABLE collection_maps ADD COLUMN private INTEGER NOT NULL DEFAULT FALSE;

CREATE INDEX private_members ON collection_maps (collection_id, map_id) WHERE private;

CREATE TRIGGER private_member_added AFTER INSERT ON collection_maps
WHEN (SELECT share_key FROM maps WHERE id = new.map_id) IS NOT NULL BEGIN
    UPDATE collection_maps SET private = TRUE
    WHERE collection_id = new.collection_id AND position = new.position;
END;

CREATE TRIGGER member_replaced AFTER UPDATE OF map_id ON collection_maps BEGIN
    UPDATE collection_maps SET private = (SELECT share_key IS NOT NULL FROM maps WHERE id = map_id)
    WHERE collection_id = new.collection_id AND position = new.position;
END;

CREATE TRIGGER map_visibility_changed AFTER UPDATE OF share_key ON maps
WHEN (old.share_key IS NULL) != (new.share_key IS NULL) BEGIN
    UPDATE collection_maps SET private = new.share_key IS NOT NULL WHERE map_id = new.id;
    -- Such a remark gives the map's id and designer.
    DELETE FROM collection_remarks WHERE kind = 'replaced' AND new.share_key IS NOT NULL AND
        (collection_id, number) IN (SELECT collection_id, number FROM collection_maps WHERE map_id = new.id);
    -- A public version does not name a private one. A write takes them out of the service's cache.
    UPDATE maps SET moves = moves WHERE id IN (new.revises, new.revised_by);
END;

-- The collection whose file brought a map, or an earlier version of it. The map follows that
-- collection's visibility, and the file of another collection does not revise it.
CREATE TABLE imported_maps (
    map_id        INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE,
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE
) STRICT;

INSERT INTO imported_maps
SELECT map_id, min(collection_id)
FROM collection_maps CROSS JOIN collections ON collections.id = collection_id
CROSS JOIN maps ON maps.id = map_id
WHERE number IS NOT NULL AND maps.author_id = collections.author_id
    -- An import stores its maps just before its collection.
    AND unixepoch(collections.created_at) - unixepoch(maps.created_at) BETWEEN 0 AND 60
GROUP BY map_id;

CREATE INDEX imported_maps_by_collection ON imported_maps (collection_id);

-- SHA-256 of the last import into it: the file and all that came with it.
ALTER TABLE collections ADD COLUMN import_hash BLOB;

CREATE INDEX collections_by_import ON collections (import_hash) WHERE import_hash IS NOT NULL;

-- The words that find a collection, by its id. Only the service can fold text, so when it starts it
-- adds those of the collections that have none.
CREATE VIRTUAL TABLE collection_search USING fts5 (
    words, tokenize = ascii, prefix = '2 3 4', detail = none, columnsize = 0
);

CREATE TRIGGER collection_removed AFTER DELETE ON collections BEGIN
    DELETE FROM collection_search WHERE rowid = old.id;
END;

-- What became of the requests that carried an Idempotency-Key.
CREATE TABLE receipts (
    -- SHA-256 of the caller and the key, and of the request.
    key_hash     BLOB NOT NULL PRIMARY KEY,
    request_hash BLOB NOT NULL,
    user_id      INTEGER REFERENCES users ON DELETE CASCADE,
    -- With the key, which is not stored, it gives a guest's edit token again.
    salt         TEXT NOT NULL,
    -- JSON: the id of the new map or collection, or the reply to an import.
    outcome      TEXT NOT NULL,
    created_at   INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE INDEX receipts_by_age ON receipts (created_at);
