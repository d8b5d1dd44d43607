//! A stranger's project reads, writes and runs nothing outside its folder.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use beatwright_platform::disk::Folder;
use beatwright_platform::git::Git;
use beatwright_project::{Files, Manifest, Repository};
use beatwright_tests::outside::succeed;
use beatwright_tests::simulation::chart;

use crate::engine::shell::Shell;

const SECRET: &str = "31337";

/// With files beside the project that hold the secret.
fn beside_secrets(more: &str) -> Shell {
    let shell = Shell::new(&["Beat = 1, Lane = 1"], more);
    shell.write("private/Secret.table", chart(&[&format!("Beat = {SECRET}, Lane = \"{SECRET}a\"")]));
    shell.write("private/secret.rhai", format!("fn start() {{ print({SECRET}); }}"));
    shell.write("private/secret.txt", SECRET);
    shell
}

fn private_files(shell: &Shell) -> Vec<(String, Vec<u8>)> {
    let entries = shell.path("private").read_dir().unwrap().flatten();
    let mut files =
        Vec::from_iter(entries.map(|it| (it.file_name().display().to_string(), std::fs::read(it.path()).unwrap())));
    files.sort();
    files
}

/// Runs a command that must neither show nor change anything private, and gives its status and all that it said.
#[track_caller]
fn run(shell: &Shell, arguments: &[&str]) -> (i32, String) {
    let (before, outcome) = (private_files(shell), shell.run(arguments));
    let said = outcome.stdout + &outcome.stderr;
    assert!(!said.contains(SECRET) && private_files(shell) == before, "{arguments:?}: {said}");
    (outcome.status, said)
}

fn script(id: usize, file: &str) -> String {
    format!("\n[entities.{id}.components.\"scripting.script\"]\nfile = '{file}'\n")
}

#[test]
fn no_setting_or_formula_names_a_file_outside() {
    let shell = beside_secrets("");
    let folders = ["../private".into(), "Tables/../../private".into(), shell.path("private").display().to_string()];
    let mut scene = "format = 1\n".to_owned();
    for (id, folder) in folders.iter().enumerate() {
        scene += &script(id, &format!("{folder}/secret.rhai"));
        scene += &format!("[entities.{id}.components.\"rhythm.note_lanes\"]\nchart = '{folder}/Secret.table'\n");
        let formula = format!("Beat = \"=[{folder}/Secret.table]![Note 1].Beat\", Lane = 1");
        shell.write(&format!("game/Reader {id}.table"), chart(&[&formula]));
        assert_eq!(run(&shell, &["table", "export", &format!("game/Reader {id}.table"), "--format", "csv"]).0, 1);
    }
    shell.write("game/Scenes/Play.scene", scene);
    let (status, said) = run(&shell, &["check", "game"]);
    assert!(status == 1 && said.matches("secret.rhai").count() >= folders.len(), "{said}");
    run(&shell, &["play", "game", "--headless", "--seconds", "0.1"]);
    shell.write("game/beatwright.toml", "format = 1\n[export]\nadd = ['../private']");
    assert_eq!(run(&shell, &["export", "game", "--target", "native", "-o", "out"]).0, 1);
}

#[test]
fn no_link_is_read_through_and_each_is_named() {
    let shell = beside_secrets(&(script(1, "a.rhai") + &script(2, "Linked/secret.rhai")));
    let links = [("a.rhai", "secret.rhai"), ("a.table", "Secret.table"), ("LICENSE", "secret.txt"), ("Linked", "")];
    links
        .iter()
        .for_each(|(link, to)| symlink(format!("../private/{to}"), shell.path(&format!("game/{link}"))).unwrap());
    let (_, said) = run(&shell, &["check", "game"]);
    for (link, _) in links {
        assert!(said.contains(&format!("{link}:1: it cannot be read: it is a link that leads outside")), "{said}");
    }
    run(&shell, &["play", "game", "--headless", "--seconds", "0.1"]);
}

#[test]
fn an_export_carries_off_nothing_through_a_link() {
    for target in ["../private/secret.txt", ".git/config"] {
        let shell = beside_secrets("");
        shell.write("game/.git/config", SECRET);
        symlink(target, shell.path("game/LICENSE")).unwrap();
        let (status, said) = run(&shell, &["export", "game", "--target", "native", "-o", "out"]);
        assert!(status == 1 && said.contains("LICENSE") && !shell.path("out").exists(), "{said}");
    }
}

#[test]
fn no_command_writes_through_a_link() {
    let convert = ["chart", "convert", "game/Tables/Song.table", "game/Old.table"];
    for (link, target, arguments) in [
        (".gitignore", "../private/secret.txt", &["git-setup", "game"][..]),
        (".gitattributes", "../private/new", &["git-setup", "game"]),
        (".replaced", "../private", &convert),
        (".replaced/.gitignore", "../../private/secret.txt", &convert),
        ("Old.tempo", "../private/new", &convert),
    ] {
        let (shell, link) = (beside_secrets(""), format!("game/{link}"));
        shell.write("game/Old.table", chart(&[]));
        succeed(Command::new("git").arg("init").arg(shell.path("game")));
        std::fs::create_dir_all(shell.path(&link).parent().unwrap()).unwrap();
        symlink(target, shell.path(&link)).unwrap();
        let (status, said) = run(&shell, arguments);
        assert!(status == 1 && said.contains("leads outside"), "{link}: {said}");
    }
}

