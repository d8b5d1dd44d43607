//! The player has only the picture to go by, so that has to change whenever something appears.

use beatwright_plugin::editor::Project;
use glam::Vec2;

use super::{Move, Moveset, Strip};
use crate::data::{Fault, Frames, Name, Place};

/// Each hitbox, projectile and throw of particles, with the frames on which something of it appears.
fn appearances(action: &Move) -> impl Iterator<Item = (&str, &Name, &Place, Frames)> {
    let first_of = |frames: Frames| Frames { last: Some(frames.first), ..frames };
    let hitboxes =
        action.hitbox.iter().map(move |each| ("hitbox", &each.name, &each.place, first_of(each.spawn.frames)));
    let projectiles = action.projectile.iter().map(|each| ("projectile", &each.name, &each.place, each.spawn.frames));
    let particles = action.particles.iter().map(|each| ("particles", &each.name, &each.place, each.spawn.frames));
    hitboxes.chain(projectiles).chain(particles)
}

fn repeats_the_frame_before(strip: &Strip, frame: u32, project: &Project<'_>) -> bool {
    let cells = [frame - 1, frame].map(|frame| strip.cell(frame));
    let look_the_same = |pixels: Vec2| {
        let [[one, end], [other, _]] = cells.map(|cell| strip.region(cell, || Some(pixels)).map(|at| at * pixels));
        one != other && project.looks_the_same(&strip.image, [one.into(), other.into()], (end - one).into())
    };
    cells[0] == cells[1] || project.image_size(&strip.image).map(Vec2::from).is_some_and(look_the_same)
}

impl Moveset {
    /// A warning for each thing that appears while the picture stays as it was.
    pub fn unsignalled(&self, project: &Project<'_>) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (action, strip) in self.moves.iter().filter_map(|action| Some((action, action.strip.as_ref()?))) {
            for (group, name, place, frames) in appearances(action) {
                let is_stale = |&frame: &u32| frames.contains(frame) && repeats_the_frame_before(strip, frame, project);
                faults.extend((2..=action.count).find(is_stale).map(|frame| {
                    let cause = format!("frame {frame} shows the same picture as frame {}", frame - 1);
                    let text = format!("{}: {group}.{name}: {cause}, so it appears with no sign", action.name);
                    Fault { place: place.clone(), is_error: false, text }
                }));
            }
        }
        faults
    }
}
