//! Importing over a table that exists.

use super::*;

const ENEMIES: &str = r#"# Tuned by ear.
format = 1
owner = "design"

columns = [
  { name = "Health", type = "integer" },
  { name = "Kind", type = "choice", options = ["Ground", "Air"] },
  { name = "Code", type = "text" },
  { name = "Reward", type = "number", formula = "=Health / 3" },
]

rows = [
  # The weak ones.
  { _name = "Slime", Health = 10, Kind = "Ground", Code = "1" },
  { _name = "Bat", Health = "=Slime.Health * 2", Kind = "Air" }, # Twice a slime.
]
"#;

fn over(earlier: &str, file: &str) -> Result<Written, Remark> {
    import(file, &Options::default(), Some(&sheet(earlier)))
}

fn remarks(written: &Written) -> Vec<String> {
    written.remarks.iter().map(Remark::to_string).collect()
}

#[test]
fn its_own_export_changes_nothing() {
    let earlier = sheet(ENEMIES);
    for format in ["csv", "tsv", "xlsx"] {
        let written = import(earlier.to_file(format).unwrap(), &Options::default(), Some(&earlier)).unwrap();
        assert_eq!((written.text.as_str(), remarks(&written)), (ENEMIES, vec![]));
    }
}

#[test]
fn types_formulas_comments_and_line_endings_stay() {
    let file = "_name,code,kind,health,Reward\nSlime,1,ground,12,3.33333333333333\nBat,,Air,20,7\nOrc,2,,5,\n";
    let written = over(&ENEMIES.replace('\n', "\r\n"), file).unwrap();
    let expected = ENEMIES
        .replace("= 10", "= 12")
        .replace("  { _name = \"Bat", "  # Twice a slime.\n  { _name = \"Bat")
        .replace(" }, # Twice a slime.", ", Reward = 7 },\n  { _name = \"Orc\", Health = 5, Code = \"2\" },");
    assert_eq!(written.text, expected.replace('\n', "\r\n"));
    assert!(
        remarks(&written)[0]
            .starts_with("line 2: column \"Reward\": the cell keeps its formula, which now gives \"4\"")
    );
}

#[test]
fn a_cell_that_does_not_fit_its_column_is_refused() {
    let file = |health: &str, kind: &str| format!("_name,Health,Kind\na,1,Air\nb,{health},{kind}\n");
    assert!(over(ENEMIES, &file("lots", "Air")).unwrap_err().text.contains("\"lots\" is not a number"));
    assert!(over(ENEMIES, &file("2", "Sea")).unwrap_err().text.contains("\"Sea\" is not one of Ground, Air"));
}

#[test]
fn what_goes_or_changes_is_said() {
    let written = over(ENEMIES, "_name,Health\nSlime,1.5\n").unwrap();
    assert_eq!(column(&written.text, "Reward"), "number: 0.5");
    let expected = [
        "column \"Health\" changes its type from integer to number",
        "column \"Kind\" is not in the file, and is removed",
        "column \"Code\" is not in the file, and is removed",
        "1 of the table's rows is not in the file, and is removed",
    ];
    assert_eq!(remarks(&written), expected);
}

#[test]
fn an_earlier_import_does_not_bind_the_next() {
    let files = ["A,B\n1,\n2,\n1O,\n", "A,B\n1,3\n2,4\n10,5\n", "A,B\n1.5,x\n2,y\n", "C\ntrue\n"];
    for pair in files.windows(2) {
        let [again, fresh] = [over(&text(pair[0]), pair[1]).unwrap().text, text(pair[1])].map(|text| sheet(&text));
        assert_eq!(again.to_json().unwrap(), fresh.to_json().unwrap());
    }
}

#[test]
fn rows_without_names_keep_those_that_they_had() {
    let written = over(&text("A,B\nx,1\ny,2\n"), "A,B\nw,0\nx,1\ny,2\n").unwrap();
    let again = sheet(&written.text);
    assert_eq!([0, 1, 2].map(|row| again.table().row_name(row)), ["Row 3", "Row 1", "Row 2"]);
}

const THIRDS: &str = "columns = [{ name = 'Name', type = 'text' }, { name = 'Power', type = 'number' }]\n\
    rows = [\n{ _name = 'Bat', Name = 'Bat', Power = '=10/3' },\n{ _name = 'Rat', Name = 'Rat', Power = '=20/3' },\n]\n";

#[test]
fn a_formula_outlasts_its_rounded_value_and_is_never_replaced_without_a_word() {
    let written = import("Name,Power\nBat,3.333333333\nRat,7\n", &Options::default(), Some(&sheet(THIRDS))).unwrap();
    assert!(written.text.contains("=10/3") && !written.text.contains("=20/3"), "{}", written.text);
    assert_eq!(written.remarks, [Remark::new(3, "column \"Power\": the file's value replaces a formula")]);
}

#[test]
fn a_name_that_is_there_twice_is_named_and_costs_the_other_rows_nothing() {
    let written = import("Name,Power\nBat,1\nRat,2\nRat,3\n", &Options::default(), Some(&sheet(THIRDS))).unwrap();
    assert_eq!(sheet(&written.text).table().row_names().collect::<Vec<_>>(), ["Bat", "Rat", "Row 1"]);
    assert!(written.remarks.contains(&Remark::new(4, "an earlier row is \"Rat\" too, so this one gets another name")));
}
