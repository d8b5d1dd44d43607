//! Three versions of a file in one input, so that they stay alike however it is mutated.

/// What a line begins with if only some of the ancestor, ours and theirs have it.
pub const MARKS: [(char, [bool; 3]); 5] = [
    ('<', [false, true, false]),
    ('>', [false, false, true]),
    ('~', [true, false, false]),
    ('(', [true, true, false]),
    (')', [true, false, true]),
];

/// The ancestor, ours and theirs.
pub fn versions(text: &str) -> [String; 3] {
    [0, 1, 2].map(|version| {
        let own = |line| match MARKS.iter().find(|(mark, _)| str::starts_with(line, *mark)) {
            Some((_, has_it)) => has_it[version].then(|| &line[1..]),
            None => Some(line),
        };
        text.split_inclusive('\n').filter_map(own).collect()
    })
}
