//! A project's own shader, compiled by the real graphics driver.

use beatwright_tests::desk::wait_for;

use super::Stage;

const SCENE: &str = r##"format = 1

[entities.it.components."basics.sprite"]
image = "half.svg"
size = [8, 8]
shader = "Swap.frag"
shader_values = [0, 0, 1]
"##;
/// Red in its top left quarter, and otherwise clear.
const DRAWING: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="1" height="1" fill="red"/></svg>"#;

#[test]
fn a_shader_paints_its_sprite_reloads_and_is_kept_while_an_edit_breaks_it() {
    let stage = Stage::new();
    let shade = |body: &str| {
        let text = format!("\u{feff}// A test.\r\nvec4 effect(vec2 place) {{\r\n    {body}\r\n}}\r\n");
        stage.desk.save_by_rename("game/Swap.frag", &text)
    };
    stage.desk.save_by_rename("game/half.svg", DRAWING);
    stage.desk.save_by_rename("game/Scenes/Look.scene", SCENE);
    shade("return vec4(mix(values.rgb, image(place).grb, image(place).a), 1.0);");
    let game = stage.play(&["--scene", "Look"]);
    let wait_for_quarters = |expected: [[u8; 3]; 4]| {
        wait_for("the shader's colours", || {
            let screen = stage.desk.display.screenshot(game.1);
            let seen = [(240, 100), (400, 100), (240, 260), (400, 260)].map(|place| screen[place].0);
            (seen == expected).then_some(())
        })
    };
    let (red, green, blue) = ([255, 0, 0], [0, 255, 0], [0, 0, 255]);
    wait_for_quarters([green, blue, blue, blue]);
    shade("return imgae(place);");
    wait_for("the driver's error", || game.0.errors().contains("Swap.frag:3: ").then_some(()));
    wait_for_quarters([green, blue, blue, blue]);
    shade("return vec4(image(1.0 - place).r, 1.0 - image(1.0 - place).a, 0.0, 1.0);");
    wait_for_quarters([green, green, green, red]);
    assert!(game.0.errors().contains("imgae"), "{}", game.0.errors());
    stage.close(game);
}
