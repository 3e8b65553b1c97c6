//! The known mistakes, each as one or more sets of faulty rules that can be played out.

mod model;
mod searches;
mod slides;
mod wording;

pub(super) use model::Model;
pub(super) use searches::reach_without;
