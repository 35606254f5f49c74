-- An index ends with the row's id, so this one has each uploader's jobs by age.
CREATE INDEX jobs_by_age ON jobs (running, round, uploader);
