UPDATE records SET private = TRUE WHERE map_id IN (SELECT id FROM maps WHERE share_key IS NOT NULL);

CREATE TRIGGER records_follow_visibility AFTER UPDATE OF share_key ON maps
WHEN (old.share_key IS NULL) != (new.share_key IS NULL) BEGIN
    UPDATE records SET private = new.share_key IS NOT NULL WHERE map_id = new.id;
END;
