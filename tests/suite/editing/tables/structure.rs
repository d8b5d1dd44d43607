//! Columns and rows, and the formulas that name them.

use super::*;

#[test]
fn a_renamed_column_is_followed_by_every_formula_that_means_it_in_one_step() {
    let mut studio = enemies();
    let before = studio.files();
    studio.run("Tables.ChangeColumn", &[("column", "Health"), ("name", "Hit Points")]);
    let enemies = ENEMIES_TEXT.replace("\"Health\"", "\"Hit Points\"").replace("Health = ", "\"Hit Points\" = ");
    assert_eq!(studio.file(ENEMIES), enemies.replace("=health", "=[Hit Points]").replace(".Health", ".[Hit Points]"));
    let waves = WAVES_TEXT.replace(".Health", ".[Hit Points]").replace("\"Health\")", "\"Hit Points\")");
    assert_eq!(studio.file(WAVES), waves);
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);
}

#[test]
fn a_renamed_row_is_followed_by_formulas_row_cells_and_scenes() {
    let mut studio = enemies();
    let scene = "format = 1\n[entities.a]\nname = \"A\"\nrotation = \"=Enemies!Slime.Health\"\n";
    studio.save_file("Scenes/Main.scene", scene);
    studio.save_file("Prefabs/A.prefab", scene);
    set(&mut studio, "Slime", "Name", "Blob 1");
    assert_eq!(studio.file("Prefabs/A.prefab"), studio.file("Scenes/Main.scene"));
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT.replace("\"Slime", "\"Blob 1").replace("=Slime", "=[Blob 1]"));
    let waves =
        WAVES_TEXT.replace("\"slime\"", "\"Blob 1\"").replace("!Slime", "![Blob 1]").replace("\"Slime\"", "\"Blob 1\"");
    assert_eq!([studio.file(WAVES), studio.file("Scenes/Main.scene")], [waves, scene.replace("Slime", "[Blob 1]")]);
    assert!(
        studio.refused("Tables.SetCell", &[("row", "Bat"), ("column", "Name"), ("value", "King")]).contains("already")
    );
}

#[test]
fn formulas_say_what_was_deleted_until_it_is_undone() {
    let mut studio = enemies();
    for (command, argument, missing) in [
        ("Tables.RemoveColumn", ("column", "Health"), "no column \"Health\""),
        ("Tables.RemoveRow", ("row", "Slime"), "no row \"Slime\""),
    ] {
        studio.run(command, &[argument]);
        assert!(studio.lines(Output, "Problems").iter().any(|line| line.starts_with(WAVES) && line.contains(missing)));
        assert!(studio.file(ENEMIES).contains("# Hit points.") && studio.file(ENEMIES).contains("# The first level"));
        studio.run("Edit.Undo", &[]);
        assert_eq!((studio.file(ENEMIES), studio.lines(Output, "Problems").len()), (ENEMIES_TEXT.into(), 0));
    }
}

#[test]
fn retyping_converts_what_fits_and_never_drops_what_does_not() {
    let mut studio = enemies();
    let retype = [("column", "Health"), ("type", "integer"), ("keep", "true")];
    assert_eq!(
        studio.refused("Tables.ChangeColumn", &retype[..2]),
        "not every cell fits: row \"Bat\": 1/3 is not a whole number"
    );
    studio.run("Tables.ChangeColumn", &retype);
    studio.run("Tables.Select", &[("row", "Bat"), ("column", "Health")]);
    assert_eq!(["Cell", "Error"].map(|name| studio.shows(Tables, name)), ["1/3", "1/3 is not a whole number"]);
    studio.run("Tables.ChangeColumn", &[("type", "number")]);
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT);
    studio.run("Tables.ChangeColumn", &[("column", "Flies"), ("type", "integer")]);
    assert!(studio.file(ENEMIES).contains("Flies = 1 }, # Weak."));
    assert!(
        studio
            .refused("Tables.ChangeColumn", &[("column", "Note"), ("type", "choice"), ("options", "007")])
            .contains("King")
    );
}

#[test]
fn columns_and_rows_move_with_their_comments() {
    let mut studio = enemies();
    studio.run("Tables.MoveColumn", &[("column", "Health"), ("to", "Note")]);
    studio.run("Tables.AddColumn", &[("before", "Flies"), ("name", "Tint"), ("type", "color")]);
    assert_eq!(studio.lines(Tables, "Columns"), ["Name", "Tint", "Flies", "Note", "Health", "Power"]);
    assert!(studio.file(ENEMIES).contains("\"text\" },\n  { name = \"Health\", type = \"number\" }, # Hit points.\n"));
    studio.run("Tables.Select", &[("row", "Bat")]);
    studio.run("Tables.MoveRowsUp", &[]);
    assert!(
        studio
            .file(ENEMIES)
            .contains("level\n  { _name = \"Bat\", Health = \"1/3\", Flies = true }, # Weak.\n  { _name = \"Slime")
    );
    studio.run("Tables.DuplicateRows", &[]);
    studio.run("Tables.MoveRows", &[("past", "Ghost")]);
    studio.run("Tables.InsertRow", &[]);
    assert_eq!(column(&studio, "Name"), ["Bat", "Slime", "King", "Ghost", "Ghost 2", "Bat 2"]);
    assert_eq!(column(&studio, "Health")[5], "1/3");
}

#[test]
fn renumbering_leaves_the_first_of_a_name_as_it_is() {
    let mut studio = enemies();
    studio.save_file(ENEMIES, &ENEMIES_TEXT.replace("\"Bat\"", "\"Slime\"").replace("\"Ghost\"", "\"Slime\""));
    assert_eq!(studio.shows(Tables, "Namesakes"), "2");
    studio.run("Tables.Renumber", &[]);
    assert_eq!(column(&studio, "Name"), ["Slime", "Slime 2", "King", "Slime 3"]);
    assert_eq!((studio.file(WAVES), studio.is_enabled("Tables.Renumber")), (WAVES_TEXT.into(), false));
}
