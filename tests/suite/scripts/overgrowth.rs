//! Values that grow where Rhai's own limits do not look.

use super::errors::assert_stops;
use super::*;

const LONG_TEXT: &str = r#"let long = "a"; for turn in 0..19 { long += long; }"#;

#[track_caller]
fn assert_each_stops(lines: &[&str], cause: &str) {
    for line in lines {
        assert_stops(&format!("fn step() {{ {LONG_TEXT}\n{line}\n}}"), 2, cause);
    }
}

#[test]
fn no_way_of_nesting_goes_past_the_deepest() {
    let ways = [
        "let a = []; loop { a = [take(a)]; }",
        "let a = #{}; loop { a = #{ inner: take(a) }; }",
        "loop { this = #{ inner: this }; }",
        "let a = #{}; loop { let b = #{}; b.inner = take(a); a = b; }",
        "let a = [[]]; loop { a[0] = a; }",
        "let a = []; loop { a.push(a); a.chop(1); }",
        "let a = []; loop { a.insert(0, a); a.truncate(1); }",
        "let a = [0]; loop { a.set(0, a); }",
        "let a = []; loop { a.pad(2, a); a.chop(1); }",
        "let a = [[]]; loop { a[0] = a + []; }",
        "let a = [[]]; loop { a[0].append(a); a[0].chop(1); }",
        "let a = [[]]; loop { a[0].splice(0..9, a); }",
        "let a = #{}; loop { a.set(\"inner\", a); }",
        "let a = #{ inner: #{} }; loop { a.inner.mixin(a); }",
        "let a = #{ inner: #{} }; loop { a.inner += a; }",
        "let a = [[]]; loop { a[0].call(Fn(\"push\"), a); a[0].chop(1); }",
        "let all = []; all.pad(19000, 0); all.reduce(|inner| [0].map(|| inner));",
        "let all = []; all.pad(19000, 0); all.reduce(|inner| || inner);",
    ];
    assert_each_stops(&ways, "at most 64 levels");
}

#[test]
fn a_closure_cannot_be_kept_where_it_could_hold_itself() {
    let ways = [
        "let f = || 1; loop { let g = f; f = || g.call(); }",
        "let f; f = || f;",
        "let a = []; let b = []; a.push(|| b);",
        "let a = []; a += || a;",
        "let a = #{}; a.f = || a;",
        "let a = []; let b = []; a.append([0].map(|| || b));",
        "let a = [[]]; let b = []; a.reduce(\"push\", || b);",
    ];
    assert_each_stops(&ways, "cannot be assigned or put into an array or a map");
    assert_each_stops(&["let f = || 1; loop { f = f.curry(f, f); }"], "in place of curry");
    for name in ["curry", "eval"] {
        assert_stops(&format!("fn step() {{ Fn(\"{name}\").call(|| 1, 2); }}"), 1, name);
    }
    let doubling = "let f = || 1;".to_owned() + &"let a = f; let b = f; let f = || a.call() + b.call();".repeat(30);
    assert_each_stops(&[&doubling], "a closure captures at most");
}

#[test]
fn text_and_keys_are_measured_before_they_are_made() {
    assert_each_stops(
        &["long.replace(\"a\", long);", "long.replace('a', long);", "long.replace(\"\", \"ab\");"],
        "bytes of text",
    );
    let keys = [
        "let map = #{}; map[long] = 1;",
        "let all = [#{}]; all[0][long] = 1;",
        "let all = #{ rows: [#{}] }; all.rows[0][long] = 1;",
        "let map = #{}; let keys = [long]; map[keys[0]] = 1;",
        "let map = #{}; map.set(long, 1);",
        "parse_json(`{\"${long}\": 1}`);",
    ];
    assert_each_stops(&keys, "key has at most 256 bytes");
}

