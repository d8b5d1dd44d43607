//! Past each limit the real program refuses, and names the limit, while it is held to little memory.

use std::io::{Cursor, Write};
use std::process::Command;

use beatwright_tests::program::beatwright;
use zip::write::SimpleFileOptions;

use crate::engine::shell::{Outcome, Shell};

const MOST_KIB: usize = 512 << 10;
/// Of the processor. It only keeps a test from running for days.
const MOST_SECONDS: usize = 120;
const CHECK: &[&str] = &["check", "game"];

pub(super) fn run_capped(shell: &Shell, arguments: &[&str]) -> Outcome {
    let (program, mut capped) = (beatwright(&shell.path("home")), Command::new("sh"));
    capped.arg("-c").arg(format!("ulimit -d {MOST_KIB} && ulimit -t {MOST_SECONDS} && exec \"$0\" \"$@\""));
    capped.arg(program.get_program()).envs(program.get_envs().filter_map(|(key, value)| Some((key, value?))));
    shell.run_program(capped, arguments)
}

/// Each of `lines` is a file's name, and what some line about it says.
#[track_caller]
pub(super) fn assert_refused(shell: &Shell, arguments: &[&str], lines: &[(&str, &str)]) {
    let Outcome { status, stdout, stderr } = run_capped(shell, arguments);
    let said = stdout + &stderr;
    let start = &said[..said.floor_char_boundary(3000)];
    assert_eq!(status, 1, "{arguments:?}: {start}");
    for (file, cause) in lines {
        assert!(said.lines().any(|line| line.contains(file) && line.contains(cause)), "{file}, {cause}: {start}");
    }
}

/// It takes no room on the disk.
fn write_enormous(shell: &Shell, path: &str) {
    shell.write(path, "");
    std::fs::File::options().write(true).open(shell.path(path)).unwrap().set_len(20 << 30).unwrap();
}

pub(super) fn entity(id: &str, component: &str, settings: &str) -> String {
    format!("\n[entities.{id}.components.\"{component}\"]\n{settings}\n")
}

fn table(formula: &str, columns: usize, rows: usize) -> String {
    let column = |number| format!("{{ name = 'C{number}', type = 'text', formula = '{formula}' }},\n");
    format!(
        "format = 1\ncolumns = [\n{}]\nrows = [\n{}]\n",
        String::from_iter((0..columns).map(column)),
        "{},\n".repeat(rows)
    )
}

#[test]
fn an_enormous_file_of_a_project_is_refused_unread() {
    let uses = [
        entity("a", "basics.sprite", "image = 'a.png'"),
        entity("b", "basics.sprite", "image = 'a.svg'"),
        entity("c", "basics.text", "text = 'a'\nfont = 'a.ttf'"),
        entity("d", "basics.sound", "sound = 'a.ogg'"),
    ];
    let shell = Shell::new(&[], &uses.concat());
    let limits = [
        ("a.table", "limit of 128 MiB"),
        ("a.scene", "limit of 16 MiB"),
        ("a.tune", "limit of 1 MiB"),
        ("a.rhai", "limit of 16 MiB"),
        ("a.actions", "limit of 16 MiB"),
        ("a.png", "limit of 256 MiB"),
        ("a.svg", "limit of 16 MiB"),
        ("a.ttf", "limit of 256 MiB"),
        ("a.ogg", "limit of 1536 MiB"),
    ];
    limits.iter().for_each(|(path, _)| write_enormous(&shell, &format!("game/{path}")));
    write_enormous(&shell, "game/Plugins/a/Cargo.toml");
    assert_refused(&shell, CHECK, &limits);
    assert_refused(&shell, &["export", "game", "--target", "native", "-o", "out"], &[("a.", "over the limit")]);
    write_enormous(&shell, "game/beatwright.toml");
    assert_refused(&shell, CHECK, &[("beatwright.toml", "limit of 1 MiB")]);
}

