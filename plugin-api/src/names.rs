//! How tables and charts are named, and when two names are one.

/// Whether two names differ only in letter case and in the space around them.
pub fn same_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.trim().chars().flat_map(char::to_lowercase));
    one.eq(other)
}

/// A table's name, from its name or its path: `Groove` from `Tables/Groove.table`.
pub fn table_name(table: &str) -> &str {
    let file = table.rsplit_once('/').map_or(table, |(_, file)| file);
    file.strip_suffix(".table").unwrap_or(file)
}

/// The name of a song's chart: its title, and then the genre's suffix if it has one, as in `Groove Taiko`.
pub fn chart_name(title: &str, suffix: &str) -> String {
    match suffix.trim() {
        suffix if suffix.is_empty() || title.is_empty() => title.into(),
        suffix => format!("{title} {suffix}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_the_dots_in_its_own_name() {
        assert_eq!(["Tables/Mr. Blue.table", "Mr. Blue"].map(table_name), ["Mr. Blue"; 2]);
        assert!(same_name(" Über", "über ") && !same_name("A B", "AB"));
    }
}
