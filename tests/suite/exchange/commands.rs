//! What `table import` and `table export` do with files, and what they say.

use super::Desk;

#[test]
fn an_ambiguous_file_is_refused_with_its_place_until_an_option_settles_it() {
    let desk = Desk::new();
    desk.write("my prices.csv", "Prices\n\nName;Cost\nSword;1.250\n");
    let import = ["table", "import", "my prices.csv", "-o", "new folder/Prices.table"];
    let outcome = desk.run(&import);
    let expected = "my prices.csv:4: column \"Cost\": \"1.250\" could mean 1.25 or 1250; give --decimal point";
    assert!(outcome.status == 1 && outcome.stderr.starts_with(expected), "{outcome:?}");
    assert!(!desk.path("new folder").exists());

    let outcome = desk.run(&[&import[..], &["--decimal", "comma"]].concat());
    assert!(outcome.status == 0 && outcome.stderr.starts_with("my prices.csv:3: warning: "), "{outcome:?}");
    assert_eq!(desk.succeed(&["table", "export", import[4]]), "_name,Name,Cost\nSword,Sword,1250\n");
    assert_eq!(desk.run(&[&import[..], &["--decimal", "dot"]].concat()).status, 2);
}

#[test]
fn every_table_that_is_replaced_is_kept_out_of_gits_sight() {
    let (desk, table) = (Desk::new(), "my game/Tables/Shop.table");
    let texts = ["Name,Cost\nSword,1\n", "Name,Cost\nBow,1.5\n", "Other\nx\n"].map(|csv| desk.import(csv, table));
    assert_eq!(desk.read("my game/Tables/.replaced/Shop.1.table"), texts[0]);
    assert_eq!(desk.read("my game/Tables/.replaced/Shop.2.table"), texts[1]);
    assert_eq!(desk.read("my game/Tables/.replaced/.gitignore"), "*\n");
    assert_eq!(texts[2], desk.import("Other\nx\n", "Fresh.table"));
    assert_eq!(desk.succeed(&["check", "my game"]), "");
}

#[test]
fn nothing_is_written_over_a_table_that_does_not_load_or_over_the_input() {
    let desk = Desk::new();
    desk.write("in.csv", "A\n1\n");
    desk.write("new.table", "format = 9\ncolumns = []\n");
    desk.write("fine.table", "columns = []\n");
    let commands = [
        (["table", "import", "in.csv", "-o", "new.table"], "until it loads"),
        (["table", "import", "in.csv", "-o", "in.csv"], "end it in .table"),
        (["table", "import", "fine.table", "-o", "fine.table"], "is a table already"),
        (["table", "export", "fine.table", "-o", "fine.table"], "another name"),
    ];
    for (command, cause) in commands {
        let before = desk.read(command[4]);
        let outcome = desk.run(&command);
        assert!(outcome.status == 1 && outcome.stderr.contains(cause), "{outcome:?}");
        assert_eq!(desk.read(command[4]), before);
    }
}

#[test]
fn only_a_file_that_needs_one_gets_a_byte_order_mark() {
    let desk = Desk::new();
    desk.import("_name,Title\n夜,=1+1\n", "Songs.table");
    let printed = desk.succeed(&["table", "export", "Songs.table", "--format", "tsv"]);
    assert_eq!(printed, "_name\tTitle\n夜\t'=1+1\n");
    desk.succeed(&["table", "export", "Songs.table", "-o", "Songs.TSV"]);
    assert_eq!(desk.read("Songs.TSV"), format!("\u{feff}{printed}"));
}
