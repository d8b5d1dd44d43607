//! `git merge`, with and without the driver.

use beatwright_chart::{Columns, new_chart};

use super::editor::open;
use super::repository::Repository;
use super::{CHART, SCENE, rows};

const DATA: &str = "Tables/Enemy stats.table";

/// A header's names with its rows, as in a CSV file. Every column holds numbers.
pub fn table(lines: &str) -> String {
    let (header, lines) = lines.split_once(" / ").unwrap_or((lines, ""));
    let names: Vec<_> = header.split(',').collect();
    let columns: String = names.iter().map(|name| format!("  {{ name = \"{name}\", type = \"number\" }},\n")).collect();
    let row = |line: &str| {
        let (name, values) = line.split_once(':').unwrap();
        let cells = names.iter().zip(values.split(',')).filter(|(_, value)| !value.is_empty());
        format!(
            "  {{ _name = \"{name}\"{} }},\n",
            cells.map(|(key, value)| format!(", {key} = {value}")).collect::<String>()
        )
    };
    let rows: String = lines.split_terminator(" / ").map(row).collect();
    format!("format = 1\n\ncolumns = [\n{columns}]\n\nrows = [\n{rows}]\n")
}

const ENEMIES: &str = "Life,Pace / Bat:1,2 / Ogre:9,3 / Rat:4,5";
const TOUGH_OGRE: &str = "Life,Pace / Bat:1,2 / Ogre:20,3 / Rat:4,5";
const NOTES: &str = "Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2";

/// What happened, the ancestor, ours, theirs, and the result or else the values that a conflict must show.
type Case = (&'static str, &'static str, &'static str, &'static str, Result<&'static str, [&'static str; 2]>);

#[rustfmt::skip]
const CASES: [Case; 15] = [
    ("neighbouring rows", ENEMIES, TOUGH_OGRE, "Life,Pace / Bat:7,2 / Ogre:9,3 / Rat:4,5", Ok("Life,Pace / Bat:7,2 / Ogre:20,3 / Rat:4,5")),
    ("two cells of a row", ENEMIES, TOUGH_OGRE, "Life,Pace / Bat:1,2 / Ogre:9,8 / Rat:4,5", Ok("Life,Pace / Bat:1,2 / Ogre:20,8 / Rat:4,5")),
    ("a delete beside an edit", ENEMIES, TOUGH_OGRE, "Life,Pace / Ogre:9,3 / Rat:4,5", Ok("Life,Pace / Ogre:20,3 / Rat:4,5")),
    ("a sort", ENEMIES, TOUGH_OGRE, "Life,Pace / Ogre:9,3 / Rat:4,5 / Bat:1,2", Ok("Life,Pace / Ogre:20,3 / Rat:4,5 / Bat:1,2")),
    ("a renamed row", ENEMIES, TOUGH_OGRE, "Life,Pace / Bat:1,2 / Troll:9,3 / Rat:4,5", Ok("Life,Pace / Bat:1,2 / Troll:20,3 / Rat:4,5")),
    ("a new column", ENEMIES, TOUGH_OGRE, "Life,Pace,Gold / Bat:1,2,6 / Ogre:9,3,7 / Rat:4,5", Ok("Life,Pace,Gold / Bat:1,2,6 / Ogre:20,3,7 / Rat:4,5")),
    ("a renamed column", ENEMIES, TOUGH_OGRE, "Health,Pace / Bat:1,2 / Ogre:9,3 / Rat:4,5", Ok("Health,Pace / Bat:1,2 / Ogre:20,3 / Rat:4,5")),
    ("a deleted column", ENEMIES, TOUGH_OGRE, "Life / Bat:1 / Ogre:9 / Rat:4", Ok("Life / Bat:1 / Ogre:20 / Rat:4")),
    ("new notes of one name", NOTES, "Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:2,3", "Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:3,4", Ok("Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:2,3 / Hard 4:3,4")),
    ("one note added twice", NOTES, "Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:2,3", "Beat,Lane,Hold / Hard 7:2,3 / Hard 1:0,1 / Hard 2:1,2", Ok("Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:2,3")),
    ("one cell with two values", ENEMIES, TOUGH_OGRE, "Life,Pace / Bat:1,2 / Ogre:31,3 / Rat:4,5", Err(["Life = 20", "Life = 31"])),
    ("an edit against a delete", ENEMIES, "Life,Pace / Bat:1,2 / Rat:4,5", TOUGH_OGRE, Err(["deleted in ours", "Life = 20"])),
    ("an edit against a deleted column", ENEMIES, TOUGH_OGRE, "Pace / Bat:2 / Ogre:3 / Rat:5", Err(["Life = 20", "deleted in theirs"])),
    ("two new rows of one name", ENEMIES, "Life,Pace / Imp:61,1 / Bat:1,2 / Ogre:9,3 / Rat:4,5", "Life,Pace / Bat:1,2 / Ogre:9,3 / Rat:4,5 / Imp:62,1", Err(["Life = 61", "Life = 62"])),
    ("two new notes in one place", NOTES, "Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:2,3,1", "Beat,Lane,Hold / Hard 1:0,1 / Hard 2:1,2 / Hard 3:2,3,2", Err(["Hold = 1", "Hold = 2"])),
];

