//! JSON, CSV and TSV.

use serde_json::{Value as Json, json};

use super::{CHART, sheet};

#[test]
fn json_has_numbers_as_numbers_and_no_empty_cells() {
    let exported: Json = serde_json::from_str(&sheet(CHART).to_json().unwrap()).unwrap();
    let expected = json!([
        {"_name": "Easy 1", "Beat": 0, "Lane": 1, "Difficulty": "Easy"},
        {"_name": "Hard 1", "Beat": 4.0 / 3.0, "Lane": 2, "Hold": 1.5, "Difficulty": "Normal, Hard"},
        {"_name": "Chorus 1", "Beat": 16.5, "Lane": 3},
    ]);
    assert_eq!(exported, expected);
    assert_eq!(serde_json::from_str::<Json>(&sheet("columns = []").to_json().unwrap()).unwrap(), json!([]));
}

#[test]
fn csv_keeps_text_as_text() {
    let text = r#"columns = [{ name = "+A", type = "text" }, { name = "B", type = "number" }]
        rows = [{ _name = "@x", "+A" = "'=1+1", B = "-1/4" }, { _name = "y", "+A" = "a, \"b\"" }, { "+A" = " -3" }]"#;
    assert_eq!(sheet(text).to_csv().unwrap(), "_name,'+A,B\n'@x,'=1+1,-0.25\ny,\"a, \"\"b\"\"\",\n,' -3,\n");
}

#[test]
fn text_that_a_spreadsheet_would_convert_is_guarded() {
    let text = r#"columns = [{ name = "007", type = "text" }, { name = "B", type = "number" }]
        rows = [{ _name = "1/3", 007 = "TRUE", B = 1.125 }, { _name = "é 1", 007 = "a;=b", B = "1/3" }]"#;
    let expected = "_name\t'007\tB\n'1/3\t'TRUE\t1.1250\né 1\t\"a;=b\"\t0.3333333333333333\n";
    assert_eq!(["1:30 PM", "Mar 2024", "Easy 1"].map(crate::import::guarded), ["'1:30 PM", "'Mar 2024", "Easy 1"]);
    assert_eq!(sheet(text).to_tsv().unwrap(), expected);
    assert_eq!(sheet(text).to_file("TSV").unwrap(), format!("\u{feff}{expected}").into_bytes());
}

#[test]
fn errors_stop_an_export_and_warnings_do_not() {
    let broken = sheet(&CHART.replace("+ 0.5", "/ 0"));
    assert_eq!(broken.to_json().unwrap_err()[0].message, "row \"Chorus 1\", column \"Beat\": division by zero");
    assert_eq!(broken.to_csv().unwrap_err()[0].line, 17);
    assert_eq!(sheet(&CHART.replace("Chorus 1", "Hard 1")).to_csv().unwrap().matches("Hard 1").count(), 2);
}
