//! Where in each of a show's tracks a reader has got to.

use std::sync::Arc;

use super::Show;
use super::lists::Cursor;

#[derive(Default)]
pub struct Cursors {
    /// Group after group.
    all: Vec<Cursor>,
    /// Where each group's start.
    firsts: Vec<usize>,
}

impl Cursors {
    /// Goes over to another show. Those of the lists that it shares with the one before stay as they are, since reading
    /// thousands of tracks afresh takes milliseconds.
    pub fn carry_over(&mut self, before: &Show, show: &Show) {
        let mut carried = Self { all: Vec::with_capacity(self.all.len()), firsts: Vec::new() };
        for (position, group) in show.groups.iter().enumerate() {
            carried.firsts.push(carried.all.len());
            match before.groups.get(position).filter(|earlier| Arc::ptr_eq(&earlier.tracks, &group.tracks)) {
                Some(_) => carried.all.extend_from_slice(&self.of_group(position)[..group.tracks.len()]),
                None => carried.all.resize(carried.all.len() + group.tracks.len(), Cursor::default()),
            }
        }
        *self = carried;
    }

    /// From that of a group's first track on.
    pub fn of_group(&self, group: usize) -> &[Cursor] {
        &self.all[self.firsts[group]..]
    }

    pub fn of_group_mut(&mut self, group: usize) -> &mut [Cursor] {
        &mut self.all[self.firsts[group]..]
    }
}
