//! Clusterings in which a concept describes each cluster, and the Dunn index that rates them.

mod cuts;
mod dunn;
mod nearest;
mod points;
mod tree;
mod width;

pub use cuts::by_cuts;
pub use dunn::{Distances, distances};
pub use nearest::nearest_boxes;
pub use points::Points;
pub use width::{Boxes, Column, Effort, by_width};
