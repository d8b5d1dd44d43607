//! A project's own Rust plugin in its web export.

use std::env::{join_paths, split_paths, var_os};
use std::path::Path;

use beatwright_export::Preview;
use beatwright_tests::browser::Browser;
use beatwright_tests::desk::wait_for;
use beatwright_tests::outside::{build, succeed, target_folder};

use super::Workshop;

const EXPORT: [&str; 7] = ["export", "game", "--trust", "--target", "web", "-o", "site"];

#[test]
fn a_projects_crate_is_compiled_in_and_without_rust_the_message_says_what_to_install() {
    let workshop = Workshop::new("lanes");
    // The same place in every run, since Cargo keeps a build for each path that a crate has had.
    let plugin = target_folder().join("authors/web/applause");
    let _ = std::fs::remove_dir_all(&plugin);
    succeed(workshop.beatwright(&["plugin", "new"]).arg(&plugin));
    build(&plugin, "applause");
    workshop
        .start_in("[entities.Clapper.components]\n'core.beat_clock' = { metronome = true }\n'applause.clapper' = {}");
    let export = || {
        let mut export = workshop.beatwright(&EXPORT);
        export.arg("--plugin").arg(&plugin).env("CARGO_TARGET_DIR", target_folder());
        export
    };

    let refusal = export().env("PATH", "").output().unwrap();
    let said = String::from_utf8_lossy(&refusal.stderr);
    assert!(said.contains("Applause") && said.contains("rustup target add wasm32-unknown-unknown"), "{said}");
    assert!(!refusal.status.success() && !workshop.path("site").exists());

    let rust = var_os("BEATWRIGHT_WEB_RUST").expect("./dev test names a Rust that builds for the web");
    let path = var_os("PATH").unwrap();
    let path = join_paths([Path::new(&rust).join("bin")].into_iter().chain(split_paths(&path))).unwrap();
    let cargo_home = var_os("CARGO_HOME").map_or_else(|| std::env::home_dir().unwrap().join(".cargo"), Into::into);
    succeed(export().env("PATH", path).env("CARGO_HOME", cargo_home));

    let (preview, mut browser) = (Preview::serve(&workshop.path("site")).unwrap(), Browser::default());
    browser.open(&preview.url());
    wait_for("a clap to fall on a beat", || {
        browser.tap("Space");
        (browser.report()["outputs"]["Clapper"]["Score"].as_f64() > Some(0.0)).then_some(())
    });
    assert_eq!(browser.console(), [""; 0]);
}
