-- Earlier versions that were public until a later one was made private. They become public with it.
CREATE TABLE withdrawn_versions (
    map_id INTEGER PRIMARY KEY REFERENCES maps ON DELETE CASCADE
) STRICT;

CREATE INDEX public_collections ON collections (id) WHERE share_key IS NULL;

-- Release 0.1.0 did not number an import's levels, so only the time tells its maps.
INSERT OR IGNORE INTO imported_maps
SELECT map_id, min(collection_id)
FROM collection_maps CROSS JOIN collections ON collections.id = collection_id
CROSS JOIN maps ON maps.id = map_id
WHERE maps.author_id = collections.author_id
    AND unixepoch(collections.created_at) - unixepoch(maps.created_at) BETWEEN 0 AND 60
GROUP BY map_id;
