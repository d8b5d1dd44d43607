//! Commands that work, and commands that fail in each way.

use beatwright_plugin::editor::{Arguments, Command, Editor, Outcome};
use beatwright_plugin::time::Fraction;
use beatwright_plugin::{Value, vec2};

/// Drops the first note, delays the others, and adds one at the playhead.
fn shift(editor: &Editor<'_>, arguments: &Arguments) -> Outcome {
    let (playhead, beats) = (editor.playhead().ok_or("no chart is open")?, arguments.get::<i64>("beats")?);
    let chart = editor.table(&playhead.chart)?;
    editor.remove_row(&chart, 0);
    for row in 1..chart.rows.len() {
        let beat = chart.cell(row, "Beat").fraction().and_then(|beat| beat.checked_add(Fraction::from(beats)));
        editor.set_cell(&chart, row, "Beat", beat.ok_or("a note has no beat")?);
    }
    editor.add_row(&chart, "", &[("Beat", playhead.beat.into()), ("Lane", 1_i64.into())]);
    editor.write_file("Notes/Shifts.txt", &format!("{beats}\n"));
    editor.tell(&format!("Shifted {} notes", chart.rows.len() - 1));
    Ok(())
}

fn recruit(editor: &Editor<'_>, _: &Arguments) -> Outcome {
    let leader = &editor.selection().entities[0];
    let fighter = editor.add_entity("Fighter", leader);
    editor.add_component(&fighter, "work_shop.fighter");
    editor.set_setting(
        &fighter,
        "work_shop.fighter",
        "attack",
        editor.files("move").first().map_or("", String::as_str),
    );
    editor.set_setting(&fighter, "", "position", vec2(1.0, 2.0));
    editor.name_step(&format!("Recruit for {}", editor.scene("")?.entity(leader).ok_or("it is gone")?.name));
    Ok(())
}

/// Makes good edits of every kind, and then goes wrong.
fn spoil(editor: &Editor<'_>, arguments: &Arguments) -> Outcome {
    let chart = editor.table("Groove")?;
    editor.write_file("Notes/New.txt", "new");
    editor.delete_file("Music/Groove.tune");
    editor.add_entity("Doomed", "");
    match arguments.get::<String>("how")?.as_str() {
        "error" => return Err("it thought better of it".into()),
        "panic" => panic!("out of ideas"),
        "cell" => editor.set_cell(&chart, 0, "Lane", "left"),
        "column" => editor.set_cell(&chart, 0, "Lain", 1_i64),
        "row" => editor.remove_row(&chart, 9999),
        "call" => editor.call("Hierarchy.Rename", &[("title", "A".into())]),
        "loop" => editor.call("WorkShop.Loop", &[]),
        path => editor.write_file(path, "[[["),
    }
    Ok(())
}

fn write(editor: &Editor<'_>, arguments: &Arguments) -> Outcome {
    let (path, text): (String, String) = (arguments.get("path")?, arguments.get("text")?);
    match editor.table(&path) {
        Ok(table) => editor.add_row(&table, "Said", &[("Text", Value::Text(text))]),
        Err(_) => editor.write_file(&path, &(editor.text(&path).unwrap_or_default() + &text)),
    }
    Ok(())
}

pub fn all() -> [Command; 5] {
    [
        Command::new("Shift", "Delays the chart.", shift)
            .taking("beats", "By how much.", 1_i64)
            .in_menu("Workshop/Shift the chart")
            .keys("Ctrl+Alt+S"),
        Command::new("Recruit", "Adds a fighter under the selected entity.", recruit)
            .when(|editor| editor.selection().entities.len() == 1)
            .in_menu("Entity/Recruit a fighter"),
        Command::new("Spoil", "Fails.", spoil).taking("how", "In which way.", "error".to_owned()),
        Command::new("Loop", "Calls itself.", |editor, _| {
            editor.call("WorkShop.Loop", &[]);
            Ok(())
        }),
        Command::new("Append", "Adds text to a file or a table.", write)
            .taking("path", "Which.", String::new())
            .taking("text", "What.", String::new()),
    ]
}
