//! Matching the names that people type.

/// Whether two names differ at most in letter case, spaces and underscores.
pub fn alike(first: &str, second: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !letter.is_whitespace() && *letter != '_').flat_map(char::to_lowercase)
    }
    letters(first).eq(letters(second))
}

/// The item with exactly this name or, failing that, the first with one alike. The error lists what there is.
pub fn find_named<T: Copy>(
    items: impl Iterator<Item = T> + Clone,
    name_of: impl Fn(&T) -> &str,
    what: &str,
    name: &str,
) -> Result<T, String> {
    const MOST_LISTED: usize = 40;
    let exact = items.clone().find(|item| name_of(item) == name);
    exact.or_else(|| items.clone().find(|item| alike(name_of(item), name))).ok_or_else(|| {
        let names: Vec<_> = items.take(MOST_LISTED).map(|item| name_of(&item).to_owned()).collect();
        match names.is_empty() {
            true => format!("there is no {what} \"{name}\", nor any other"),
            false => format!("there is no {what} \"{name}\"; choose from {}", names.join(", ")),
        }
    })
}

/// A file's name without its folder and its extension.
pub fn stem(path: &str) -> &str {
    std::path::Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or("")
}
