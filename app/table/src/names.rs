//! Names as people type them: in any letter case, with stray spaces, and sometimes misspelt.

/// A misspelling in every row of a large table must not cost a pass over every row's name each time.
const MAX_CANDIDATES: usize = 100;
const MAX_MISSPELT_LETTERS: usize = 64;

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase)
}

/// The form that all ways of typing a name share.
pub(crate) fn folded(name: &str) -> String {
    letters(name).collect()
}

/// Whether two names differ at most in letter case and in the spaces around them.
pub(crate) fn alike(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// Which of `names` is `wanted` exactly or, failing that, is alike.
pub(crate) fn position<'a>(mut names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| names.position(|name| alike(name, wanted)))
}

/// The end of a message about a name that was not found: the name that was probably meant, or nothing.
pub(crate) fn suggestion<'a>(names: impl Iterator<Item = &'a str>, wanted: &str) -> String {
    let wanted = folded(wanted);
    let allowed = match wanted.chars().count() {
        0..=1 => 0,
        2..=5 => 1,
        6..=MAX_MISSPELT_LETTERS => 2,
        _ => return String::new(),
    };
    let distances = names.take(MAX_CANDIDATES).map(|name| (strsim::osa_distance(&folded(name), &wanted), name));
    let nearest = distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance);
    nearest.map(|(_, name)| format!("; did you mean \"{name}\"?")).unwrap_or_default()
}
