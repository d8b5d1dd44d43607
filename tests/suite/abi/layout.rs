//! Where every field of the ABI lies, as compilers lay it out.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use beatwright_tests::fixtures::rustc_with_sdk;
use beatwright_tests::outside::succeed;

use super::compilers::{cargo_with_other_rust, other_rust_target};
use super::generator::{RENAMED, header, sdk_folder};
use super::header::Record;
use super::promises::assert_has_only_grown;

/// Stands before the numbers in a compiler's output, so that nothing has to be run on the target.
const MARK: [u32; 2] = [0x7961_6c62, 0x2174_756f];
const WASM: &str = "wasm32-unknown-unknown";

/// A struct or a field, with what there is to measure of it: a word, and the expression in Rust and in C.
struct Subject {
    name: String,
    measures: Vec<(&'static str, String, String)>,
}

fn subjects() -> Vec<Subject> {
    let mut subjects = Vec::new();
    for record in Record::all_in(&header()) {
        let name = &record.name;
        let rust = RENAMED.iter().find(|(_, c)| *c == &name[2..]).map_or(&name[2..], |(rust, _)| rust);
        let size = (!record.can_grow()).then(|| ("size", format!("size_of::<{rust}>()"), format!("sizeof({name})")));
        let alignment = ("alignment", format!("align_of::<{rust}>()"), format!("_Alignof({name})"));
        subjects.push(Subject { name: name.clone(), measures: size.into_iter().chain([alignment]).collect() });
        for field in record.fields() {
            let own = if field == "rgba" { "0" } else { field };
            let size = format!("size_of_field(|it: &{rust}| &raw const it.{own})");
            let measures = vec![
                ("offset", format!("offset_of!({rust}, {own})"), format!("offsetof({name}, {field})")),
                ("size", size, format!("sizeof((({name} *)0)->{field})")),
            ];
            subjects.push(Subject { name: format!("{name}.{field}"), measures });
        }
    }
    subjects
}

/// Has a compiler make an object of some source, and describes each subject by the numbers in that.
fn compiled(compiler: &mut Command, file: &str, source: &str, subjects: &[Subject]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (path, object) = (folder.path().join(file), folder.path().join("layout.o"));
    std::fs::write(&path, source).unwrap();
    succeed(compiler.arg(path).arg("-o").arg(&object));
    let (bytes, mark) = (std::fs::read(object).unwrap(), MARK.map(u32::to_le_bytes).concat());
    let start = bytes.windows(mark.len()).position(|window| window == mark).expect("the object has the numbers");
    let mut numbers = bytes[start + mark.len()..].as_chunks().0.iter().map(|&number| u32::from_le_bytes(number));
    let describe = |subject: &Subject| {
        let measures = subject.measures.iter().map(|(word, ..)| format!("{word} {}", numbers.next().unwrap()));
        Vec::from_iter(measures).join(", ")
    };
    subjects.iter().map(describe).collect()
}

fn by_rust(mut rustc: Command, subjects: &[Subject]) -> Vec<String> {
    let measures = Vec::from_iter(subjects.iter().flat_map(|subject| &subject.measures));
    let mut source = format!(
        "use std::{{ffi::c_void, mem::offset_of}};\n\
         use beatwright_plugin::{{abi::editor::*, abi::*, network::NetworkStatus, *}};\n\
         const fn size_of_field<T, F>(_: fn(&T) -> *const F) -> usize {{ size_of::<F>() }}\n\
         pub static LAYOUT: [u32; {}] = [{}, {},\n",
        measures.len() + MARK.len(),
        MARK[0],
        MARK[1]
    );
    // Naming a union's member may need `unsafe`.
    measures.iter().for_each(|(_, rust, _)| writeln!(source, "unsafe {{ {rust} as u32 }},").unwrap());
    compiled(rustc.args(["--crate-type=lib", "--emit=obj", "-Awarnings"]), "layout.rs", &(source + "];"), subjects)
}

fn rustc_for_browsers() -> Command {
    let rust = std::env::var_os("BEATWRIGHT_WEB_RUST")
        .expect("BEATWRIGHT_WEB_RUST names the folder of a Rust for wasm32; ./dev test installs one and sets it");
    let rustc = Path::new(&rust).join("bin/rustc");
    succeed(cargo_with_other_rust(&rustc, "beatwright-plugin").args(["--target", WASM]));
    let (mut rustc, built) = (Command::new(rustc), other_rust_target().join(WASM).join("debug"));
    rustc.args(["--edition=2024", "--target", WASM, "--extern"]);
    rustc.arg(format!("beatwright_plugin={}", built.join("libbeatwright_plugin.rlib").display()));
    for folder in [built, other_rust_target().join("debug")] {
        rustc.arg("-L").arg(format!("dependency={}", folder.join("deps").display()));
    }
    rustc
}

#[test]
fn every_field_lies_where_it_did_on_64_bits_and_on_wasm32() {
    let subjects = subjects();
    let [wide, narrow] = [rustc_with_sdk(), rustc_for_browsers()].map(|rustc| by_rust(rustc, &subjects));
    let line = |(Subject { name, .. }, (wide, narrow)): (&Subject, (String, String))| match wide == narrow {
        true => format!("{name}: {wide}\n"),
        false => format!("{name}: {wide}; on wasm32 {narrow}\n"),
    };
    let dump: String = subjects.iter().zip(wide.into_iter().zip(narrow)).map(line).collect();
    assert!(dump.contains("BwHostTable.context: offset 8, size 8; on wasm32 offset 4, size 4\n"), "{dump}");
    assert_has_only_grown("layout.txt", &dump);
}

#[test]
#[cfg(unix)]
fn c_and_rust_lay_out_every_struct_alike() {
    let subjects = subjects();
    let mut source = format!("{}\nconst uint32_t LAYOUT[] = {{{}, {},\n", header(), MARK[0], MARK[1]);
    subjects.iter().flat_map(|subject| &subject.measures).for_each(|(.., c)| writeln!(source, "{c},").unwrap());
    let in_c = compiled(super::claps::cc(&sdk_folder().join("c")).arg("-c"), "layout.c", &(source + "};\n"), &subjects);
    for ((subject, in_c), in_rust) in subjects.iter().zip(in_c).zip(by_rust(rustc_with_sdk(), &subjects)) {
        assert_eq!(in_c, in_rust, "{} in C and in Rust", subject.name);
    }
}
