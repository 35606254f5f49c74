-- Only the counts are kept, so that nothing here is about a person.
ALTER TABLE maps ADD COLUMN plays_begun INTEGER NOT NULL DEFAULT 0;
ALTER TABLE maps ADD COLUMN plays_won INTEGER NOT NULL DEFAULT 0;

-- A score from an older formula has neither of these until its map is rated again.
ALTER TABLE map_texts ADD COLUMN difficulty_estimate INTEGER NOT NULL DEFAULT FALSE;
-- A JSON array of strings.
ALTER TABLE map_texts ADD COLUMN difficulty_reasons TEXT NOT NULL DEFAULT '[]';
