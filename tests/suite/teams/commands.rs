//! `new`, `git-setup`, `table diff` and `table merge` as people call them.

use super::CHART;
use super::merges::table;
use super::repository::Repository;

#[test]
fn playing_leaves_nothing_for_git_to_track() {
    let repository = Repository::new(false, &[]);
    let play = ["play", "--headless", "--autoplay", "--until", "Song Complete", "--save-dir", "."];
    assert_eq!(repository.beatwright(&play).status, 0);
    assert!(repository.read("save.toml").contains("Best"));
    assert_eq!(repository.git(&["status", "--porcelain"]), "");
}

#[test]
fn git_setup_adds_to_a_teams_own_files_once() {
    let own = "*.png filter=lfs\r\n*.table merge=beatwright diff=beatwright";
    let repository = Repository::new(false, &[(".gitattributes", own)]);
    assert!(repository.beatwright(&["git-setup", "."]).stdout.contains("Commit .gitattributes."));
    let attributes = repository.read(".gitattributes");
    assert!(attributes.starts_with(&format!("{own}\r\n*.tempo ")) && attributes.matches("*.table").count() == 1);
    assert!(!repository.beatwright(&["git-setup", "beatwright.toml"]).stdout.contains("Commit"));
    assert_eq!(repository.read(".gitattributes"), attributes);

    let elsewhere = tempfile::tempdir().unwrap();
    let outcome = repository.beatwright(&["git-setup", elsewhere.path().to_str().unwrap()]);
    assert!(outcome.status == 1 && outcome.stderr.contains("run `git init`"), "{outcome:?}");
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
}

#[test]
fn git_diff_tells_of_rows_and_cells_and_never_of_nothing() {
    let repository = Repository::new(true, &[(CHART, &table("Beat,Lane / A 1:0,1 / A 2:1,2"))]);
    let changes = |text: &str| {
        repository.write(CHART, text);
        repository.git(&["diff"]).lines().skip(2).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(
        changes(&table("Beat,Lane / A 1:0,3 / A 3:2,4")),
        "~ row \"A 1\": Lane 1 → 3\n- row \"A 2\": Beat = 1, Lane = 2\n+ row \"A 3\": Beat = 2, Lane = 4"
    );
    assert!(
        changes(&table("Beat,Lane / A 1:0.0,1 / A 2:1,2")).contains("+  { _name = \"A 1\", Beat = 0.0, Lane = 1 },")
    );
    assert!(changes("broken").contains("+broken"));
    repository.git(&["rm", "--force", CHART]);
    assert!(repository.git(&["diff", "--cached"]).contains("- row \"A 1\""));
}

#[test]
fn files_without_names_are_merged_and_ours_is_left_alone_if_one_cannot_be_read() {
    let (start, ours) = (table("Life / Bat:1 / Rat:2"), table("Life / Bat:5 / Rat:2"));
    let repository = Repository::new(false, &[("base", &start), ("ours", &ours)]);
    let broken =
        [(start.replace("format = 1", "format = 2"), "theirs:1: format 2"), (start.replace("2 }", "2"), "theirs:1")];
    for (theirs, cause) in broken {
        repository.write("theirs", &theirs);
        let outcome = repository.beatwright(&["table", "merge", "base", "ours", "theirs"]);
        assert!(outcome.stderr.starts_with(cause) && outcome.stderr.ends_with("Nothing is merged\n"), "{outcome:?}");
        assert_eq!((outcome.status, repository.read("ours")), (1, ours.clone()));
    }
    repository.write("theirs", &table("Life / Bat:1 / Rat:7"));
    assert_eq!(repository.beatwright(&["table", "merge", "base", "ours", "theirs"]).status, 0);
    let diff = repository.beatwright(&["table", "diff", "base", "ours"]);
    assert_eq!((diff.status, &*diff.stdout), (0, "~ row \"Bat\": Life 1 → 5\n~ row \"Rat\": Life 2 → 7\n"));
}
