//! The C header says what the Rust source does, and what plugins were built against stays as it was.

use std::fmt::Write;

use super::generator::{header, sdk_folder};
use super::promises::{HOW_TO_REGENERATE, assert_has_only_grown, is_regenerating, lacking, stored};

/// A struct or a union.
pub struct Record {
    pub name: String,
    /// Each on one line.
    declarations: Vec<String>,
}

impl Record {
    pub fn all_in(header: &str) -> Vec<Self> {
        let code = code_of(header);
        let rests = code.split("typedef struct ").flat_map(|rest| rest.split("typedef union "));
        let bodies = rests.filter_map(|rest| rest.split_once("\n}")?.0.split_once(" {\n"));
        let on_one_line = |field: &str| Vec::from_iter(field.split_whitespace()).join(" ");
        let record = |(name, body): (&str, &str)| Self {
            name: name.into(),
            declarations: body.split_terminator(';').map(on_one_line).collect(),
        };
        bodies.map(record).collect()
    }

    pub fn can_grow(&self) -> bool {
        self.declarations[0] == "size_t size"
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().map(|declaration| match declaration.split_once("(*") {
            Some((_, function)) => function.split(')').next().unwrap(),
            None => declaration.split('[').next().unwrap().rsplit([' ', '*']).next().unwrap(),
        })
    }
}

/// A header without its comments.
fn code_of(header: &str) -> String {
    Vec::from_iter(header.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

/// A line for each constant, type and field.
fn dump(header: &str) -> String {
    let is_fact = |line: &&str| line.starts_with("#define BW_") || line.starts_with("typedef") && line.ends_with(';');
    let mut dump: String = code_of(header).lines().filter(is_fact).map(|line| format!("{line}\n")).collect();
    for record in Record::all_in(header) {
        let Record { name, declarations } = &record;
        if !record.can_grow() {
            writeln!(dump, "{name} has {} fields", declarations.len()).unwrap();
        }
        for (position, field) in declarations.iter().enumerate() {
            writeln!(dump, "{name} {position}: {field}").unwrap();
        }
    }
    dump
}

#[test]
fn the_header_is_up_to_date() {
    let header = header();
    if is_regenerating() {
        std::fs::write(sdk_folder().join("c/beatwright.h"), &header).unwrap();
    }
    assert!(stored("c/beatwright.h") == header, "plugin-api/c/beatwright.h is out of date; {HOW_TO_REGENERATE}");
}

#[test]
fn the_abi_has_only_grown() {
    assert_has_only_grown("c.txt", &dump(&header()));
}

#[test]
fn all_of_the_first_header_is_promised() {
    assert_eq!(lacking(&dump(&stored("frozen/beatwright.h")), &stored("frozen/c.txt")), [""; 0]);
    assert!(stored("frozen/beatwright.h").contains("#define BW_ABI_VERSION 1\n"));
}

#[test]
fn the_dump_lets_a_table_grow_at_its_end_and_nothing_else() {
    let header = header();
    let promised = dump(&header);
    let breaks = |old: &str, new: &str| {
        assert!(header.contains(old), "the header has no {old}");
        !lacking(&promised, &dump(&header.replacen(old, new, 1))).is_empty()
    };
    assert!(!breaks("} BwHostTable;", "    int added;\n} BwHostTable;"));
    assert!(breaks("    void (*publish)", "    int added;\n    void (*publish)"));
    assert!(breaks("} BwDrawItem;", "    int added;\n} BwDrawItem;"));
    assert!(breaks("} BwContent;", "    int added;\n} BwContent;"));
    assert!(breaks("#define BW_PHASE_DRAW 2", "#define BW_PHASE_DRAW 7"));
}
