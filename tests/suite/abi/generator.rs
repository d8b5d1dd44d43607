//! Makes the C header from the ABI's Rust source.

use std::path::{Path, PathBuf};

use beatwright_plugin::abi::editor::EDITOR_EXTENSION;
use beatwright_plugin::abi::{BEATS_EXTENSION, ENTRY_PREFIX};
use beatwright_plugin::{ACCENT_CLICK, CLICK, SCENE_LOADED};
use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};

/// The structs that C knows by other names than Rust does.
pub const RENAMED: [(&str, &str); 18] = [
    ("RawValue", "Value"),
    ("RawInput", "Input"),
    ("RawMessage", "Message"),
    ("RawFrame", "Frame"),
    ("RawInstance", "Instance"),
    ("RawDrawList", "DrawList"),
    ("Slice<u8>", "Bytes"),
    ("Slice<c_void>", "Data"),
    ("Slice<Slice<u8>>", "Attachments"),
    ("Slice<RawValue>", "Values"),
    ("Slice<RawInput>", "Inputs"),
    ("Slice<RawMessage>", "Messages"),
    ("Slice<RawInstance>", "Instances"),
    ("Slice<DrawItem>", "DrawItems"),
    ("Slice<DrawExtra>", "DrawExtras"),
    ("Slice<Restyle>", "Restyles"),
    ("Slice<Extension>", "Extensions"),
    ("Slice<*const ComponentTable>", "ComponentTables"),
];

/// Everything else is reached from these.
const ROOTS: [&str; 3] = ["Entry", "BeatsTable", "EditorTable"];

/// A macro defines these two, and cbindgen does not expand macros.
const TIMELINES: &str = "
/// Time since the game started, less its pauses.
pub type GameTime = Micros;
/// A position in a song's file.
pub type SongTime = Micros;
";

/// cbindgen leaves out constants that are text.
const TEXTS: [(&str, &str, &str); 6] = [
    ("ENTRY_PREFIX", ENTRY_PREFIX, "How the name of the one function that a plugin exports begins. See BwEntry."),
    ("BEATS_EXTENSION", BEATS_EXTENSION, "The name by which a host's `extension` gives a BwBeatsTable."),
    ("EDITOR_EXTENSION", EDITOR_EXTENSION, "The name of the extension whose table is a BwEditorTable."),
    ("SCENE_LOADED", SCENE_LOADED, "The message that a scene gets in its first step after a change of scene."),
    ("CLICK", CLICK, "The path of the metronome's click, which every game has."),
    ("ACCENT_CLICK", ACCENT_CLICK, "The path of its click for the first beat of a bar."),
];

pub fn sdk_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugin-api")
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The text of each file in or under a folder that lays a type out for C.
fn sources_in(folder: &Path) -> String {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let source = |path: &PathBuf| match path.is_dir() {
        true => sources_in(path),
        false => Some(read(path)).filter(|text| text.contains("#[repr(")).unwrap_or_default(),
    };
    paths.iter().map(source).collect()
}

/// The rules at the top of the `abi` module, and the text constants.
fn preamble() -> (String, String) {
    let module = read(&sdk_folder().join("src/abi/mod.rs"));
    let rules: String =
        module.lines().filter_map(|line| line.strip_prefix("//!")).skip(1).map(|line| format!("//{line}\n")).collect();
    let title =
        "// The C ABI of Beatwright plugins. Its comments are the specification; docs/c-plugins.md is the guide.";
    let origin = "// Generated from plugin-api/src/abi. Do not edit it.";
    let texts = TEXTS.map(|(name, text, doc)| format!("\n// {doc}\n#define Bw{name} {text:?}\n"));
    (format!("{title}\n{rules}//\n{origin}"), texts.concat().trim_end().into())
}

pub fn header() -> String {
    let source = sources_in(&sdk_folder().join("src")) + &read(&sdk_folder().join("time/src/micros.rs")) + TIMELINES;
    // The files become one, without what belongs at the top of each.
    let is_item = |line: &&str| !(line.starts_with("//!") || line.starts_with("mod ") && line.ends_with(';'));
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    std::fs::write(&file, Vec::from_iter(source.lines().filter(is_item)).join("\n")).unwrap();
    let mut config = Config::default();
    (config.language, config.style, config.documentation_style) = (Language::C, Style::Both, DocumentationStyle::C99);
    (config.usize_is_size_t, config.no_includes, config.line_length, config.tab_width) = (true, true, 120, 4);
    config.sys_includes = ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into();
    (config.export.include, config.export.prefix) = (ROOTS.map(String::from).into(), Some("Bw".into()));
    let (rules, texts) = preamble();
    let builder = Builder::new().with_config(config).with_src(&file).with_include_guard("BEATWRIGHT_H");
    let mut header = Vec::new();
    builder.with_header(rules).with_after_include(texts).generate().unwrap().write(&mut header);
    polished(&String::from_utf8(header).unwrap())
}

/// With C's own habits for names, and without Rust's links and the constants that are whole structs.
fn polished(header: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in header.lines() {
        if line.starts_with("#define") && line.contains("){") {
            while lines.pop_if(|above| above.starts_with("//")).is_some() {}
        } else {
            lines.push(if line.ends_with('{') { line.into() } else { line.replace("struct Bw", "Bw") });
        }
    }
    let text = lines.join("\n") + "\n";
    let mut pieces = text.split("[`");
    let mut unlinked = pieces.next().unwrap_or_default().to_owned();
    for (link, rest) in pieces.filter_map(|piece| piece.split_once("`]")) {
        unlinked += &format!("`{}`{rest}", link.rsplit("::").next().unwrap_or(link));
    }
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = |piece: &str| {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        c_name(word) + &piece[word.len()..]
    };
    unlinked.split_inclusive(|letter| !is_in_word(letter)).map(word).collect()
}

fn c_name(word: &str) -> String {
    let letters = |name: &str| name.replace("const", "").replace(|letter: char| !letter.is_alphanumeric(), "");
    let name = word.strip_prefix("Bw").unwrap_or(word);
    match RENAMED.iter().find(|(rust, _)| letters(rust) == letters(name)) {
        Some((_, c)) => format!("Bw{c}"),
        None if word == "_0" => "rgba".into(),
        None if name == word || !name.contains('_') && name.contains(char::is_lowercase) => word.into(),
        None => {
            let mut constant = "BW_".to_owned();
            for (before, letter) in "_".chars().chain(name.chars()).zip(name.chars()) {
                constant.extend((before.is_lowercase() && letter.is_uppercase()).then_some('_'));
                constant.push(letter.to_ascii_uppercase());
            }
            constant
        }
    }
}
