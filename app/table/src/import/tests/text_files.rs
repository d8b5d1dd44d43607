//! CSV and TSV as people save them.

use super::*;
use crate::MAX_IMPORTED_BYTES;
use crate::import::{DateOrder, Mark};

const CLEAN: &str = "Name,Health,Speed,Added,Boss,Notes
Slime,1200,1.5,2024-03-01,false,Green blob
Café bat,25,0.25,2024-11-15,false,\"Flies, bites\"
Dragon,50000,12.75,2025-01-20,true,
";

fn with_semicolons() -> String {
    CLEAN.replace(',', ";").replace("; ", ", ").replace('.', ",")
}

#[test]
fn types_are_inferred_and_rows_take_their_names() {
    let table = text(CLEAN);
    assert_eq!(column(&table, "Health"), "integer: 1200 | 25 | 50000");
    assert_eq!(column(&table, "Speed"), "number: 1.5 | 0.25 | 12.75");
    assert_eq!(column(&table, "Boss"), "bool: false | false | true");
    assert_eq!(column(&table, "Notes"), "text: Green blob | Flies, bites | ");
    assert_eq!(sheet(&table).table().row_name(1), "Café bat");
    assert!(text("A,B\nx,1\nx,2\n").contains("{ _name = \"Row 2\", A = \"x\", B = 2 }"));
    assert!(text(",A\nx,1\n").contains("{ _name = \"x\", A = 1 }"));
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_files_table() {
    let each_line = |change: fn(&str) -> String| CLEAN.lines().map(change).collect::<String>();
    let variants = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n  \n,,,,,\n"),
        CLEAN.trim_end().to_owned(),
        with_semicolons(),
        with_semicolons().replace("1200", "1.200").replace("50000", "50\u{202f}000"),
        format!("sep=;\r\n{}", with_semicolons()),
        with_semicolons().replace(';', "\t"),
        CLEAN.replace("1200", "\"1,200\"").replace("50000", "5e4").replace("25,0.25", "２５,25%"),
        CLEAN.replace(',', " , ").replace("Flies ,  bites", "Flies, bites"),
        CLEAN.replace("Green blob", "\u{a0}Green\u{a0}blob").replace('é', "e\u{301}"),
        CLEAN.replace("false", "FALSE").replace("true", "WAHR"),
        CLEAN
            .replace("2024-03-01", "1/3/2024")
            .replace("2024-11-15", "15/11/2024")
            .replace("2025-01-20", "20 Jan 2025"),
        each_line(|line| format!(",{line},,\n")),
        format!("Enemies, second draft\n\n{CLEAN}"),
        format!("Enemies,,,,,\nAuthor:,Design,,,,\nVersion,3,,,,\n{CLEAN}"),
        format!("About,Figures,,,,\n{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        format!("{CLEAN}Total,51225,14.5,,,\n\nFigures are for level one\n"),
        CLEAN.replace("Dragon", "Name,Health,Speed,Added,Boss,Notes\n# Bosses\nDragon"),
    ];
    for variant in variants {
        assert_eq!(text(&variant), text(CLEAN), "{variant}");
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide: Vec<_> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
        assert_eq!(text(wide), text(CLEAN));
    }
}

#[test]
fn text_stays_text() {
    let table = text(
        "Code,Metre,Sum,Said,Serial\n007,4/4,=1+1,\"a \"\"b\"\"\r\nc\",12345678901234567890\n12,3/4,'Til ,\"Big\" Bob,1\n",
    );
    assert_eq!(column(&table, "Code"), "text: 007 | 12");
    assert_eq!(column(&table, "Metre"), "text: 4/4 | 3/4");
    assert_eq!(column(&table, "Sum"), "text: =1+1 | 'Til");
    assert_eq!(column(&table, "Said"), "text: a \"b\"\nc | \"Big\" Bob");
    assert_eq!(column(&table, "Serial"), "text: 12345678901234567890 | 1");
}

#[test]
fn the_engines_columns_get_their_spelling_and_type() {
    let table =
        text("beat; LANE ;hold;difficulty;id\n1 1/3;01;;easy;7\n2,333333333;2;½;\"normal;Expert\";8\n6/2;3;;;\n");
    assert_eq!(column(&table, "Beat"), "number: 1 1/3 | 2 1/3 | 3");
    assert_eq!(column(&table, "Lane"), "integer: 1 | 2 | 3");
    assert_eq!(column(&table, "Hold"), "number:  | 0.5 | ");
    assert_eq!(column(&table, "Difficulty"), "choices: Easy | Normal, Expert | ");
    assert_eq!(column(&table, "ID"), "text: 7 | 8 | ");
    assert_eq!(column(&text("beat,event,value\n1,Rotate,90\n"), "Value"), "text: 90");
    assert_eq!(column(&text("id,difficulty\n1,3\n"), "difficulty"), "integer: 3");
}

#[test]
fn the_engines_words_in_other_data_mean_nothing() {
    assert_eq!(column(&text("Name,Kind,Key\nDuck,Action,Down\nJump,Action,Up\n"), "Key"), "text: Down | Up");
    assert_eq!(column(&text("Action,Down\nMove,S\n"), "Down"), "text: S");
}

#[test]
fn a_difficulty_is_matched_however_it_is_typed() {
    let table = text("Beat,Lane,Difficulty\n0,1,Ｅａｓｙ\n1,1,hard.\n2,1,-\n3,1,\"Easy\nHard\"\n");
    assert_eq!(column(&table, "Difficulty"), "choices: Easy | Hard |  | Easy, Hard");
}

#[test]
fn what_is_ambiguous_is_refused_and_its_option_settles_it() {
    let given = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        options
    };
    let cases: [(&[u8], &[&str], Options, &str); 12] = [
        (
            b"N;A\nx;1.234\n",
            &["line 2", "\"1.234\"", "--decimal"],
            given(|o| o.decimal = Some(Mark::Comma)),
            "integer: 1234",
        ),
        (
            b"N,A\nx,\"1,234\"\n",
            &["line 2", "1.234 or 1234"],
            given(|o| o.decimal = Some(Mark::Comma)),
            "number: 1.234",
        ),
        (
            b"N\tA\nx\t1.234\n",
            &["line 2", "--decimal point"],
            given(|o| o.decimal = Some(Mark::Point)),
            "number: 1.234",
        ),
        (
            b"N,A\nx,y\nx,caf\xe9\n",
            &["line 3", "UTF-8", "--encoding"],
            given(|o| o.encoding = Some("latin1".into())),
            "text: y | café",
        ),
        (b"A\0\n\0x\0", &["line 1", "--encoding"], given(|o| o.encoding = Some("utf-16le".into())), "text: x"),
        (b"N,A\nx,1\ny\n", &["line 3", "\"y\"", "--short-rows"], given(|o| o.short_rows = true), "integer: 1 | "),
        (
            b"N,A\nx,1\ny,1,5\n",
            &["line 3", "\"5\"", "--skip-line 3"],
            given(|o| o.skipped_lines = vec![3]),
            "integer: 1",
        ),
        (b"A\n1,5\n2,5\n", &["line 2", "--separator"], given(|o| o.separator = Some(';')), "number: 1.5 | 2.5"),
        (
            b"N,A\n,m/s\nx,1\ny,2\n",
            &["line 2", "\"m/s\"", "units"],
            given(|o| o.skipped_lines = vec![2]),
            "integer: 1 | 2",
        ),
        (b"A,2\nx,1\n", &["line 1", "--header-line 1"], given(|o| o.header_line = Some(1)), "text: x"),
        (
            b"A\n01/02/2024\n",
            &["line 2", "--dates"],
            given(|o| o.dates = Some(DateOrder::MonthFirst)),
            "text: 2024-01-02",
        ),
        (
            b"A\n1\n03-Jan\n",
            &["line 3", "fraction", "--text"],
            given(|o| o.text_columns = vec!["a".into()]),
            "text: 1 | 03-Jan",
        ),
    ];
    for (bytes, mentions, options, settled) in cases {
        let message = refusal(bytes);
        assert!(mentions.iter().all(|mention| message.contains(mention)), "{message}");
        assert_eq!(column(&import(bytes, &options, None).unwrap().text, "A"), settled);
    }
}