#[test]
fn constants_are_not_doubled_while_a_script_is_compiled() {
    for (first, doubled) in [("[1]", "[LAST, LAST]"), ("\"a\"", "`${LAST}${LAST}`")] {
        let next = |at: usize| format!("const C{} = {};", at + 1, doubled.replace("LAST", &format!("C{at}")));
        let constants = String::from_iter((0..45).map(next));
        assert_stops(&format!("\nfn step() {{ const C0 = {first}; {constants} print(C45); }}"), 2, "runaway memory");
    }
}

#[test]
fn a_script_with_endless_names_is_refused() {
    let variables = String::from_iter((0..300_000).map(|at| format!("let a{at} = 1;")));
    assert_stops(&format!("\nfn step() {{ {variables} }}"), 2, "takes over 1s to read");
    assert_stops(&String::from_iter((0..2001).map(|at| format!("fn f{at}() {{}} "))), 1, "functions");
}

#[test]
fn the_game_cannot_be_flooded() {
    let floods = ["loop { send(\"Hi\", long); }", "loop { send(long); }", "for at in 0..99 { save(`${at}`, long); }"];
    assert_each_stops(&floods, "over 16 MiB");
    assert_stops(&format!("fn draw() {{ {LONG_TEXT}\ndraw_text(long, point(0, 0), 1, \"#fff\"); }}"), 2, "over 16 MiB");
    assert_stops(
        &format!("{LONG_TEXT}\nfor at in 0..99 {{ setting(`A${{at}}`, 1, #{{ doc: long }}); }}"),
        2,
        "over 16 MiB",
    );

    let game = played(&format!("fn step() {{ {LONG_TEXT} send(\"Hi\", long); }}"), "", 0.1);
    assert!(game.playback.game.recorded_bytes() > game.times_of("Hi").len() << 19);
}

#[test]
fn the_stack_is_watched_when_each_call_nests_deeply() {
    let nested = "(1 + ".repeat(25) + "this.step()" + &")".repeat(25);
    assert_stops(&format!("\nfn step() {{ {nested} }}"), 2, "expressions in them went too deep");
}

#[test]
fn ordinary_closures_recursion_and_containers_work_as_in_rhai() {
    let script = r#"
        fn adder(more) { |number| number + more }
        fn depth(left) { if left == 0 { 0 } else { let sum = 1; for turn in 0..1 { sum += this.depth(left - 1); } sum } }
        fn start() {
            let total = 0;
            let count = |number| total += number;
            [1, 2, 3].map(adder(10)).for_each(|| count.call(this));
            let grid = #{ rows: [[0, 0]] };
            let row = 0;
            grid.rows[row][row + 1] = "a-b";
            grid.rows[0][1].replace("-", "++");
            grid.rows.push([|| 7]);
            grid.rows[0].insert(0, 5);
            grid.mixin(parse_json(`{"more": [1]}`));
            print(`${total} ${grid.rows[0]} ${grid.rows[1][0].call()} ${grid.more} ${this.depth(38)}`);
        }"#;
    assert_prints(&played(script, "", 0.1), &[r#"36 [5, 0, "a++b"] 7 [1] 38"#]);
    assert_stops("const ALL = [1];\nfn step() { ALL.push(2); }", 2, "constant");
}

#[test]
fn save_data_stops_growing_at_its_limit_and_what_it_has_can_still_be_changed() {
    let fill = "this.n += 1; save(`key ${this.n}`, long); save(\"Count\", this.n);";
    let mut game = played(&format!("state(\"n\", 0); fn step() {{ {LONG_TEXT} {fill} }}"), "", 1.0);
    game.with(|_, outside| {
        let kept = (1..60).filter(|number| outside.saves.get(&format!("key {number}")).text().is_some()).count();
        assert!(kept == 31 && outside.saves.get("Count").integer() > Some(50), "{kept}");
        assert!(outside.saves.problems()[0].text.contains("at most 16 MiB, so \"key 32\" is not saved"));
    });
}