#[test]
fn an_enormous_file_that_a_command_is_given_is_refused() {
    let shell = Shell::new(&[], "");
    for (path, limit, arguments) in [
        ("a.table", "128 MiB", &["table", "export", "a.table", "--format", "csv"][..]),
        ("a.table", "128 MiB", &["table", "diff", "a.table", "a.table"]),
        ("a.scene", "16 MiB", &["table", "merge", "a.scene", "a.scene", "a.scene"]),
        ("a.csv", "32 MiB", &["table", "import", "a.csv", "-o", "b.table"]),
        ("a.ssc", "32 MiB", &["chart", "notes", "a.ssc"]),
        ("a.osz", "512 MiB", &["chart", "notes", "a.osz"]),
        ("a.wav", "1536 MiB", &["audio", "analyze", "a.wav"]),
        ("a.replay", "512 MiB", &["play", "game", "--headless", "--replay", "a.replay"]),
    ] {
        write_enormous(&shell, path);
        assert_refused(&shell, arguments, &[(path, limit)]);
    }
}

#[test]
fn a_small_table_cannot_grow_without_bound() {
    let shell = Shell::new(&[], "");
    let tables = [
        ("Cells", table("1", 1000, 10_001), "limit of 10000000 cells"),
        ("Columns", table("1", 1001, 1), "limit of 1000 columns"),
        ("Deep", table(&format!("{}1{}", "(".repeat(2000), ")".repeat(2000)), 1, 1), "64"),
        ("Long", table("REPT(\"ab\", 1e15)", 1, 1), "limit of 4096 bytes"),
        ("Texts", table("REPT(\"a\", 4096)", 20, 20_000), "limit of 64 MiB"),
        ("Work", table(&["1"; 2000].join("+"), 10, 20_000), "limit of 256 MiB"),
        ("Errors", table("Missing", 10, 20_000), "more rows have errors"),
    ];
    tables.iter().for_each(|(name, text, _)| shell.write(&format!("game/{name}.table"), text));
    assert_refused(&shell, CHECK, &tables.each_ref().map(|(name, _, cause)| (*name, *cause)));
}

#[test]
fn prefabs_cannot_multiply_or_nest_without_bound() {
    let refused = |count: usize, instances: usize, last: &str, cause| {
        let shell = Shell::new(&[], "");
        for number in 0..count {
            let instance = |id| format!("[entities.{id}]\nprefab = '{}.prefab'\n", number + 1);
            let text = format!("format = 1\n[entities.root]\n{}", String::from_iter((0..instances).map(instance)));
            shell.write(&format!("game/{number}.prefab"), text);
        }
        shell.write(&format!("game/{count}.prefab"), format!("format = 1\n[entities.root]\n{last}"));
        assert_refused(&shell, CHECK, &[(".prefab", cause)]);
    };
    refused(2, 500, "", "over 200000 entities");
    refused(300, 1, "", "over 32 deep");
    refused(1, 2000, &format!("name = '{}'", "a".repeat(1 << 20)), "over 256 MiB");
}

#[test]
fn pictures_and_sounds_are_refused_by_what_they_would_unpack_to() {
    let uses = ["wide.png", "inner.svg", "copies.svg", "tile.svg", "entities.svg"]
        .map(|file| entity(file.split('.').next().unwrap(), "basics.sprite", &format!("image = '{file}'")));
    let shell = Shell::new(&[], &(uses.concat() + &entity("long", "basics.sound", "sound = 'long.wav'")));
    let mut wide = Vec::new();
    image::GrayImage::new(8193, 1).write_to(&mut Cursor::new(&mut wide), image::ImageFormat::Png).unwrap();
    let svg = |body: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>");
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, &wide);
    let level = |number| format!("<g id='g{}'>{}</g>", number + 1, format!("<use href='#g{number}'/>").repeat(10));
    let mut long = crate::engine::stage::wav(48_000, [[0; 2]; 9].into_iter());
    long[4..8].copy_from_slice(&800_000_036_u32.to_le_bytes());
    long[40..44].copy_from_slice(&800_000_000_u32.to_le_bytes());
    shell.write("game/wide.png", wide);
    shell.write("game/inner.svg", svg(&format!("<image href='data:image/png;base64,{data}'/>")));
    shell.write("game/copies.svg", svg(&format!("<g id='g0'/>{}", String::from_iter((0..12).map(level)))));
    let pattern = "<pattern id='p' width='9e4' height='9e4' patternUnits='userSpaceOnUse'><circle r='5'/></pattern>";
    shell.write("game/tile.svg", svg(&format!("{pattern}<circle r='5' fill='url(#p)'/>")));
    let text = svg(&format!("<text>{}</text>", "&a;".repeat(9000)));
    shell.write("game/entities.svg", format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>{text}", "a".repeat(1 << 20)));
    shell.write("game/long.wav", long);
    shell.write(
        "game/long.tune",
        format!("format = 1\narrangement = [{}]\n[sections.a]\nkick = 'x . . .'", "'a',".repeat(9999)),
    );
    let causes = [
        ("wide.png", "the most is 8192"),
        ("inner.svg", "the most is 8192"),
        ("copies.svg", "limit"),
        ("tile.svg", "over 512 MB"),
        ("entities.svg", "over 16 MiB"),
        ("long.wav", "60 minutes"),
        ("long.tune", "10 minutes"),
    ];
    assert_refused(&shell, CHECK, &causes);
}