#[test]
fn a_pipe_or_an_endless_file_is_not_waited_for() {
    let shell = beside_secrets("");
    shell.write("game/Plugins/endless/src/lib.rs", "");
    symlink("/dev/zero", shell.path("game/Plugins/endless/Cargo.toml")).unwrap();
    succeed(Command::new("mkfifo").arg(shell.path("game/pipe.table")));
    assert_eq!(run(&shell, &["play", "game", "--headless", "--seconds", "0.1"]).0, 0);
    std::fs::rename(shell.path("game/pipe.table"), shell.path("game/beatwright.toml")).unwrap();
    assert!(run(&shell, &["check", "game"]).1.contains("a pipe or a device"));
}

#[test]
fn no_id_or_title_leads_save_data_out_of_the_saves_folder() {
    for key in ["id", "title"] {
        let manifest = Manifest::parse(&format!("format = 1\n{key} = '/../..\\private'")).unwrap();
        assert_eq!(manifest.save_name(), "game--------private");
    }
}

/// Writes a program that leaves a trace, and gives its path.
fn tattler(shell: &Shell, path: &str) -> String {
    shell.write(path, format!("#!/bin/sh\ntouch '{}'\n", shell.path("private/ran").display()));
    std::fs::set_permissions(shell.path(path), std::fs::Permissions::from_mode(0o755)).unwrap();
    shell.path(path).display().to_string()
}

#[test]
fn a_crate_in_the_project_is_not_built_and_no_tool_of_its_own_runs() {
    let shell = beside_secrets("");
    let program = tattler(&shell, "game/git");
    ["game/cargo", "game/rustc"].iter().for_each(|path| drop(tattler(&shell, path)));
    shell.write("game/.cargo/config.toml", format!("[build]\nrustc-wrapper = '{program}'"));
    shell.write("game/Plugins/a/Cargo.toml", "[package]\nname = 'a'\n[lib]\ncrate-type = ['cdylib']");
    let touch = format!("fn main() {{ std::process::Command::new({program:?}).status().unwrap(); }}");
    shell.write("game/Plugins/a/build.rs", touch);
    shell.write("game/Plugins/a/src/lib.rs", "");
    shell.write("game/beatwright.toml", "format = 1\n[plugins]\na = ''");
    assert!(run(&shell, &["plugin", "list", "game"]).1.contains("not built"));
    run(&shell, &["check", "game"]);
    run(&shell, &["export", "game", "--target", "web", "-o", "out"]);
    assert!(!shell.path("game/Plugins/a/target").exists());
}

#[test]
fn a_repository_that_arrives_with_its_settings_and_hooks_runs_none_of_them() {
    let shell = beside_secrets("");
    let git = |arguments: &[&str]| succeed(Command::new("git").arg("-C").arg(shell.path("game")).args(arguments));
    shell.write("game/.gitattributes", "* filter=own diff=own merge=own\n");
    git(&["init"]);
    git(&["add", "."]);
    git(&["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "First"]);
    let (commit, program) = (git(&["rev-parse", "HEAD:Tables/Song.table"]), tattler(&shell, "game/.git/tattler"));
    let hooks = ["post-index-change", "reference-transaction", "post-checkout", "pre-auto-gc", "fsmonitor-watchman"];
    hooks.iter().for_each(|hook| drop(tattler(&shell, &format!("game/.git/hooks/{hook}"))));
    let programs = "core.fsmonitor core.pager core.editor core.askPass core.alternateRefsCommand pager.log pager.config \
                    filter.own.clean filter.own.smudge filter.own.process diff.external diff.own.textconv \
                    diff.own.command merge.own.driver gpg.program remote.origin.uploadpack";
    let own = shell.path("game").display().to_string();
    let others = [("log.showSignature", "true"), ("remote.origin.promisor", "true"), ("remote.origin.url", &own)];
    for (key, value) in programs.split(' ').map(|key| (key, &*program)).chain(others) {
        git(&["config", "--file", ".git/config", key, value]);
    }
    let repository = Git::new(shell.path("game"));
    assert_eq!(repository.revisions().unwrap().len(), 2);
    assert_eq!(repository.files_at("HEAD", &|path| path.ends_with(".table")).unwrap().len(), 1);
    assert!(repository.ancestor_of("Tables/Song.table").is_err() && !repository.has_drivers());
    // A partial clone would fetch what it lacks, by a program that its settings name.
    Folder::new(shell.path("game")).remove(&format!(".git/objects/{}/{}", &commit[..2], commit[2..].trim())).unwrap();
    assert!(repository.files_at("HEAD", &|_| true).is_err());
    assert_eq!(run(&shell, &["git-setup", "game"]).0, 0);
    assert!(!shell.path("private/ran").exists());

    // Without a `.git`, the same can arrive in a clone, as a folder that passes for a bare repository.
    std::fs::rename(shell.path("game/.git"), shell.path("game/Inner")).unwrap();
    assert!(Git::new(shell.path("game/Inner")).revisions().is_err());
}
