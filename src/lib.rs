//! Joins the workspace's libraries into the four programs.
