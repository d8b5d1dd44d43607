//! Files, types and what is said when they are wrong.

use beatwright_plugin::Value;
use beatwright_time::Fraction;

use super::{CHART, grid, problems, sheet, shown, table};
use crate::{MAX_BYTES, MAX_COLUMNS, Table};

fn error(text: &str) -> String {
    Table::parse(text).unwrap_err().to_string()
}

fn cell(kind: &str, toml: &str) -> String {
    let column = format!("{{ name = 'A', type = '{kind}', options = ['Easy', 'Hard'] }}");
    shown(&sheet(&format!("columns = [{column}]\nrows = [{{ A = {toml} }}]")), 0, 0)
}

#[test]
fn a_chart_reads_exactly() {
    let chart = sheet(CHART);
    assert_eq!(grid(&chart)[1], ["Hard 1", "1 1/3", "2", "1.5", "Normal, Hard"]);
    assert_eq!(chart.value(2, 0), Ok(&Value::Exact(Fraction::new(33, 2).unwrap())));
    assert_eq!(chart.value(2, 3), Ok(&Value::Empty));
    assert_eq!(chart.problems(), []);
    let table = chart.table();
    assert_eq!((table.text(), table.source(2, 0).as_str()), (CHART, "=4 * 4 + 0.5"));
    assert_eq!([0, 1, 2].map(|row| table.row_line(row)), [12, 15, 17]);
    assert_eq!((table.column(" lane "), table.column("Lanes"), table.row("hard 1")), (Some(1), None, Some(1)));
    assert!(table.is_formula(2, 0) && !table.is_formula(1, 0));
}

#[test]
fn each_type_takes_what_people_write() {
    for (kind, toml, expected) in [
        ("number", "0.1", "0.1"),
        ("number", "'16/3'", "5 1/3"),
        ("number", "' 125,89 '", "125.89"),
        ("number", "+1_000.5e-1", "100.05"),
        ("number", "1e20", "100000000000000000000"),
        ("number", "' =1+1'", "2"),
        ("number", "''", ""),
        ("integer", "0xff", "255"),
        ("integer", "2.0", "2"),
        ("bool", "true", "true"),
        ("bool", "'No'", "false"),
        ("choice", "' hard'", "Hard"),
        ("choices", "'easy;HARD, Easy,'", "Easy, Hard"),
        ("choices", "['hard', 'Easy']", "Hard, Easy"),
        ("color", "'#F80'", "#ff8800"),
        ("asset", r"'Music\曲.ogg'", "Music/曲.ogg"),
        ("row", "'Slime'", "Slime"),
        ("text", "1.50", "1.50"),
        ("text", "2027-01-02", "2027-01-02"),
        ("text", "\"'=1+1\"", "=1+1"),
        ("text", "' spaced '", " spaced "),
    ] {
        assert_eq!(cell(kind, toml), expected, "{kind} {toml}");
    }
}

#[test]
fn a_cell_that_does_not_fit_says_why() {
    for (kind, toml, cause) in [
        ("number", "nan", "is not a number"),
        ("number", "1e999", "too large"),
        ("number", "'1,250'", "could mean"),
        ("number", "[1]", "holds one value"),
        ("integer", "1.5", "1.5 is not a whole number"),
        ("integer", "'=1/2'", "0.5 is not a whole number"),
        ("bool", "2", "neither true nor false"),
        ("choices", "'Easy, Expert'", "\"Expert\" is not one of Easy, Hard"),
        ("color", "'reddish'", "not a colour"),
        ("asset", r"'C:\Music\a.ogg'", "relative path"),
        ("text", "{ a = 1 }", "holds one value"),
    ] {
        let found = cell(kind, toml);
        assert!(found.starts_with('!') && found.contains(cause), "{kind} {toml}: {found}");
    }
}

