//! Feature-space search (FESS) over macro moves.
//!
//! Positions are filed in cells by a few features, and the cells take turns, so that progress on
//! any one feature gets effort. These searches find solutions; they never prove anything.

mod agenda;
mod aim;
mod expander;
mod explored;
mod guide;
mod rank;
mod scatter;
mod search;
mod visited;

pub(crate) use agenda::{Agenda, Policy};
pub(crate) use aim::{Aim, Aiming};
pub(crate) use expander::Expander;
pub(crate) use explored::{Explored, Scrutiny};
pub(crate) use guide::{Advice, Child, Guide, Shape};
pub(crate) use rank::{Field, Rank};
pub(crate) use scatter::{Scatter, Scattering};
pub(crate) use search::Search;
pub(crate) use visited::Visited;
