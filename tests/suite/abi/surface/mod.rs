//! The SDK's public items, and the JSON that crosses the ABI, stay as they were.

mod json;
mod rust;
mod source;

use std::fmt::Write;

use beatwright_session::Session;

use super::generator::sdk_folder;
use super::promises::{assert_has_only_grown, lacking};
use source::Crate;

/// Each crate that plugins use, with its folder.
const CRATES: [(&str, &str); 5] = [
    ("beatwright_plugin", "src"),
    ("beatwright_time", "time/src"),
    ("beatwright_notes", "notes/src"),
    ("beatwright_toml", "toml/src"),
    ("beatwright_kit", "kit/src"),
];

/// The SDK builds these ids into plugins, so unlike the editor's other commands they are part of the API.
const CALLED_BY_THE_SDK: [&str; 4] = ["Assets.Delete", "Hierarchy.Delete", "Inspector.AddComponent", "Inspector.Set"];

fn read((name, folder): (&'static str, &str)) -> Crate {
    Crate::read(name, &sdk_folder().join(folder))
}

#[test]
fn the_rust_sdk_has_only_grown() {
    assert_has_only_grown("rust.txt", &CRATES.map(|each| rust::dump(&read(each))).concat());
}

#[test]
fn the_json_has_only_grown() {
    let mut dump = [CRATES[0], CRATES[1]].map(|each| json::dump(&read(each))).concat();
    let session = Session::new(Default::default());
    for id in CALLED_BY_THE_SDK {
        let parameters = session.commands.find(id).expect("the command exists").parameters;
        parameters.iter().for_each(|parameter| writeln!(dump, "The command {id} takes {parameter}").unwrap());
    }
    assert_has_only_grown("json.txt", &dump);
}

#[test]
fn the_dumps_allow_additions_and_show_what_would_break_a_plugin() {
    let before = "mod inner { #[derive(Serialize, Deserialize)] pub struct Note { pub beat: f64 }
                      impl Note { pub fn late(&self, by: f64) -> bool { true } fn own() {} }
                      pub trait Judge { fn press(&self); }
                      pub struct Hidden; }
                  pub use inner::{Judge, Note};";
    let dump = |text: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("lib.rs"), text).unwrap();
        let sdk = Crate::read("sdk", folder.path());
        rust::dump(&sdk) + &json::dump(&sdk)
    };
    let breaks = |old: &str, new: &str| {
        assert!(before.contains(old), "there is no {old}");
        !lacking(&dump(before), &dump(&before.replace(old, new))).is_empty()
    };
    assert!(!breaks("fn own()", "pub fn early()") && !breaks("by: f64", "millis: f64"));
    assert!(!breaks("pub struct Hidden;", "") && !breaks("fn press(&self);", "fn press(&self); fn lift(&self) {}"));
    assert!(!breaks("beat: f64", "beat: f64, #[serde(default)] pub lane: u32"));
    assert!(breaks("beat: f64", "beat: f64, pub lane: u32"), "older plugins do not write it");
    assert!(breaks("pub beat", "#[serde(rename = \"time\")] pub beat"));
    assert!(breaks("by: f64", "by: f32") && breaks("pub fn late", "fn late") && breaks("Judge, Note", "Judge"));
    assert!(breaks("fn press(&self);", "fn press(&self); fn lift(&self);"));
}