#[test]
fn problems_name_line_row_and_column_and_spoil_nothing_else() {
    let text =
        CHART.replace("Lane = 1", "\nLane = 'x'").replace("Hold = 1.5", "Hodl = 1").replace("Chorus 1", "Hard 1");
    let chart = sheet(&text.replace("Lane = 2", "lane = 2").replace("Lane = 3", "LANE = 4, Lane = 3"));
    assert_eq!(
        problems(&chart),
        [
            "error 13: row \"Easy 1\", column \"Lane\": \"x\" is not a number; write one like 4, 1.5, 16/3 or 5 1/3",
            "error 16: row \"Hard 1\", column \"Hodl\": there is no such column; did you mean \"Hold\"?",
            "error 18: row \"Hard 1\", column \"LANE\": the row has this key twice, in different letter case",
            "warning 18: row \"Hard 1\": the row on line 16 has the same name",
        ]
    );
    assert_eq!([shown(&chart, 0, 0), shown(&chart, 1, 1), shown(&chart, 2, 1)], ["0", "2", "3"]);
}

#[test]
fn foreign_keys_load_and_slips_are_pointed_out() {
    let foreign = "title = 'x'\ncolumns = [{ name = 'A', type = 'text', label = 'a' }]\n[tool]\nrows = [1]\n";
    assert_eq!(sheet(foreign).problems(), []);
    assert_eq!(
        problems(&sheet("columns = []\n[[row]]\n[[row]]\n")),
        ["error 2: `row` is not part of the format; did you mean \"rows\"?"]
    );
}

#[test]
fn faults_of_the_whole_file_name_line_and_cause() {
    for (old, new, expected) in [
        ("format = 1", "format = 2\nrows = 5", "line 1: format 2 is newer"),
        ("format = 1", "format = 2\n???", "line 1: format 2 is newer"),
        ("format = 1", "format = 0", "line 1: `format` must be"),
        ("format = 1", "format = 1\nformat = 1", "line 2: duplicate key `format`"),
        ("  # Hard, bar 1\n", "<<<<<<< HEAD\n=======\n>>>>>>> other\n", "line 14: the file has git conflict markers"),
        ("Lane = 2", "Lane = 2, 'Lane' = 3", "line 15: duplicate key `Lane`"),
        ("Lane = 2,", "Lane = 2", "line 15: "),
        ("Lane = 2", "Lane = 99999999999999999999", "line 15: not a 64-bit integer"),
        ("\"1 1/3\"", "4/3", "line 15: a fraction goes in quotes"),
        ("\"1 1/3\"", "1 1/3", "line 15: a fraction goes in quotes"),
        ("\"Easy\" },", "\"Easy\" }", "line 15: missing comma"),
        ("\"Hold\", type", "\"Lane\", type", "line 6: there are two columns called \"Lane\""),
        ("\"Hold\", type", "\"_name\", type", "line 6: a column cannot be called _name"),
        ("\"integer\"", "\"int\"", "line 5: \"int\" is not a column type"),
        (", type = \"integer\"", "", "line 5: column \"Lane\" needs a type"),
        ("  # Easy, bar 1", "  7,", "line 11: each item of this list"),
        ("3 },\n]\n", "3 },\n]\n[[rows]]\n", "line 10: duplicate key `rows`"),
        ("3 },\n]\n", "3 },\n", "line 17: unclosed array"),
    ] {
        let found = error(&CHART.replace(old, new));
        assert!(found.starts_with(expected), "{new}: {found}");
    }
    assert!(error("").contains("needs a `columns` list"));
    assert!(error("columns = []\n[rows]\n").starts_with("line 2: `rows` must be a list"));
}

#[test]
fn marker_like_text_in_a_string_is_no_conflict() {
    let text = "columns = [{ name = 'A', type = 'text' }]\n[[rows]]\nA = '''\nTitle\n=======\n'''\n";
    assert_eq!(table(text).source(0, 0), "Title\n=======\n");
    assert!(!error(&format!("{text}oops")).contains("conflict"));
}

#[test]
fn limits_are_named() {
    assert!(error(&" ".repeat(MAX_BYTES + 1)).contains("128 MiB"));
    let columns = |count| (0..count).map(|n| format!("{{ name = 'C{n}', type = 'text' }},")).collect::<String>();
    assert!(error(&format!("columns = [{}]", columns(MAX_COLUMNS + 1))).contains("1000 columns"));
    assert!(
        error(&format!("columns = [{}]\nrows = [{}]", columns(MAX_COLUMNS), "{},".repeat(10_001))).contains("cells")
    );
    assert!(error(&format!("rows = {}", "[".repeat(100_000))).contains("recurs"));
}
