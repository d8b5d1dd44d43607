//! A project's file from a later release is refused by name, and never overwritten.

use beatwright_project::{InlineJobs, Project};
use beatwright_session::panels::PanelKind;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::studio::{Studio, call};

use super::*;

/// Source code and pictures, whose languages the project's own format number covers.
const WITHOUT_A_NUMBER: [&str; 3] = [".rhai", ".frag", ".svg"];

fn with_newer(path: &str) -> (Arc<MemoryFiles>, String) {
    let (files, newer) = (files_in("project"), of_format_2(&text_of(&format!("project/{path}"))));
    files.write(path, newer.as_bytes()).unwrap();
    (files, newer)
}

#[test]
fn the_fixture_has_each_kind_of_file_that_is_edited() {
    let ending = |path: &str| path[path.rfind('.').unwrap()..].to_owned();
    let mut endings = Vec::from_iter(files_in("project").list().iter().map(|path| ending(path)));
    endings.retain(|own| !WITHOUT_A_NUMBER.contains(&&**own) && EDITS.iter().all(|(path, _)| ending(path) != *own));
    assert_eq!(endings, [""; 0]);
}

#[test]
fn a_newer_project_does_not_open() {
    let refusal = Project::open(with_newer("beatwright.toml").0, Arc::new(InlineJobs)).err().unwrap().to_string();
    assert!(refusal.starts_with("beatwright.toml:1: this is format 2, from a newer Beatwright"), "{refusal}");
}

#[test]
fn a_newer_file_is_named_and_no_edit_reaches_it() {
    for (path, commands) in EDITS {
        let (files, newer) = with_newer(path);
        // It is there from the start, or arrives in a pull while the editor still has the older one.
        let mut pulled = Studio::with_plugins(shared_plugins(), files_in("project"));
        let (last, earlier) = commands.split_last().unwrap();
        earlier.iter().for_each(|(command, arguments)| pulled.run(command, arguments));
        pulled.save_file(path, &newer);
        let opened = (path != "beatwright.toml").then(|| Studio::with_plugins(shared_plugins(), files));
        for mut studio in opened.into_iter().chain([pulled]) {
            let problems = studio.lines(PanelKind::Output, "Problems");
            let names_it = |line: &String| line.starts_with(&format!("{path}:1: ")) && line.contains("format 2");
            assert!(problems.iter().any(names_it), "{path}: {problems:?}");
            for (command, arguments) in earlier {
                _ = studio.session.run(call(command, arguments));
            }
            let before = studio.files();
            assert!(studio.session.run(call(last.0, last.1)).is_err(), "{path} took an edit");
            studio.wait(0.05);
            assert_eq!((&before[path], studio.files()), (&newer, before.clone()));
        }
    }
}
