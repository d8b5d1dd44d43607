//! JSON and CSV.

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
fn errors_stop_an_export_and_warnings_do_not() {
    let broken = sheet(&CHART.replace("+ 0.5", "/ 0"));
    assert_eq!(broken.to_json().unwrap_err()[0].message, "row \"Chorus 1\", column \"Beat\": division by zero");
    assert_eq!(broken.to_csv().unwrap_err()[0].line, 17);
    assert_eq!(sheet(&CHART.replace("Chorus 1", "Hard 1")).to_csv().unwrap().matches("Hard 1").count(), 2);
}
