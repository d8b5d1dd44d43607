//! The formula language.

use beatwright_plugin::Value;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{grid, problems, sheet, shown, table};
use crate::Sheet;

const ENEMIES: &str = r#"
columns = [{ name = "Health", type = "number" }, { name = "Becomes", type = "row", table = "Enemies" }]
rows = [{ _name = "Slime", Health = 10, Becomes = "King Slime" }, { _name = "King Slime", Health = "=Slime.Health * 3" }]"#;

const WAVES: &str = r#"columns = [
  { name = "Result", type = "text" },
  { name = "Bar", type = "integer" },
  { name = "Step", type = "number" },
  { name = "Beat", type = "number", formula = "=Bar * 4 + Step" },
  { name = "Max Health", type = "number" },
  { name = "Enemy", type = "row", table = "Enemies" },
]
rows = [
  { _name = "Wave 1", Bar = 2, Step = "1/3", Enemy = "slime" },
  { _name = "Boss", Bar = 5, "Max Health" = 7 },
  { _name = "End", Beat = 1 },
]"#;

fn with_enemies(text: &str) -> Sheet {
    let enemies = table(ENEMIES);
    Sheet::evaluate(table(text), &mut |name| name.eq_ignore_ascii_case("Enemies").then(|| enemies.clone()))
}

/// What `formula` comes to in the first row of the waves.
fn result(formula: &str) -> String {
    let mut text = WAVES.to_owned();
    table(WAVES).set_cell(0, 0, &format!("={formula}")).unwrap().apply(&mut text);
    shown(&with_enemies(&text), 0, 0)
}

#[test]
fn the_functions_that_spreadsheet_users_reach_for_are_there() {
    let cases = [
        ("COUNTIF(*.Bar, \">=2\") & countif(*.Bar, 5) & COUNTIF(*.Bar, \"<>5\") & COUNTIF(*.Enemy, \"SLIME\")", "2121"),
        ("SUMIF(*.Bar, \"<9\", *.Beat) & \" \" & AVERAGEIF(*.Bar, \">0\")", "28 1/3 3.5"),
        ("XLOOKUP(30, Enemies!*.Health, Enemies!*.Health) + XLOOKUP(5, *.Bar, *.[Max Health])", "37"),
        ("XLOOKUP(9, *.Bar, *.Beat, \"none\")", "none"),
        ("XLOOKUP(9, *.Bar, *.Beat)", "!no row has \"9\" in column \"Bar\""),
        ("SUMIF(*.Bar, 1, Enemies!*.Health)", "!both columns must be of one table"),
        (
            "IFS(Bar > 2, 1 / 0, Bar > 1, \"b\") & SWITCH(Bar, 1, \"x\", 2, \"y\") & SWITCH(7, 1, 2, 3) & CHOOSE(Bar, 8, 9)",
            "by39",
        ),
        (
            "TEXT(Beat, \"00.00\") & TEXT(-2.5, \"0\") & TEXTJOIN(\"-\", true, 1, \"\", REPT(\"ab\", 2))",
            "08.33-31-abab",
        ),
        (
            "FIND(\"b\", \"曲Bb\") & SEARCH(\"b\", \"曲Bb\") & EXACT(\"a\", \"A\") & ISERROR(1 / 0) & ISODD(-3)",
            "32falsetruetrue",
        ),
        ("LOG(1000) + LOG(8, 2) + QUOTIENT(-7, 2) + PRODUCT(Step, 6) + VALUE(\"1,5\")", "6.5"),
    ];
    for (formula, expected) in cases {
        assert_eq!(result(formula), expected, "{formula}");
    }
}

#[test]
fn rows_that_read_only_other_tables_are_worked_out_again_only_when_those_change() {
    let text = WAVES.replace("=Bar * 4 + Step", "=Enemy.Health + SUM(Enemies!*.Health)");
    let (enemies, stronger) = (table(ENEMIES), table(&ENEMIES.replace("= 10", "= 20")));
    let first = Sheet::evaluate(table(&text), &mut |_| Some(enemies.clone()));
    let edited =
        |typed| std::sync::Arc::new(first.table().spliced(&first.table().set_cell(2, 3, typed).unwrap()).unwrap());
    let is_shared = |sheet: &Sheet| std::ptr::eq(sheet.value(0, 3).unwrap(), first.value(0, 3).unwrap());

    let same = first.following(edited("=Enemies!Slime.Health"), &mut |_| Some(enemies.clone()));
    assert_eq!((shown(&same, 0, 3), shown(&same, 2, 3), is_shared(&same)), ("50".into(), "10".into(), true));
    let changed = first.following(edited("2"), &mut |_| Some(stronger.clone()));
    assert_eq!(shown(&changed, 0, 3), "100");
    let own = edited("=Waves!Boss.Bar");
    let circular =
        first.following(own.clone(), &mut |name| Some(if name == "Waves" { &own } else { &enemies }.clone()));
    assert_eq!((shown(&circular, 2, 3), is_shared(&circular)), ("5".into(), false));
}

