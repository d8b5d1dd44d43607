//! What an agent cannot reach.

use beatwright_tests::simulation::chart;
use serde_json::json;

use super::{Site, action, assert_mentions};

const SECRET: &str = "Beat = 31337, Lane = 1";

#[test]
fn no_path_leaves_the_project_or_reaches_code() {
    let site = Site::new("empty", &[("Notes.txt", "text"), ("Tables/Own.table", &chart(&[]))]);
    let outside = site.home.path().join("outside");
    std::fs::create_dir_all(&outside).unwrap();
    std::fs::write(outside.join("Secret.table"), chart(&[SECRET])).unwrap();
    std::fs::write(outside.join("Secret.csv"), "Beat\n31337\n").unwrap();
    std::fs::create_dir_all(site.path(".git")).unwrap();
    std::fs::write(site.path(".git/config.txt"), "31337").unwrap();
    let whole = outside.display().to_string();
    let mut folders = vec!["../outside", "Tables/../../outside", "..\\outside", &whole, ".git", "Tables/../.git"];
    #[cfg(unix)]
    {
        let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, site.path(name)).unwrap();
        link("../outside", "Linked");
        link(".git", "Inner");
        link("../outside/Later.txt", "Dangling.txt");
        folders.extend(["Linked", "Inner"]);
    }
    let (agent, before) = (site.agent(), site.files());
    let refused = |tool: &str, arguments| assert!(!agent.refused(tool, arguments).contains("31337"));
    agent.set("Tables", "Table", "Own");
    for folder in folders {
        for name in ["Secret.table", "Secret.csv", "config.txt", "New.csv"] {
            let path = format!("{folder}/{name}");
            refused("file_read", json!({ "path": path }));
            refused("file_write", json!({ "path": path, "text": chart(&[]) }));
            refused("file_edit", json!({ "path": path, "old": "Beat", "new": "" }));
            refused("table_read", json!({ "table": path }));
            refused("Rhythm_EditChart", json!({ "chart": path }));
            for (panel, name) in
                [("Tables", "Import"), ("Tables", "ExportCsv"), ("Assets", "Delete"), ("Assets", "Duplicate")]
            {
                refused("ui_invoke", action(panel, name, json!({ "path": path })));
            }
            refused("ui_invoke", action("File", "Write", json!({ "path": path, "text": "" })));
            refused("ui_invoke", action("Assets", "Import", json!({ "source": path })));
        }
        refused("ui_invoke", action("Assets", "Move", json!({ "path": "Notes.txt", "folder": folder })));
    }
    for path in [
        "Plugins/a.txt",
        "plugins/a/libA.so",
        "libA.SO.1",
        "a.dll",
        "A/build.rs",
        "A/Cargo.toml",
        "HEAD",
        ".gitattributes",
    ] {
        refused("file_write", json!({ "path": path, "text": "" }));
        refused("ui_invoke", action("Tables", "ExportCsv", json!({ "path": path })));
    }
    refused("ui_invoke", action("Assets", "Move", json!({ "path": "Notes.txt", "folder": "Plugins" })));
    for (panel, name) in [("Changes", "SetUpGit"), ("File", "Open"), ("File", "Quit")] {
        assert_mentions(&agent.refused("ui_invoke", action(panel, name, json!({}))), &["an agent cannot"]);
    }
    for command in agent.call("commands", json!({ "panel": "Plugins" }))["commands"].as_array().unwrap() {
        refused("ui_invoke", json!({ "panel": "Plugins", "action": command["action"] }));
    }
    if cfg!(unix) {
        refused("file_write", json!({ "path": "Dangling.txt", "text": "" }));
        refused("table_read", json!({ "table": "Secret" }));
        refused("ui_invoke", action("Tables", "Open", json!("secret")));
        refused("ui_invoke", action("Assets", "Delete", json!("Linked")));
    }
    assert!(site.files() == before);
    assert_eq!(outside.read_dir().unwrap().count() + site.path(".git").read_dir().unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_linked_chart_is_neither_read_nor_changed() {
    let site = Site::new("empty", &[]);
    let outside = site.home.path().join("Secret.table");
    std::fs::write(&outside, chart(&[SECRET])).unwrap();
    std::os::unix::fs::symlink(&outside, site.path("Secret.table")).unwrap();
    let agent = site.agent();
    assert_mentions(&agent.refused("table_read", json!({ "table": "Secret" })), &["outside the project"]);
    agent.refused("ui_invoke", action("Chart", "AddNote", json!({ "beat": 1, "lane": 1 })));
    assert_eq!(std::fs::read_to_string(outside).unwrap(), chart(&[SECRET]));
}
