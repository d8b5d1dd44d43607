//! The C header says what the Rust source does, and what plugins were built against stays as it was.

use std::fmt::Write;

use super::generator::{RENAMED, header, sdk_folder};

const HOW_TO_REGENERATE: &str = "run: BEATWRIGHT_REGENERATE=1 ./dev test abi::header";

fn stored(name: &str) -> String {
    std::fs::read_to_string(sdk_folder().join("c").join(name)).unwrap_or_default().replace("\r\n", "\n")
}

#[track_caller]
fn assert_is_stored(name: &str, text: &str) {
    if std::env::var_os("BEATWRIGHT_REGENERATE").is_some() {
        std::fs::write(sdk_folder().join("c").join(name), text).unwrap();
    }
    assert!(stored(name) == text, "plugin-api/c/{name} is out of date; {HOW_TO_REGENERATE}");
}

/// A header without its comments.
fn code_of(header: &str) -> String {
    Vec::from_iter(header.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

/// Each struct's name, with the declarations of its fields.
fn structs(code: &str) -> Vec<(&str, Vec<String>)> {
    let bodies = code.split("typedef struct ").filter_map(|rest| rest.split_once("\n}")?.0.split_once(" {\n"));
    let on_one_line = |field: &str| Vec::from_iter(field.split_whitespace()).join(" ");
    bodies.map(|(name, body)| (name, body.split_terminator(';').map(on_one_line).collect())).collect()
}

fn name_of(declaration: &str) -> &str {
    match declaration.split_once("(*") {
        Some((_, function)) => function.split(')').next().unwrap(),
        None => declaration.split('[').next().unwrap().rsplit([' ', '*']).next().unwrap(),
    }
}

/// A line for each thing that a built plugin relies on. A struct that does not start with its size can never grow.
fn dump(header: &str) -> String {
    let code = code_of(header);
    let is_fact = |line: &&str| line.starts_with("#define BW_") || line.starts_with("typedef") && line.ends_with(';');
    let mut dump: String = code.lines().filter(is_fact).map(|line| format!("{line}\n")).collect();
    for (name, fields) in structs(&code) {
        if fields[0] != "size_t size" {
            writeln!(dump, "{name} has {} fields", fields.len()).unwrap();
        }
        fields.iter().enumerate().for_each(|(position, field)| writeln!(dump, "{name} {position}: {field}").unwrap());
    }
    dump
}

fn broken_promises<'a>(promised: &'a str, dump: &str) -> Vec<&'a str> {
    promised.lines().filter(|promise| dump.lines().all(|line| line != *promise)).collect()
}

#[test]
fn the_header_is_up_to_date() {
    assert_is_stored("beatwright.h", &header());
}

#[test]
fn the_abi_has_only_grown() {
    let (promised, dump) = (stored("abi.txt"), dump(&header()));
    let broken = broken_promises(&promised, &dump).join("\n");
    assert!(
        broken.is_empty(),
        "plugins that are built already rely on these, which have changed or moved:\n{broken}\n\
         Add at the end of a table instead. If that cannot do, raise ABI_VERSION and delete plugin-api/c/abi.txt."
    );
    assert_is_stored("abi.txt", &dump);
}

#[test]
fn the_dump_lets_a_table_grow_at_its_end_and_nothing_else() {
    let header = header();
    let promised = dump(&header);
    let breaks = |old: &str, new: &str| {
        assert!(header.contains(old), "the header has no {old}");
        !broken_promises(&promised, &dump(&header.replacen(old, new, 1))).is_empty()
    };
    assert!(!breaks("} BwHostTable;", "    int added;\n} BwHostTable;"));
    assert!(breaks("    void (*publish)", "    int added;\n    void (*publish)"));
    assert!(breaks("} BwDrawItem;", "    int added;\n} BwDrawItem;"));
    assert!(breaks("#define BW_PHASE_DRAW 2", "#define BW_PHASE_DRAW 7"));
}

/// A C program prints its sizes and offsets as Rust's assertions, which the Rust compiler then checks against the SDK.
#[test]
#[cfg(unix)]
fn c_and_rust_lay_out_every_struct_alike() {
    use beatwright_tests::outside::succeed;
    let code = code_of(&stored("beatwright.h"));
    let mut program = "#include <stdio.h>\n#include \"beatwright.h\"\nint main(void) {\n".to_owned();
    let mut agree = |rust: String, c: String| {
        writeln!(program, "printf(\"const _: () = assert!({rust} == %zu);\\n\", {c});").unwrap();
    };
    for (name, fields) in structs(&code) {
        let rust = RENAMED.iter().find(|(_, c)| *c == &name[2..]).map_or(&name[2..], |(rust, _)| rust);
        agree(format!("size_of::<{rust}>()"), format!("sizeof({name})"));
        agree(format!("align_of::<{rust}>()"), format!("_Alignof({name})"));
        for field in fields.iter().map(|field| name_of(field)) {
            let in_rust = if field == "rgba" { "0" } else { field };
            agree(format!("offset_of!({rust}, {in_rust})"), format!("offsetof({name}, {field})"));
            agree(format!("size_of_field(|it: &{rust}| &it.{in_rust})"), format!("sizeof((({name} *)0)->{field})"));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("layouts.c"), program + "}\n").unwrap();
    succeed(super::claps::cc().arg(path("layouts.c")).arg("-o").arg(path("layouts")));
    let assertions = succeed(&mut std::process::Command::new(path("layouts")));
    assert!(
        assertions.contains("offset_of!(HostTable, publish)") && assertions.contains("offset_of!(DrawItem, in_world)")
    );
    let preamble = "use std::{ffi::c_void, mem::offset_of};\nuse beatwright_plugin::{abi::editor::*, abi::*, network::NetworkStatus, *};\n\
                    const fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize { size_of::<F>() }\n";
    std::fs::write(path("layouts.rs"), preamble.to_owned() + &assertions).unwrap();
    let mut rustc = beatwright_tests::fixtures::rustc_with_sdk();
    succeed(
        rustc.args(["--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(folder.path()).arg(path("layouts.rs")),
    );
}
