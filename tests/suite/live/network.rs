//! Three real programs, one of them a browser, that play a song together over a slow stretch of loopback.

use std::path::Path;
use std::time::Duration;

use beatwright_net::Code;
use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_tests::browser::{Browser, SIZE, publish};
use beatwright_tests::desk::{Priority, Process, read, wait_for};
use beatwright_tests::network::Relay;
use beatwright_tests::program::beatwright;
use serde_json::{Value as Json, json};

use super::{list, number, output};
use crate::engine::stage::{entity, table};
use crate::network::{FULL_SCORE, NOTES, files};

/// Each way.
const DELAY: Duration = Duration::from_millis(150);
/// The lane, the start and the end of each of [`NOTES`].
const TIMES: [(u32, f64, f64); 5] = [(1, 1.0, 1.05), (2, 2.0, 2.05), (3, 2.0, 2.05), (4, 3.0, 4.0), (1, 5.0, 5.05)];
const BROWSERS_OFFSET: f64 = 210.0;

/// The lobby has a field for a code in the middle of the window, and starts the song once there are three players.
fn write_project(folder: &Path) {
    let join = "player_name = 'Browser'\ncode_field = 'code'";
    let start =
        "when = 'Condition Is Met'\noutput = 'Can Start'\nis = 'On'\naction = 'Do Action'\ntarget_action = 'Start'";
    let lobby = [
        entity("code", "basics.text_field", "enter_presses = 'join'"),
        "[entities.join]\nposition = [0, -2]".into(),
        entity("join", "network.join", join),
        entity("join", "basics.button", "action = 'Do Action'\ntarget_action = 'Join'"),
        entity("lobby", "network.lobby", "scene = 'Play'\nleast_players = 3"),
        entity("lobby", "basics.trigger", start),
    ];
    let (source, folder) = (files(&NOTES, ""), Folder::new(folder.into()));
    source.list().iter().for_each(|path| folder.write(path, &source.read(path).unwrap()).unwrap());
    folder.write("Scenes/Lobby.scene", format!("format = 1\n{}", lobby.concat()).as_bytes()).unwrap();
    folder.write("beatwright.toml", b"format = 1\ntitle = 'Trial'\nfirst_scene = 'Lobby'\n").unwrap();
}

/// A player who hears the song so many milliseconds late, and presses the first notes as they hear them.
fn desktop(home: &Path, name: &str, offset: f64, notes: usize, connection: &str) -> Process {
    let press = |(lane, down, up): &(u32, f64, f64)| {
        format!("Action = 'Lane{lane}', Down = {}, Up = {}", down + offset / 1000.0, up + offset / 1000.0)
    };
    let rows: Vec<_> = TIMES[..notes].iter().map(press).collect();
    let presses = table(&["Action", "Down", "Up"], &Vec::from_iter(rows.iter().map(String::as_str)));
    std::fs::write(home.join(format!("{name}.table")), presses).unwrap();
    let mut command = beatwright(home);
    command.current_dir(home).args(["play", "game", "--headless", "--until", "Everyone Finished", connection]);
    command.args(["--player", name, "--presses", &format!("{name}.table"), "--report", &format!("{name}.json")]);
    Process::start(command.arg(format!("--setting=AudioOffset={offset}")), home, Priority::Favoured)
}

#[test]
fn a_host_a_guest_and_a_browser_score_perfects_by_their_own_offsets_and_agree() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    write_project(&home.join("game"));
    let (site, mut browser) = (publish(&home.join("game"), &home.join("site"), home), Browser::default());
    let saved = format!("format = 1\\n[settings]\\nAudioOffset = {BROWSERS_OFFSET}");
    browser.prepare(&format!("localStorage['beatwright/game-Trial/save.toml'] = '{saved}'"));
    browser.open(&site.url());
    browser.play(&json!({ "autoplay": true }));

    let host = desktop(home, "Host", -70.0, 3, "--host=127.0.0.1");
    let code =
        wait_for("the host's code", || Some(host.errors().split_once("the code ")?.1.split_once('\n')?.0.to_owned()));
    let relay = Relay::to(code.parse::<Code>().unwrap().address.port(), DELAY);
    let code = format!("{code}@{}", relay.address);
    let guest = desktop(home, "Guest", 120.0, 4, &format!("--join={code}"));
    browser.click(SIZE.map(|side| f64::from(side) / 2.0));
    browser.wait_for("beatwright.report().outputs.code['Is Typing']");
    browser.call("Input.insertText", json!({ "text": code }));
    browser.wait_for(&format!("beatwright.report().outputs.code.Text == '{code}'"));
    browser.tap("Enter");
    browser.wait_for("beatwright.report().outputs.board?.['Is Over']");
    [host, guest].into_iter().for_each(Process::finish);

    let report = |name: &str| serde_json::from_str::<Json>(&read(&home.join(format!("{name}.json")))).unwrap();
    let reports = [report("Host"), report("Guest"), browser.report()];
    let judged = reports.each_ref().map(|report| ["Perfects", "Greats", "Goods"].map(|name| output(report, name)));
    assert_eq!(judged, [[3.0, 0.0, 0.0], [5.0, 0.0, 0.0], [6.0, 0.0, 0.0]]);
    let first_press = number(&list(&reports[2], "presses")[0]["down"]);
    assert!((first_press - 1.0 - BROWSERS_OFFSET / 1000.0).abs() < 0.001, "the browser pressed at {first_press}");
    let shared = |report| {
        let messages = list(report, "shared_messages").iter();
        Vec::from_iter(messages.map(|message| json!([message["sender"], message["name"], message["data"].as_f64()])))
    };
    for report in &reports {
        let board = &report["outputs"]["board"];
        assert_eq!(board["Ranking"], json!(["Browser", "Guest", "Host"]));
        assert_eq!(
            json!([board["Score:Browser"], board["Score:Guest"], board["Score:Host"]]),
            json!([FULL_SCORE, 1500, 900])
        );
        assert_eq!(shared(report), shared(&reports[0]));
    }
    assert_eq!(shared(&reports[0]).iter().filter(|message| message[1] == "Perfect").count(), 14);
}
