//! Scripts in the editor.

use beatwright_session::panels::PanelKind;
use beatwright_tests::studio::Studio;

use super::*;

const DANCER: &str = r#"
    setting("Speed", 2.0, #{ max: 9 });
    setting("Moves", "", #{ kind: "table" });
    output("Steps", 0);
    action("Bow");
    fn bow() {}
    fn start() { print(`dancing at ${this.speed}`); }
    fn step() { this.steps += 1; }
"#;
const MAIN: &str = "Scenes/Main.scene";

fn studio(more: &str) -> Studio {
    let table = "format = 1\ncolumns = [{ name = \"A\", type = \"text\" }]\nrows = []\n";
    let mut studio = Studio::open("empty", &[(MAIN, &scene(more)), (SCRIPT, DANCER), ("Tables/Waltz.table", table)]);
    studio.run("Hierarchy.Select", &[("entity", "Actor")]);
    studio
}

fn set(studio: &mut Studio, setting: &str, value: &str) {
    studio.run("Inspector.Set", &[("component", "Script"), ("setting", setting), ("value", value)]);
}

#[test]
fn the_inspector_shows_and_stores_what_a_script_declares_and_output_what_it_prints() {
    let mut studio = studio("");
    assert!(studio.lines(PanelKind::Inspector, "Settings").contains(&"Script.Speed = 2".into()));
    set(&mut studio, "Speed", "4,5");
    assert!(studio.file(MAIN).contains("speed = 4.5"));
    let refusal = studio.refused("Inspector.Set", &[("component", "Script"), ("setting", "Speed"), ("value", "10")]);
    assert!(refusal.contains("at most 9"), "{refusal}");

    studio.run("Game.Play", &[]);
    studio.wait(0.2);
    assert!(studio.shows(PanelKind::Inspector, "Outputs").starts_with("Script.Steps = 1"));
    assert!(studio.lines(PanelKind::Output, "Log").contains(&"Actor: dancing at 4.5".into()));

    studio.save_file(SCRIPT, &DANCER.replace("this.steps += 1", "this.steps +="));
    studio.wait(0.1);
    let error = ["Scripts/Test.rhai:8: unexpected ';'"];
    assert_eq!(studio.lines(PanelKind::Inspector, "Remarks"), error);
    assert_eq!(studio.lines(PanelKind::Output, "Problems"), error);
    assert!(studio.lines(PanelKind::Inspector, "Settings").contains(&"Script.Speed = 4.5".into()));
}

#[test]
fn pickers_offer_scripts_and_their_outputs_and_actions() {
    let mut studio = studio(&entity("Cue", "", "basics.trigger", "watch = \"Actor\"\ntarget = \"Actor\""));
    let offered = |studio: &Studio, component: &str, key: &str| -> Vec<_> {
        let sections = studio.workspace().inspector();
        let field = sections.iter().flat_map(|section| &section.fields).find(|field| field.info.key == key);
        studio.workspace().options(component, field.unwrap().info).into_iter().map(|choice| choice.value).collect()
    };
    assert_eq!(offered(&studio, "scripting.script", "file"), ["", SCRIPT]);
    studio.run("Hierarchy.Select", &[("entity", "Cue")]);
    assert_eq!(
        [offered(&studio, "basics.trigger", "output"), offered(&studio, "basics.trigger", "target_action")],
        [["Steps"], ["Bow"]]
    );
}

#[test]
fn renaming_a_script_or_its_table_is_followed_and_keeps_its_state() {
    let mut studio = studio("");
    set(&mut studio, "Moves", "Waltz");
    studio.run("Game.Play", &[]);
    studio.wait(0.5);
    studio.run("Assets.Rename", &[("path", SCRIPT), ("name", "Dancer")]);
    studio.run("Assets.Rename", &[("path", "Tables/Waltz.table"), ("name", "Tango")]);
    studio.wait(0.1);
    let scene = studio.file(MAIN);
    assert!(scene.contains("\"Scripts/Dancer.rhai\"") && scene.contains("\"Tables/Tango.table\""), "{scene}");
    assert!(studio.output("Actor", "Steps").integer() > Some(30));
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
}

#[test]
fn a_new_script_is_typed_in_its_panel_and_that_is_undone() {
    let mut studio = studio("");
    studio.run("Assets.NewScript", &[("name", "Pulse")]);
    let new = studio.file("Scripts/Pulse.rhai");
    studio.run("Script.Set", &[("property", "Source"), ("value", "\nfn step() { hop(); }")]);
    assert_eq!(studio.lines(PanelKind::Output, "Problems"), ["Scripts/Pulse.rhai:2: there is no function \"hop\""]);
    studio.run("Edit.Undo", &[]);
    assert_eq!((studio.file("Scripts/Pulse.rhai"), studio.shows(PanelKind::Output, "Problems")), (new, String::new()));
}

#[test]
fn a_script_that_is_dragged_into_the_scene_becomes_an_entity() {
    let mut studio = studio("");
    studio.run("Hierarchy.Place", &[("path", SCRIPT)]);
    assert!(studio.lines(PanelKind::Inspector, "Settings").contains(&"Script.Speed = 2".into()));
    assert_eq!(studio.file(MAIN).matches(SCRIPT).count(), 2);
}