#[test]
fn an_archive_is_refused_by_what_it_would_unpack_to() {
    let shell = Shell::new(&[], "");
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("a.osu", SimpleFileOptions::default()).unwrap();
    (0..260).for_each(|_| archive.write_all(&vec![b' '; 1 << 20]).unwrap());
    let bytes = archive.finish().unwrap().into_inner();
    ["a.osz", "a.xlsx"].iter().for_each(|path| shell.write(path, &bytes));
    assert_refused(&shell, &["chart", "notes", "a.osz"], &[("a.osz", "limit of 32 MiB")]);
    assert_refused(&shell, &["table", "import", "a.xlsx", "-o", "a.table"], &[("a.xlsx", "limit of 256 MiB")]);
}

#[test]
fn a_cascade_or_a_runaway_script_is_stopped_and_the_game_goes_on() {
    let twice = |line: &str| format!("{line} {line}");
    let (send, act) = (twice("send(\"Echo\");"), twice("me().act(\"Echo\");"));
    for (script, cause) in [
        (format!("fn start() {{ {send} }} fn on_echo() {{ {send} }}"), "over 50000 messages"),
        (format!("action(\"Echo\", \"\"); fn start() {{ {act} }} fn echo() {{ {act} }}"), "loop of actions"),
        ("fn start() { loop {} }".into(), "a.rhai"),
        ("fn start() { start(); }".into(), "a.rhai"),
        ("fn start() { let text = \"a\"; loop { text += text; } }".into(), "a.rhai"),
        ("fn start() { let all = [0]; loop { all = [all, all]; } }".into(), "a.rhai"),
        ("fn start() { let all = []; all.pad(9000000000, 0); }".into(), "a.rhai"),
    ] {
        let shell = Shell::new(&[], &entity("script", "scripting.script", "file = 'a.rhai'"));
        shell.write("game/a.rhai", &script);
        let outcome = run_capped(&shell, &["play", "game", "--headless", "--seconds", "1", "--report", "report.json"]);
        assert!(outcome.stderr.contains(cause), "{script}: {outcome:?}");
        let report: serde_json::Value =
            serde_json::from_slice(&std::fs::read(shell.path("report.json")).unwrap()).unwrap();
        let last = report["messages"].as_array().unwrap().iter().rfind(|message| message["name"] == "Echo");
        assert!(report["frames"]["count"].as_u64() >= Some(60), "{script}");
        assert!(last.is_none_or(|last| last["time"].as_f64() < Some(0.5)), "the cascade goes on");
    }
}

#[test]
fn a_script_that_fills_the_memory_is_stopped_and_the_game_goes_on() {
    let shell = Shell::new(&[], &entity("a", "scripting.script", "file = 'a.rhai'"));
    let rows = "let row = []; row.pad(19000, #{ a: 1 });";
    shell.write("game/a.rhai", format!("fn step() {{ {rows}\nlet all = row; all.map(|| row); }}"));
    let Outcome { status, stderr, .. } = run_capped(&shell, &["play", "game", "--headless", "--seconds", "0.1"]);
    // On a busy machine its time runs out first.
    let is_stopped =
        ["a.rhai:2: runaway memory: the computer", "a.rhai:2: an endless loop"].map(|it| stderr.contains(it));
    assert!(status <= 1 && is_stopped.contains(&true), "{status}: {stderr}");
}