#[test]
fn the_driver_gets_every_case_right_with_either_line_ending() {
    for (number, (what, ancestor, ours, theirs, expected)) in CASES.into_iter().enumerate() {
        let (repository, is_windows) = (Repository::new(true, &[]), number % 2 == 1);
        repository.git(&["config", "core.autocrlf", if is_windows { "true" } else { "false" }]);
        let file = |lines| table(lines).replace('\n', if is_windows { "\r\n" } else { "\n" });
        repository.commit(&[(DATA, &file(ancestor))]);
        let (outcome, result) = (repository.merge(DATA, &file(ours), &file(theirs)), repository.read(DATA));
        match expected {
            Ok(expected) => assert_eq!((outcome.status, result), (0, file(expected)), "{what}: {outcome:?}"),
            Err(values) => {
                assert!(outcome.status == 1 && values.iter().all(|value| result.contains(value)), "{what}: {result}");
                let line = 1 + result.lines().position(|line| line.starts_with("<<<<<<<")).unwrap();
                assert!(outcome.stderr.contains(&format!("{DATA}:{line}: conflict: ")), "{what}: {outcome:?}");
                assert!(repository.beatwright(&["check"]).stdout.contains(&format!("{DATA}:{line}: ")), "{what}");
            }
        }
    }
}

#[test]
fn without_the_driver_git_calls_two_cells_of_a_row_a_conflict() {
    let (_, ancestor, ours, theirs, _) = CASES[1];
    let repository = Repository::new(false, &[(DATA, &table(ancestor))]);
    assert_eq!(repository.merge(DATA, &table(ours), &table(theirs)).status, 1);
}

/// Charts notes, each a difficulty, a beat and a lane, in the editor.
fn chart(repository: &Repository, notes: &[(&str, &str, &str)]) {
    let mut studio = open(repository);
    for (difficulty, beat, lane) in notes {
        studio.run("Chart.Set", &[("property", "Difficulty"), ("value", difficulty)]);
        studio.run("Chart.AddNote", &[("beat", beat), ("lane", lane)]);
    }
}

#[test]
fn people_who_chart_other_bars_or_difficulties_merge_even_with_plain_git() {
    let empty = new_chart(&Columns::default(), &["Easy", "Normal", "Hard"], 16);
    let ours = [("Hard", "4.25", "1"), ("Hard", "7.75", "2"), ("Normal", "63.25", "1")];
    let theirs = [("Hard", "8.25", "3"), ("Hard", "3.75", "4"), ("Normal", "7.75", "2"), ("Hard", "0.25", "2")];
    for (has_drivers, files) in [(false, &[(CHART, &*empty)][..]), (false, &[]), (true, &[(CHART, &*empty)])] {
        let repository = Repository::new(has_drivers, files);
        let before = rows(&repository.read(CHART)).len();
        let outcome = repository.merge_work(|| chart(&repository, &ours), || chart(&repository, &theirs));
        assert_eq!(outcome.status, 0, "{outcome:?}");
        let merged = rows(&repository.read(CHART));
        assert_eq!(merged.len(), before + ours.len() + theirs.len());
        for (difficulty, beat, lane) in ours.iter().chain(&theirs) {
            assert!(
                merged.iter().any(|row| row.ends_with(&format!(": Beat={beat} Lane={lane} Difficulty={difficulty}")))
            );
        }
        // Only the driver can renumber.
        assert_eq!(repository.beatwright(&["check"]).stdout.contains("has the same name"), !has_drivers);
    }
}

#[test]
fn a_tap_inside_the_other_sides_hold_is_merged_with_a_warning() {
    let repository = Repository::new(true, &[(CHART, &table(NOTES))]);
    let outcome = repository.merge(CHART, &table(&format!("{NOTES},4")), &table(&format!("{NOTES} / Hard 3:3,2")));
    assert_eq!((outcome.status, rows(&repository.read(CHART)).len()), (0, 3));
    let warning =
        "Groove.table:12: warning: the two sides' notes clash: beat 3 is inside lane 2's hold from beat 1 to 5\n";
    assert!(outcome.stderr.ends_with(warning), "{outcome:?}");
    let again = repository.merge(
        CHART,
        &repository.read(CHART).replace("Lane = 1", "Lane = 3"),
        &(repository.read(CHART) + "# Done\n"),
    );
    assert_eq!((again.status, again.stderr.contains("clash")), (0, false));
}

#[test]
fn entities_that_two_branches_add_are_both_kept_with_their_references() {
    let repository = Repository::new(true, &[]);
    let start = repository.read(SCENE);
    let with = |id: &str| {
        let counter =
            format!("[entities.{id}2.components.\"basics.counter\"]\ntrack = \"Note Lanes\"\noutput = \"Score\"\n");
        format!("{start}\n[entities.{id}1]\nname = \"{id}\"\n\n[entities.{id}2]\nparent = \"{id}1\"\n\n{counter}")
    };
    assert_eq!(repository.merge(SCENE, &with("ours"), &with("theirs")).status, 0);
    assert_eq!(repository.read(SCENE), with("ours") + &with("theirs")[start.len()..]);
    assert_eq!(repository.beatwright(&["check"]).stdout, "");

    let both = repository.read(SCENE);
    let outcome = repository.merge(SCENE, &with("ours"), &format!("{both}\n[entities.late]\nparent = \"theirs1\"\n"));
    assert!(
        outcome.stderr.contains("warning: after the merge, late: its parent \"theirs1\" is not in the scene"),
        "{outcome:?}"
    );
}

#[test]
fn a_rebase_and_a_table_that_both_branches_add_go_through_the_driver() {
    let repository = Repository::new(true, &[]);
    assert_eq!(repository.merge(DATA, &table("Life / Bat:1"), &table("Life / Rat:4")).status, 0);
    assert_eq!(rows(&repository.read(DATA)), ["Bat: Life=1", "Rat: Life=4"]);
    repository.git(&["reset", "--hard", "HEAD~1"]);
    repository.git(&["rebase", "theirs"]);
    assert_eq!(rows(&repository.read(DATA)), ["Rat: Life=4", "Bat: Life=1"]);
}
