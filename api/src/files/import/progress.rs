//! Storing the levels of a file a batch at a time, and noting what became of each.

use std::collections::{HashMap, HashSet};

use sokoban_wire::{Import, Remark, Skipped};

use super::duplicates::{self, Duplicate, is_drawn_alike};
use super::levels::{Batch, Candidate};
use super::update;
use crate::app::App;
use crate::files::allowance::Allowance;
use crate::problem::Problem;
use crate::store::{Held, Inserted, NewCollection, Owner, Revised, User};

/// An import that is under way.
#[derive(Default)]
pub(super) struct Progress {
    /// In an update, the map that each level stands for, by the level's number.
    pub(super) pairs: HashMap<usize, Held>,
    /// The map of each puzzle that has one already, by the puzzle's hash. The store would not take a
    /// private or revised map for a duplicate.
    pub(super) known: HashMap<String, i64>,
    /// For each map of the collection, the number of the first level that it stands for.
    numbers: HashMap<u64, usize>,
    import: Import,
    missing: Vec<Remark>,
    replaced: Vec<Remark>,
}

/// What became of a level that is no duplicate.
enum Fate {
    New { revises: Option<u64> },
    Unchanged,
}

impl Progress {
    pub(super) async fn store(
        &mut self,
        app: &App,
        user: &User,
        batch: Batch,
        allowance: &mut Allowance,
    ) -> Result<(), Problem> {
        for skipped in batch.skipped {
            self.missing.push(remark(&skipped, &skipped.reason));
            self.import.skipped.push(skipped);
        }
        let (mut levels, mut seen, mut fates) = (Vec::new(), HashSet::new(), HashMap::new());
        let (mut new, mut revisions, mut changes) = (Vec::new(), Vec::new(), Vec::new());
        for mut level in batch.candidates {
            let (number, hash) = (level.report.level, level.map.puzzle.hash.clone());
            let is_first = !self.known.contains_key(&hash) && seen.insert(hash.clone());
            let mut old = None;
            if let Some(held) = self.pairs.remove(&number) {
                old = app.store.map(held.id).await?.map(|map| (held, map));
            }
            if let Some((_, map)) = old.as_ref().filter(|(held, _)| held.editable) {
                update::inherit(&mut level, map);
            }
            let Candidate {
                map,
                report,
                original,
                ..
            } = level;
            match old {
                _ if !is_first => {}
                None => new.push(((number, hash.clone()), map)),
                Some((held, old))
                    if held.hash != hash
                        || held.editable && !is_drawn_alike(&original.level, &old) =>
                {
                    revisions.push(((number, hash.clone(), old.id), (held.id, map)));
                }
                Some((held, old)) => {
                    let change = update::changed_texts(map, &old).filter(|_| held.editable);
                    changes.extend(change.map(|change| (held.id, change)));
                    self.known.insert(hash.clone(), held.id);
                    fates.insert(number, Fate::Unchanged);
                }
            }
            levels.push((hash, report, original));
        }

        let owner = Owner::User(user.id);
        if !changes.is_empty() {
            app.store.change_texts(changes).await?;
        }
        let mut stored = Vec::new();
        if !revisions.is_empty() {
            let (names, maps): (Vec<_>, _) = revisions.into_iter().unzip();
            let outcomes = app.store.revise_maps(maps, owner, user.uploader()).await?;
            for ((number, hash, old_id), outcome) in names.into_iter().zip(outcomes) {
                let Revised::Stored(inserted) = outcome else {
                    return Err(Problem::precondition_failed(&format!(
                        "map {old_id} was revised or deleted meanwhile: send the file again"
                    )));
                };
                stored.push(((number, hash), inserted, Some(old_id)));
            }
        }
        if !new.is_empty() {
            let (names, maps): (Vec<_>, _) = new.into_iter().unzip();
            let outcomes = app.store.insert_maps(maps, owner, user.uploader()).await?;
            let outcomes = names.into_iter().zip(outcomes);
            stored.extend(outcomes.map(|(name, inserted)| (name, inserted, None)));
        }
        for ((number, hash), inserted, revises) in stored {
            let id = match inserted {
                Inserted::New(map) => {
                    fates.insert(number, Fate::New { revises });
                    map.id as i64
                }
                Inserted::Duplicate { existing_id } => existing_id,
            };
            self.known.insert(hash, id);
        }

        let mut duplicates = Vec::new();
        for (hash, mut report, original) in levels {
            let id = self.known[&hash];
            report.id = id as u64;
            self.numbers.entry(report.id).or_insert(report.level);
            match fates.get(&report.level) {
                Some(&Fate::New { revises }) => {
                    report.revises = revises;
                    self.import.imported.push(report);
                    continue;
                }
                Some(Fate::Unchanged) => self.import.unchanged.push(report.clone()),
                None => {}
            }
            // An unchanged level too, since it may bring a better solution.
            duplicates.push(Duplicate::new(report, original, id));
        }
        duplicates::compare(app, user, allowance, &mut duplicates).await?;
        for duplicate in duplicates {
            self.add_remark(&duplicate);
            if !fates.contains_key(&duplicate.skipped.level) {
                self.import.skipped.push(duplicate.skipped);
            }
        }
        Ok(())
    }

    fn add_remark(&mut self, duplicate: &Duplicate) {
        let (map_id, skipped) = (duplicate.map_id as u64, &duplicate.skipped);
        let first = self.numbers[&map_id];
        if first != skipped.level {
            let reason = format!("it is the same puzzle as level {first}");
            self.missing.push(remark(skipped, &reason));
        } else if let Some(difference) = &duplicate.difference {
            let reason = format!("its puzzle was already stored as map {map_id}, {difference}");
            self.replaced.push(remark(skipped, &reason));
        }
    }

    /// Gives `collection` its maps and remarks.
    pub(super) fn finish(mut self, collection: &mut NewCollection) -> Import {
        let members = self.numbers.into_iter();
        collection.members = members.map(|(id, number)| (id, Some(number))).collect();
        collection.members.sort_by_key(|&(_, number)| number);
        collection.missing = self.missing;
        collection.replaced = self.replaced;
        self.import.skipped.sort_by_key(|skipped| skipped.level);
        self.import
    }
}

fn remark(level: &Skipped, reason: &str) -> Remark {
    Remark {
        level: level.level,
        title: level.title.clone().unwrap_or_default(),
        reason: reason.to_owned(),
    }
}