fn check(cases: &[(&str, &str)]) {
    for (formula, expected) in cases {
        assert_eq!(result(formula), *expected, "={formula}");
    }
}

#[test]
fn arithmetic_is_exact_and_binds_as_at_school() {
    check(&[
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("10 - 3 - 2 & 12 / 3 / 2", "52"),
        ("-2 ^ 2 + 2 ^ 3 ^ 2 + 2 ^ -1", "508.5"),
        ("0.1 + .2 = 0.3", "true"),
        ("5 1/3 * 3 + 1e2", "116"),
        ("-7 % 3 & MOD(5.5, 2)", "21.5"),
        ("SQRT(4/9) & ' ' & POWER(8, 2/3)", "2/3 4"),
        ("ROUND(SQRT(2), 3)", "1.414"),
        ("2 ^ 70 > 2 ^ 69", "true"),
        ("'b' > 'A' & ''", "true"),
        ("AND(1 <> 2, 1 != 2, 2 >= 2, 1 <= 2, 'easy' == \"EASY\", '10' > 9)", "true"),
    ]);
}

#[test]
fn functions_work_in_any_letter_case() {
    check(&[
        ("round(2.5) & Round(-2.5) & ROUND(1250, -2)", "3-31300"),
        ("ROUNDUP(-1.21, 1) & ROUNDDOWN(-1.29, 1) & TRUNC(-1.9) & INT(-1.1)", "-1.3-1.2-1-2"),
        ("FLOOR(Beat, 0.25) & ' ' & CEILING(Beat) & ' ' & CEIL(-1.5) & ' ' & MROUND(0.7, 1/3)", "8.25 9 -1 2/3"),
        ("ABS(-2) & SIGN(-0.1) & CLAMP(9, 1, 4) & CLAMP(-9; 1; 4)", "2-141"),
        ("ROUND(SIN(PI() / 2) + COS(0) + LN(EXP(2)), 9)", "4"),
        ("MIN(3, 1, 2) & MAX(3, 1) & SUM(1, 2) & AVERAGE(1, 3, [Max Health]) & COUNT('a', [Max Health])", "13321"),
        ("IF(Bar > 1, 'late', 1 / 0) & IF(FALSE, 1) & IFERROR(1 / 0, '!')", "late!"),
        ("OR(true, 1 / 0) & NOT(1) & ISBLANK([Max Health])", "truefalsetrue"),
        ("CONCAT(UPPER('é'), LOWER('B'), TRIM(' c '), LEN('曲曲'))", "Ébc2"),
        ("LEFT('曲abc') & RIGHT('abc', 2) & MID('abcd', 2, 2) & RIGHT('x', 9)", "曲bcbcx"),
        ("SUBSTITUTE('a-b', '-', \"\"\"\") & CONTAINS('Normal, Hard', 'hard')", "a\"btrue"),
    ]);
}

#[test]
fn references_reach_rows_and_tables() {
    check(&[
        ("bar * 4 + STEP", "8 1/3"),
        ("_name & ROW() & Boss.[max health] & [Wave 1].Bar", "Wave 1172"),
        ("Enemy & Enemy.Health & Enemy.Becomes.Health & Boss.Enemy.Health", "Slime1030"),
        ("Enemies![King Slime].Health + LOOKUP('Enemies', Enemy, 'Health') + LOOKUP('Boss', 'Beat')", "60"),
        ("NEXT(Beat) & PREVIOUS(Beat, '-') & NEXT(NEXT(_name))", "20-End"),
        ("SUM(*.Beat) & ' ' & MAX(Enemies!*.Health, 5) & COUNT(*.Bar)", "29 1/3 302"),
    ]);
    assert_eq!(with_enemies(WAVES).reads(), ["Enemies"]);
    assert_eq!(sheet(WAVES).reads(), ["Enemies"]);
    assert_eq!(
        problems(&with_enemies(&WAVES.replace("slime", "Slim"))),
        [
            "error 10: row \"Wave 1\", column \"Enemy\": there is no row \"Slim\" in table \"Enemies\"; did you mean \"Slime\"?"
        ]
    );
}

