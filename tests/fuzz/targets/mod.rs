//! What must hold for any input to each of our readers. The fuzzer and the suite both run these.

mod bench;
mod charts;
mod documents;
mod games;
mod mutation;
mod network;
mod sounds;
mod tables;
mod versions;

pub use bench::Bench;
pub use mutation::mutated;

/// One reader.
pub struct Target {
    /// Also that of its folder of finds.
    pub name: &'static str,
    /// Panics if an input shows a fault.
    pub check: fn(&Bench, &[u8]),
    pub seeds: fn(&Bench) -> Vec<Vec<u8>>,
    /// The folders of the reader's code.
    pub sources: &'static [&'static str],
}

pub const TARGETS: [Target; 21] = [
    tables::TABLE,
    tables::FORMULA,
    tables::MERGE,
    tables::IMPORT,
    documents::SCENE,
    documents::SETTINGS,
    sounds::TUNE,
    sounds::RECORDING,
    charts::OSU,
    charts::STEPMANIA,
    charts::CLONE_HERO,
    charts::QUAVER,
    charts::BMS,
    charts::MIDI,
    games::REPLAY,
    games::PLAYED_SCENE,
    games::PLAYED_TABLE,
    games::ASSET,
    games::SCRIPT,
    network::HOST,
    network::GUEST,
];
