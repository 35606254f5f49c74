//! Packing plans: a backward search finds an order in which the goals can be filled, with any
//! boxes that must be parked on the way, and a forward search follows it.
//!
//! The words here describe that use. The same code also runs mirrored, for levels whose hard part
//! is the start: pushes plan an order to clear the start squares, and pulls follow it.

mod follower;
mod planner;
mod recipe;
mod stages;
mod terrain;
mod unpacking;

pub(crate) use follower::Follower;
pub(crate) use planner::Planner;
pub(crate) use recipe::Recipe;
pub(crate) use terrain::Terrain;
