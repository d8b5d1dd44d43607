//! Exporting for other systems. Their players cannot run here, so each is only its format's header.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use beatwright_platform::libraries::{Header, this_platform};
use beatwright_tests::outside::succeed;

use super::*;
use crate::loading::{refusals::foreign, stub};

/// Zeros, but for these bytes at these offsets.
fn with_fields(length: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fields.iter().for_each(|(at, field)| bytes[*at..][..field.len()].copy_from_slice(field));
    bytes
}

/// For the processor that [`foreign`] names.
pub fn linux_program() -> Vec<u8> {
    with_fields(64, &[(0, b"\x7fELF\x02\x01\x01"), (16, &[2, 0, 22, 0, 1]), (52, &[64])])
}

fn macos_program() -> Vec<u8> {
    with_fields(32, &[(0, &0xfeed_facf_u32.to_le_bytes()), (4, &0x0100_000c_u32.to_le_bytes()), (12, &[2])])
}

/// With one section of 512 bytes.
fn windows_program() -> Vec<u8> {
    let file_header: [(usize, &[u8]); 4] =
        [(0, b"MZ"), (60, &[64]), (64, b"PE\0\0\x64\x86\x01"), (84, &[240, 0, 0x22])];
    let optional_header: [(usize, &[u8]); 5] =
        [(88, &[0x0b, 2]), (120, &[0, 16, 0, 0, 0, 2]), (144, &[0, 32, 0, 0, 0, 2]), (156, &[2]), (196, &[16])];
    let section: [(usize, &[u8]); 2] = [(328, b".text"), (336, &[0, 2, 0, 0, 0, 16, 0, 0, 0, 2, 0, 0, 0, 2])];
    with_fields(1024, &[&file_header[..], &optional_header, &section].concat())
}

fn last_picture(file: &[u8]) -> image::RgbaImage {
    let start = file.windows(4).rposition(|bytes| bytes == b"\x89PNG").unwrap();
    image::load_from_memory(&file[start..]).unwrap().into_rgba8()
}

#[test]
fn a_windows_game_comes_from_the_zip_among_the_downloads() {
    let shell = project("title = \"Neon: Pulse\"", "");
    assert_refused(export_with(&shell, "windows", "out"), &format!("whose name begins beatwright-{VERSION}-windows"));
    let name = format!("beatwright-{VERSION}-windows-x86_64");
    fs::create_dir_all(shell.path("home/Downloads")).unwrap();
    let mut zip = zip::ZipWriter::new(File::create(shell.path(&format!("home/Downloads/{name}.zip"))).unwrap());
    for (file, bytes) in [("VERSION", format!("{VERSION}\r\n").into()), ("beatwright-player.exe", windows_program())] {
        zip.start_file(format!("{name}/{file}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    let outcome = export_with(&shell, "windows", "out");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    let program = fs::read(shell.path("out/Neon Pulse.exe")).unwrap();
    assert_eq!(
        (last_picture(&program).dimensions(), program.len()),
        ((256, 256), 1024 + program[1024..].len() / 4096 * 4096)
    );
    assert_eq!(Header::read(&shell.path("out/Neon Pulse.exe")).unwrap().platforms, ["windows-x86_64"]);
    assert!(shell.path("out/game-data/beatwright.toml").exists());
}

#[test]
fn a_macos_game_is_an_application_with_its_title_and_icon() {
    let shell = project("title = \"Rock & <Roll>\"\nicon = \"Icon.svg\"", "");
    let wide =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1"><path fill="red" d="M0 0h2v1H0z"/></svg>"#;
    shell.write("game/Icon.svg", wide);
    shell.write("release/beatwright-player", macos_program());
    succeed(Command::new("tar").current_dir(shell.path("")).args(["-czf", "mac.tar.gz", "release"]));
    let outcome = export_with(&shell, "mac.tar.gz", "out");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    let contents = "out/Rock & Roll.app/Contents";
    assert!(text(&shell, &format!("{contents}/Info.plist")).contains("<string>Rock &amp; &lt;Roll&gt;</string>"));
    let read = |path: &str| fs::read(shell.path(contents).join(path)).unwrap();
    assert_eq!(read("MacOS/Rock & Roll"), macos_program());
    assert_eq!(read("Resources/game-data/Icon.svg"), wide.as_bytes());
    let largest = last_picture(&read("Resources/icon.icns"));
    assert_eq!(
        (largest.dimensions(), largest[(256, 256)].0, largest[(256, 0)].0[3]),
        ((512, 512), [255, 0, 0, 255], 0)
    );
}

#[test]
fn what_is_no_release_of_this_version_is_refused() {
    let shell = project("", "");
    shell.write("page.tar.gz", "<html>Not found</html>");
    shell.write("old/VERSION", "0.0.1");
    shell.write("bare/VERSION", VERSION);
    for (platform, cause) in [
        ("amiga", "amiga is no file or folder"),
        ("page.tar.gz", "page.tar.gz is not a Beatwright release archive"),
        ("game", "it has no VERSION file"),
        ("old", "old is Beatwright 0.0.1"),
        ("bare", "bare lacks beatwright-player"),
    ] {
        assert_refused(export_with(&shell, platform, "out"), cause);
    }
}

#[test]
fn a_plugin_needs_a_build_for_the_platform_and_ships_only_that() {
    let label = "format = 1\nid = \"drums\"\nversion = \"1.0.0\"\n";
    let manifest = "[package]\nname = \"drums\"\n[lib]\ncrate-type = [\"cdylib\"]\n";
    let here = format!("libraries/{}/libdrums.so", this_platform());
    for (description, own, other) in [
        (("bundle.toml", label), &*here, "libraries/linux-s390x/libdrums.so"),
        (("Cargo.toml", manifest), "target/debug/libdrums.so", "target/s390x-unknown-linux-gnu/release/libdrums.so"),
    ] {
        let shell = project("[plugins]\ndrums = \"1.0.0\"", "");
        let write = |path: &str, bytes: &[u8]| shell.write(&format!("game/Plugins/kit/{path}"), bytes);
        for (path, text) in [description, ("LICENSE", "free"), ("src/lib.rs", "secret"), ("assets/skin.txt", "")] {
            write(path, text.as_bytes());
        }
        write(own, &stub("1.0.0"));
        assert_refused(export_with(&shell, "release", "out"), "the plugin \"drums\" has no build for linux-s390x");
        write(other, &foreign());
        export(&shell, "out");
        let plugins = shell.path(DATA).join("Plugins");
        assert_eq!(files_in(&plugins), ["drums/LICENSE", "drums/assets/skin.txt", "drums/libdrums.so"]);
        assert!(fs::read(plugins.join("drums/libdrums.so")).unwrap() == foreign());
    }
}
