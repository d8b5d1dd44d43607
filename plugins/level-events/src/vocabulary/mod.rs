//! The words of a table of events, read as people type them.

mod ease;
mod ids;
mod kinds;

pub use ease::Ease;
pub use ids::{Id, Target};
pub use kinds::EventKind;

/// The column that says when an event starts.
pub const BEAT: &str = "Beat";
/// The column that says which objects it is for.
pub const TARGET: &str = "Target";
/// The column that names its [`EventKind`].
pub const EVENT: &str = "Event";
/// The column that says what it leads to.
pub const VALUE: &str = "Value";
/// The column that says how many beats it takes.
pub const LENGTH: &str = "Length";
/// The column that names its [`Ease`].
pub const EASE: &str = "Ease";
/// The column of a chart that gives its notes their IDs.
pub const ID: &str = "ID";

/// What two spellings of one name have in common: no letter case, spaces, underscores or hyphens.
pub fn folded(name: &str) -> String {
    let counts = |letter: &char| !letter.is_whitespace() && !matches!(letter, '_' | '-');
    name.chars().filter(counts).flat_map(char::to_lowercase).collect()
}

/// With a hyphen for each of the dashes and minus signs that word processors put in.
pub(crate) fn with_hyphens(text: &str) -> String {
    text.replace(|letter| matches!(letter, '\u{2010}'..='\u{2015}' | '\u{2212}'), "-")
}