#[test]
fn what_is_wrong_is_refused_with_its_place() {
    let cases = [
        ("", "the file is empty"),
        ("A,B\n\"x\ny\",1\nz,\"open\nw,2\n", "line 4: a quote opens a field"),
        ("A,B\nx,\"open\ny,\"closed\"\n", "line 2: a quote opens a field"),
        ("A,a\n1,2\n", "line 1: columns 1 and 2 are both called \"a\""),
        ("A,B\n1,2\n3,#DIV/0!\n", "line 3: column \"B\": \"#DIV/0!\" is a spreadsheet's error"),
        ("Beat,Lane\n1,1\nsoon,2\n", "line 3: column \"Beat\": \"soon\" is not a number"),
        ("Beat,Lane\n1,1\nn/a,2\n", "line 3: column \"Beat\": \"n/a\" is not a number"),
        ("Beat,Lane,Hold\n0,1,\n1,5,2,\n", "line 3: this line has more fields than the header, so \"1,5\""),
        ("Beat,Lane\n1,1.5\n", "line 2: column \"Lane\": 1.5 is not a whole number"),
        ("Beat;Lane\n4,5;1\n4.125;2\n", "line 3: column \"Beat\": \"4.125\" could mean"),
        ("Beat,Tempo,Metre\n0,120,3/4\n", "line 2: column \"Metre\": \"3/4\" is a time signature"),
        ("Speed,Lanes\n1.5,\"1,2\"\n", "line 2: column \"Lanes\": \"1,2\" is a number only with a decimal comma"),
    ];
    for (file, start) in cases {
        assert!(refusal(file).starts_with(start), "{}", refusal(file));
    }
}

#[test]
fn what_is_assumed_is_said() {
    let file = "Enemies\nName,Health,Level\na,1,1\nb,n/a,2\nc,3,Boss\nTotal,4,\n";
    let written = import(file, &Options::default(), None).unwrap();
    assert_eq!(column(&written.text, "Health"), "integer: 1 |  | 3");
    assert_eq!(column(&written.text, "Level"), "text: 1 | 2 | Boss");
    assert_eq!(written.remarks.iter().map(|remark| remark.line).collect::<Vec<_>>(), [2, 4, 5, 6]);
    assert_eq!(import(file, &Options { last_line: Some(6), ..Options::default() }, None).unwrap().row_count, 4);
    assert_eq!(column(&text("Name,Health\na,1\nb,2\nTotal,9\n"), "Health"), "integer: 1 | 2 | 9");
}

#[test]
fn files_past_the_limits_are_refused() {
    assert!(refusal("a\n".repeat(1_000_001)).contains("1000000 rows"));
    assert!(refusal(vec![b'a'; MAX_IMPORTED_BYTES + 1]).contains("32 MiB"));
    assert!(refusal((0..1002).map(|column| format!("c{column},")).collect::<String>()).contains("1000 columns"));
    assert!(refusal(format!("a;b\n{}", ";".repeat(20_000))).contains("16384 fields"));
}
