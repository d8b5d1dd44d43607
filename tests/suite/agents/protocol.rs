//! The server as a program.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

use super::{Site, assert_mentions};

/// Writes an opening and one call all at once, closes the input, and gives all that came out with the errors.
fn converse(mut server: Command, tool: &str) -> (Vec<Json>, String) {
    let client = json!({ "name": "test", "version": "1" });
    let opening = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let messages = [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": opening }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": { "name": tool } }),
    ];
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    server.stdin.take().unwrap().write_all(messages.map(|message| format!("{message}\n")).concat().as_bytes()).unwrap();
    let output = server.wait_with_output().unwrap();
    let (text, errors) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(output.status.success(), "{errors}");
    (
        text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line} is no JSON"))).collect(),
        errors,
    )
}

#[test]
fn it_answers_what_was_asked_and_ends_with_its_input() {
    let site = Site::new("empty", &[]);
    let (replies, errors) = converse(site.server(), "project_overview");
    assert_mentions(replies[0]["result"]["instructions"].as_str().unwrap(), &["project_overview"]);
    assert_eq!(
        (&replies[1]["result"]["structuredContent"]["title"], replies.len(), &*errors),
        (&json!("Empty"), 2, "")
    );
}

#[test]
fn the_tools_of_the_contract_have_its_arguments() {
    let site = Site::new("empty", &[]);
    let tools = site.agent().tools();
    let contract: [(&str, &[&str]); 6] = [
        ("ui_inspect", &["panel"]),
        ("ui_set", &["panel", "property", "value"]),
        ("ui_invoke", &["panel", "action", "arguments"]),
        ("Rhythm_EditChart", &["chart"]),
        ("Rhythm_RecordChart", &[]),
        ("Rhythm_PlayChart", &[]),
    ];
    for (name, arguments) in contract {
        let schema = &tools.iter().find(|tool| tool.name == name).unwrap().input_schema;
        assert!(arguments.iter().all(|argument| schema["properties"][argument].is_object()), "{name}");
        assert!(
            schema["required"].as_array().unwrap().iter().all(|needed| arguments.contains(&needed.as_str().unwrap()))
        );
    }
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/mcp.md")).unwrap();
    assert_mentions(&page, &tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>());
}

#[test]
fn a_project_that_cannot_be_opened_is_told_of_until_it_is_mended() {
    let site = Site::new("empty", &[("beatwright.toml", "format = 1\ntitle = ")]);
    let agent = site.agent();
    assert_mentions(&agent.refused("project_overview", json!({})), &["beatwright.toml:2"]);
    std::fs::write(site.path("beatwright.toml"), "format = 1\ntitle = \"Mended\"\n").unwrap();
    assert_eq!(agent.call("project_overview", json!({}))["title"], "Mended");
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_plugin_prints_stays_out_of_the_protocol() {
    const NOISE: &str = r#"
        extern "C" fn noise() { println!("noise from a plugin") }
        #[used]
        #[unsafe(link_section = ".init_array")]
        static ON_LOADING: extern "C" fn() = noise;"#;
    let site = Site::new("empty", &[]);
    let (source, library) = (site.home.path().join("noisy.rs"), site.home.path().join("libnoisy.so"));
    std::fs::write(&source, [include_str!("../loading/stub/library.rs"), NOISE].concat()).unwrap();
    let mut rustc = Command::new(std::path::Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "--crate-type=cdylib"]).arg(source).arg("-o").arg(&library).env("STUB", "1.0.0");
    beatwright_tests::outside::succeed(&mut rustc);
    let mut server = site.server();
    server.arg("--plugin").arg(library);
    let (replies, errors) = converse(server, "project_overview");
    assert_mentions(&replies[1]["result"]["structuredContent"]["plugins"].to_string(), &["drums"]);
    assert_mentions(&errors, &["noise from a plugin"]);
}
