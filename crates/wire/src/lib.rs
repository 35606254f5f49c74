//! The JSON types of the map service, which the service writes and its clients read. They are apart
//! from the engine's, so that a change there cannot change the API.
//!
//! A client ignores the fields of a newer service, and takes a default for those that an older one
//! lacks. The doc comments are also the descriptions in the OpenAPI document.

// A field whose name says it all has no description in the OpenAPI document.
#![allow(missing_docs)]

mod accounts;
mod bests;
mod collections;
mod credit;
mod difficulty;
mod lists;
mod maps;
mod problem;
mod ratings;
mod records;
mod saved_games;
mod service;
mod uploads;
mod verification;
mod visibility;

pub use accounts::{
    AccountDeletion, Block, Credentials, ListedUser, LoggedIn, PasswordChange, Profile, PublicMaps,
    Registration, Relation, Rights,
};
pub use bests::{Best, BestSolutions};
pub use collections::{
    Collection, CollectionFields, CreatedCollection, Import, Imported, Remark, Skipped,
};
pub use credit::credit;
pub use difficulty::{Difficulty, PlayEvent, PlayReport, Plays};
pub use lists::{Page, Sort, Tag};
pub use maps::{Cell, Deletion, Map, Unplayable};
pub use problem::{Finding, Problem};
pub use ratings::{NewVote, Rating, Vote, Voted};
pub use records::{
    By, DuelStanding, Length, NewRecord, NewSolution, Placing, Ranks, Record, Solution, SolvedIds,
    SolvedMap, Submitted, Total,
};
pub use saved_games::{Fate, GameReport, GameReports};
pub use service::{Health, Service};
pub use uploads::{Claim, MapChanges, NewMap, Uploaded, Validation};
pub use verification::{Hint, HintRequest, Prover, Status, Verification};
pub use visibility::Visibility;
