//! A file together with those that it uses: everything that one kind of actor can do.

mod checks;
mod loading;
mod signs;
mod strip;
mod timing;

use std::rc::Rc;

use foldhash::HashMap;

pub use checks::Mention;
pub use loading::{Loaded, check_file, from_project, load, reading_of_text};
pub use strip::Strip;
pub use timing::{Elapsed, Move};

use crate::data::{Cause, Fault, Name, Named, Place, Reading, Sheet, Sprite, Trigger};

/// Gives what a file says, by its path.
type Opener<'a> = dyn FnMut(&str) -> Option<Rc<Reading>> + 'a;

/// A file and those that it uses, each after all that it uses itself.
#[derive(Default)]
struct Sources {
    files: Vec<(Name, Rc<Reading>)>,
    begun: Vec<Name>,
    faults: Vec<Fault>,
}

impl Sources {
    fn of(path: &str, open: &mut Opener<'_>) -> Option<Self> {
        let mut sources = Self::default();
        sources.add(&path.into(), open)?;
        Some(sources)
    }

    /// Files may use each other: one that has been begun is not opened again.
    fn add(&mut self, path: &Name, open: &mut Opener<'_>) -> Option<()> {
        if !self.begun.contains(path) {
            let reading = open(path)?;
            self.begun.push(path.clone());
            for used in &reading.file.uses {
                if self.add(used, open).is_none() {
                    let place = Place { file: path.clone(), line: reading.line_of("uses") };
                    self.faults.push(Fault { place, is_error: true, text: format!("{used} is not in the project") });
                }
            }
            self.files.push((path.clone(), reading));
        }
        Some(())
    }
}

pub struct Moveset {
    pub sheet: Named<Sheet>,
    pub sprites: Vec<Named<Sprite>>,
    /// The file's own come first.
    pub moves: Vec<Move>,
    /// The position of the move that is fallen back on.
    pub rest: usize,
    /// The positions of each move and of each of its starts, in the order in which they are tried.
    starts: Vec<(usize, usize)>,
    positions: HashMap<Name, usize>,
    strips: HashMap<Name, Rc<Strip>>,
    /// What is wrong between the records. What is wrong within one is in its file's [`Reading`].
    pub faults: Vec<Fault>,
    /// The sounds, images, shaders and input actions that it names.
    pub mentions: Vec<Mention>,
}

/// Of those that have one name, the first.
fn distinct<'a, T: Clone + 'a>(all: impl Iterator<Item = &'a Named<T>>) -> Vec<Named<T>> {
    let mut seen = foldhash::HashSet::default();
    all.filter(|each| seen.insert(each.name.clone())).cloned().collect()
}

impl Moveset {
    fn of(sources: &Sources) -> Self {
        let files = || sources.files.iter().rev().map(|(_, reading)| &reading.file);
        let sheet = files().map(|file| &file.sheet).find(|sheet| sheet.place.line > 0).cloned().unwrap_or_default();
        let sprites = distinct(files().flat_map(|file| &file.sprites));
        let strips: HashMap<_, _> =
            sprites.iter().map(|sprite| (sprite.name.clone(), Rc::new(Strip::of(sprite, &sheet)))).collect();
        let actions = distinct(files().flat_map(|file| &file.actions));
        let moves = Vec::from_iter(actions.into_iter().map(|action| Move::new(action, &strips)));
        let positions = moves.iter().enumerate().map(|(position, each)| (each.name.clone(), position)).collect();
        let all_starts = moves.iter().enumerate().flat_map(|(at, each)| (0..each.start.len()).map(move |n| (at, n)));
        let mut starts = Vec::from_iter(all_starts);
        // A press on the beat is a press too, so it has to be asked first.
        starts.sort_by_key(|&(at, start)| (-moves[at].priority, moves[at].start[start].on != Cause::BeatPress));
        let (faults, mentions) = (sources.faults.clone(), Vec::new());
        let mut set = Self { sheet, sprites, moves, rest: 0, starts, positions, strips, faults, mentions };
        if let Some((path, reading)) = sources.files.iter().rfind(|(_, reading)| !reading.file.rest.is_empty()) {
            set.rest = set.position(&reading.file.rest).unwrap_or(0);
            let place = Place { file: path.clone(), line: reading.line_of("rest") };
            let unknown = set.unknown_action(&reading.file.rest);
            set.faults.extend(unknown.map(|cause| Fault { place, is_error: true, text: format!("rest: {cause}") }));
        }
        set.check();
        set
    }

    pub fn position(&self, action: &str) -> Option<usize> {
        self.positions.get(action).copied()
    }

    pub fn named(&self, action: &str) -> Option<&Move> {
        self.position(action).map(|position| &self.moves[position])
    }

    pub fn strip(&self, sprite: &str) -> Option<&Strip> {
        self.strips.get(sprite).map(|strip| &**strip)
    }

    /// Each start with the position of its move, from the highest priority down.
    pub fn starts(&self) -> impl Iterator<Item = (usize, &Trigger)> {
        self.starts.iter().map(|&(position, start)| (position, &self.moves[position].start[start].record))
    }
}
