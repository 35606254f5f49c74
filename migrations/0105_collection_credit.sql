ALTER TABLE collections ADD COLUMN designer TEXT;

-- Imports have credited a file's author in the description's first line.
UPDATE collections SET designer = (
    SELECT designer FROM collection_maps CROSS JOIN map_texts USING (map_id)
    WHERE collection_id = collections.id AND (
        starter OR instr(collections.description || char(10), 'By ' || designer || char(10)) = 1
    )
    LIMIT 1
);

-- The level's number in the imported file. Null where maps are simply counted from 1.
ALTER TABLE collection_maps ADD COLUMN number INTEGER;

-- The levels of an imported file that its collection does not hold as the file had them.
CREATE TABLE collection_remarks (
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    -- 'replaced': a map that was stored before holds its place, with another board or designer.
    kind          TEXT NOT NULL CHECK (kind IN ('missing', 'replaced')),
    title         TEXT NOT NULL,
    reason        TEXT NOT NULL,
    PRIMARY KEY (collection_id, number)
) STRICT, WITHOUT ROWID;

-- The title is not kept, since it may be why a moderator deletes the map.
CREATE TRIGGER numbered_map_removed BEFORE DELETE ON maps BEGIN
    REPLACE INTO collection_remarks
    SELECT collection_id, number, 'missing', 'Level ' || number, 'its map was deleted'
    FROM collection_maps WHERE map_id = old.id AND number IS NOT NULL;
END;
