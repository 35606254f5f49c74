//! Whose job runs next.
//!
//! Uploaders share a lane's time, not its starts: a free place goes to the one who holds the fewest
//! places there, and then to the one who has lately used it least. A round cannot be paused, so each
//! lane has an extra place, where a newcomer need not wait for the end of someone else's.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Lane;
use crate::store::{Job, Round};

/// Time that an uploader has used counts half after this long.
const HALF_LIFE: Duration = Duration::from_secs(60);

/// An uploader who has been idle for this long is a newcomer again.
const FORGOTTEN: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// A lane has one for each worker.
    Common,
    /// For the verdicts of an uploader who holds no other place in the lane.
    Extra,
}

struct Holder {
    key: (String, Lane),
    place: Place,
    since: Instant,
}

/// One uploader's use of one lane.
struct Account {
    seconds: f64,
    as_of: Instant,
    turns: u64,
}

impl Account {
    fn seconds_at(&self, now: Instant) -> f64 {
        self.seconds * 0.5_f64.powf((now - self.as_of).div_duration_f64(HALF_LIFE))
    }
}

pub(super) struct Turns {
    workers: usize,
    /// By the id of the job.
    holders: HashMap<i64, Holder>,
    accounts: HashMap<(String, Lane), Account>,
    last_sweep: Instant,
}

fn key(job: &Job) -> (String, Lane) {
    (job.uploader.clone(), Lane::of(job.round))
}

impl Turns {
    pub(super) fn new(workers: usize) -> Self {
        Self {
            workers,
            holders: HashMap::new(),
            accounts: HashMap::new(),
            last_sweep: Instant::now(),
        }
    }

    pub(super) fn free_place(&self, lane: Lane) -> Option<Place> {
        let taken = |place| {
            let holders = self.holders.values();
            let there = holders.filter(|holder| (holder.key.1, holder.place) == (lane, place));
            there.count()
        };
        let places = [(Place::Common, self.workers), (Place::Extra, 1)].into_iter();
        let mut free = places.filter(|&(place, count)| taken(place) < count);
        free.next().map(|(place, _)| place)
    }

    /// Those of a lane's waiting jobs that may have this place, the most entitled first.
    pub(super) fn order(&self, jobs: Vec<Job>, place: Place, now: Instant) -> Vec<Job> {
        let standing = |job: Job| {
            let key = key(&job);
            let held = self.holders.values().filter(|it| it.key == key).count();
            let used = self.accounts.get(&key).map_or(0.0, |it| it.seconds_at(now));
            let may = place == Place::Common || held == 0 && job.round != Round::Polish;
            may.then_some(((held, Duration::from_secs_f64(used), job.id), job))
        };
        let mut jobs: Vec<_> = jobs.into_iter().filter_map(standing).collect();
        jobs.sort_by_key(|&(standing, _)| standing);
        jobs.into_iter().map(|(_, job)| job).collect()
    }

    /// An uploader's turns alternate between the map with the fewest boxes and the newest.
    pub(super) fn takes_newest(&self, job: &Job) -> bool {
        let account = self.accounts.get(&key(job));
        account.is_some_and(|account| account.turns % 2 == 1)
    }

    pub(super) fn start(&mut self, job: &Job, place: Place, now: Instant) {
        self.charge(key(job), Duration::ZERO, now).turns += 1;
        let (key, since) = (key(job), now);
        self.holders.insert(job.id, Holder { key, place, since });
    }

    pub(super) fn end(&mut self, job_id: i64, now: Instant) {
        if let Some(holder) = self.holders.remove(&job_id) {
            self.charge(holder.key, now - holder.since, now);
        }
        if now - self.last_sweep > FORGOTTEN {
            self.accounts.retain(|_, it| now - it.as_of < FORGOTTEN);
            self.last_sweep = now;
        }
    }

    fn charge(&mut self, key: (String, Lane), time: Duration, now: Instant) -> &mut Account {
        let account = self.accounts.entry(key).or_insert(Account {
            seconds: 0.0,
            as_of: now,
            turns: 0,
        });
        account.seconds = account.seconds_at(now) + time.as_secs_f64();
        account.as_of = now;
        account
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(id: i64, uploader: &str, round: Round) -> Job {
        Job {
            id,
            map_id: id,
            round,
            uploader: uploader.to_owned(),
            crashes: 0,
        }
    }

    #[test]
    fn uploaders_get_equal_time_and_an_old_import_is_not_starved_by_a_new_one() {
        let (mut turns, mut now) = (Turns::new(1), Instant::now());
        let (old, new) = (job(1, "old", Round::Short), job(2, "new", Round::Glance));
        let mut seconds_of_old = |waiting: &[&Job], seconds: u64| {
            let (end, mut used) = (now + Duration::from_secs(seconds), 0.0);
            while now < end {
                let waiting = waiting.iter().copied().cloned().collect();
                let next = turns.order(waiting, Place::Common, now).remove(0);
                let took = if next.id == old.id { 0.5 } else { 0.05 };
                turns.start(&next, Place::Common, now);
                now += Duration::from_secs_f64(took);
                turns.end(next.id, now);
                used += if next.id == old.id { took } else { 0.0 };
            }
            used
        };
        seconds_of_old(&[&old], 3600);
        assert_eq!(seconds_of_old(&[&old, &new], 55), 0.0);
        seconds_of_old(&[&old, &new], 10);
        let later = seconds_of_old(&[&old, &new], 100);
        assert!((49.0..=51.0).contains(&later), "{later}");
    }

    #[test]
    fn the_extra_place_is_for_the_verdict_of_someone_else() {
        let (mut turns, now) = (Turns::new(1), Instant::now());
        turns.start(&job(1, "importer", Round::Long), Place::Common, now);
        assert_eq!(turns.free_place(Lane::Quick), Some(Place::Common));
        assert_eq!(turns.free_place(Lane::Slow), Some(Place::Extra));
        let waiting = vec![
            job(2, "importer", Round::Long),
            job(3, "player", Round::Polish),
            job(4, "guest", Round::Long),
        ];
        let order = turns.order(waiting, Place::Extra, now);
        assert_eq!(order.iter().map(|job| job.id).collect::<Vec<_>>(), [4]);
        turns.start(&order[0], Place::Extra, now);
        assert_eq!(turns.free_place(Lane::Slow), None);
        turns.end(1, now);
        assert_eq!(turns.free_place(Lane::Slow), Some(Place::Common));
    }
}