#[test]
fn a_failing_formula_says_why() {
    let deep = format!("{}1{}", "(".repeat(100), ")".repeat(100));
    for (formula, cause) in [
        ("1 / (Bar - 2)", "division by zero"),
        ("0 ^ -1", "division by zero"),
        ("SQRT(-1)", "not a real number"),
        ("10 ^ 400", "too large"),
        ("Stpe", "there is no column \"Stpe\"; did you mean \"Step\"?"),
        ("ROND(1)", "did you mean \"ROUND\"?"),
        ("Bos.Bar", "did you mean \"Boss\"?"),
        ("Enemi.Health", "did you mean \"Enemy\"?"),
        ("Bar.Health", "\"Bar\" must be a row column"),
        ("Items!Key.Price", "there is no table \"Items\""),
        ("Enemies!Slime", "name a row and a column"),
        ("Max Health", "goes in brackets"),
        ("*.Beat", "belongs inside a function"),
        ("SUM(Enemies!*.Becomes)", "\"King Slime\" is not a number"),
        ("ROUND()", "ROUND takes 1 or 2 values, not 0"),
        ("(1", "needs a closing )"),
        ("'a", "a closing ' is missing"),
        ("", "needs a value"),
        ("Result", "cycle"),
        ("COUNT(*.Result)", "cycle"),
        (&deep, "nested more than 64 deep"),
        (&"-".repeat(4000), "nested more than 64 deep"),
        (&"1+".repeat(3000), "limit of 4096 bytes"),
    ] {
        let found = result(formula);
        assert!(found.starts_with('!') && found.contains(cause), "={formula}: {found}");
    }
    assert_eq!(result(&format!("{}1", "1+".repeat(2000))), "2001");
}

#[test]
fn an_error_reaches_only_the_cells_that_read_it() {
    let found = grid(&sheet(
        "columns = [{ name = 'A', type = 'number' }]
        rows = [{ _name = 'a', A = '=b.A' }, { _name = 'b', A = '=c.A' }, { _name = 'c', A = '=IFERROR(b.A, 1)' },
          { _name = 'd', A = '=e.A' }, { _name = 'e', A = '=1/0' }, { _name = 'f', A = '=2' }, { _name = 'f', A = '=f.A' }]",
    ));
    let cycle = "!formulas form a cycle: row \"b\", column \"A\" → row \"c\", column \"A\" → row \"b\", column \"A\"";
    assert_eq!([&found[0][1], &found[1][1], &found[2][1]], [cycle; 3]);
    assert_eq!(found[3][1], "!it depends on row \"e\", column \"A\", where division by zero");
    assert_eq!([&found[5][1], &found[6][1]], ["2", "!the rows on lines 3 and 3 are both called \"f\""]);
}

#[test]
fn a_cycle_through_another_table_is_found() {
    let text = |other| {
        format!("columns = [{{ name = 'A', type = 'number' }}]\nrows = [{{ _name = 'r', A = '={other}!r.A' }}]")
    };
    let found =
        Sheet::evaluate(table(&text("Two")), &mut |name| Some(table(&text(if name == "Two" { "One" } else { "Two" }))));
    assert!(shown(&found, 0, 0).contains("cycle"));
    assert_eq!(found.reads(), ["One", "Two"]);
}

#[test]
fn chains_may_be_as_long_as_the_table() {
    let long = sheet(&format!(
        "columns = [
          {{ name = 'Share', type = 'number', formula = 'Up / MAX(*.Down)' }},
          {{ name = 'Up', type = 'integer', formula = 'PREVIOUS(Up) + 1' }},
          {{ name = 'Down', type = 'integer', formula = 'NEXT(Down) + 1' }},
          {{ name = 'Doubled', type = 'text', formula = 'PREVIOUS(Doubled & Doubled, 1)' }},
        ]\nrows = [{}]",
        "{},".repeat(100_000)
    ));
    assert_eq!(long.value(0, 2), Ok(&Value::from(100_000)));
    assert_eq!([shown(&long, 99_999, 0), shown(&long, 99_999, 1)], ["1", "100000"]);
    assert!(shown(&long, 99_999, 3).ends_with("over the limit of 4096 bytes"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn thirds_and_sevenths_come_back_whole(whole in -9999..9999_i64, divisor in 1..999_i64) {
        prop_assert_eq!(result(&format!("({whole} / {divisor} + Step) * {divisor} - {divisor} / 3")), whole.to_string());
    }

    #[test]
    fn a_mangled_formula_spoils_only_its_cell(
        formula in r#"(Bar|Enemy|Enemies|SUM\(|MID\(|ROUND\(|9e18|[0-9é"'.,;!*/^%&<=() e\[\]-]){0,12}"#,
    ) {
        let mut text = WAVES.to_owned();
        table(WAVES).set_cell(0, 0, &format!("={formula}")).unwrap().apply(&mut text);
        prop_assert!(problems(&with_enemies(&text)).iter().all(|problem| problem.contains("column \"Result\"")));
    }
}

#[test]
fn numbers_that_are_kept_as_text_compare_as_numbers() {
    check(&[("'160' > '40'", "true"), ("'007' = '7'", "false"), ("'10 a' > '9 a'", "false")]);
}
