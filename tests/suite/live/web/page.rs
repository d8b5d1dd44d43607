//! What the page shows, and what the preview serves.

use std::io::{Read, Write};
use std::net::TcpStream;

use beatwright_tests::browser::Browser;
use beatwright_tests::desk::wait_for;
use serde_json::json;

use super::Workshop;

const TITLE: &str = "</title><b>\"千本桜\" & co";
const SCENE: &str = r#"
[entities.shaded.components."basics.sprite"]
image = "half.svg"
size = [8, 8]
shader = "Swap.frag"
shader_values = [0, 0, 1]

[entities.broken]
position = [6, 0]
components."basics.sprite" = { image = "half.svg", size = [2, 2], shader = "Broken.frag" }

[entities.lettered]
position = [6, -3]
components."basics.sprite" = { image = "letter.svg", size = [2, 2] }

[entities.first]
position = [-6, 2]
components."basics.text" = { text = "千", size = 2 }

[entities.second]
position = [-6, -2]
components."basics.text" = { text = "桜", size = 2 }
"#;

#[test]
fn the_page_shows_progress_its_title_as_text_shaders_and_japanese_and_names_a_damaged_upload() {
    let workshop = Workshop::new("lanes");
    workshop.start_in(SCENE);
    workshop.write("game/beatwright.toml", format!("format = 1\ntitle = '{TITLE}'\nfirst_scene = 'Trial'\n"));
    let red_quarter = r#"<rect width="1" height="1" fill="red"/>"#;
    workshop.write(
        "game/half.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">{red_quarter}</svg>"#),
    );
    let letter = r#"<g id="a"><text x="1" y="9" font-size="11" font-weight="700" fill="yellow">H</text></g>"#;
    workshop.write(
        "game/letter.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{letter}</svg>"#),
    );
    let effect = |body: &str| format!("vec4 effect(vec2 place) {{\n    return {body};\n}}\n");
    workshop.write("game/Swap.frag", effect("vec4(mix(values.rgb, image(place).grb, image(place).a), 1.0)"));
    workshop.write("game/Broken.frag", effect("imgae(place)"));
    let preview = workshop.publish();

    let mut browser = Browser::default();
    browser.prepare(
        "window.shares = [];
         new MutationObserver((changes) => shares.push(changes[0].target.value))
             .observe(document, { subtree: true, attributeFilter: ['value'] });",
    );
    browser.open(&preview.url());
    let shares: Vec<f64> = serde_json::from_value(browser.evaluate("shares")).unwrap();
    assert!(shares.is_sorted() && shares[0] < 0.8 && shares.last() >= Some(&0.8), "{shares:?}");
    assert_eq!(browser.evaluate("[document.title, document.querySelector('h1').textContent]"), json!([TITLE, TITLE]));
    let shows_its_shaders = |browser: &mut Browser| {
        wait_for("the shaders' colours", || {
            let screen = browser.screenshot();
            let seen = [(180, 75), (300, 75), (180, 195), (405, 120)].map(|place| screen[place].0);
            (seen == [[0, 255, 0], [0, 0, 255], [0, 0, 255], [255, 0, 0]]).then_some(screen)
        })
    };
    let screen = shows_its_shaders(&mut browser);
    let [first, second] = [45, 165].map(|top| image::imageops::crop_imm(&screen, 30, top, 60, 60).to_image());
    assert!(first != second, "both letters are the same box");
    assert!(screen.pixels().any(|pixel| pixel.0 == [255, 255, 0]), "the text in the drawing is not shown");
    let warning = browser.wait_for("beatwright.report().warnings[0]");
    assert!(warning.as_str().unwrap().starts_with("Broken.frag:2: "), "{warning}");

    browser.evaluate(
        "window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')",
    );
    browser
        .evaluate("new Promise((done) => (loser.loseContext(), setTimeout(() => done(loser.restoreContext()), 200)))");
    shows_its_shaders(&mut browser);

    workshop.write("site/game.data", "cut short");
    browser.reload();
    let notice = browser.evaluate("document.getElementById('notice').textContent");
    assert!(notice.as_str().unwrap().contains("game.data has 9 bytes and not "), "{notice}");
}

#[test]
fn the_preview_serves_only_the_export_and_only_to_this_computer() {
    let workshop = Workshop::new("empty");
    let preview = workshop.publish();
    let address = preview.url().split('/').nth(2).unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    let status = |path: &str, host: &str| {
        let (mut stream, mut response) = (TcpStream::connect(&address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].to_owned()
    };
    let paths = ["/game/?a=1", "/game/game.json", "/", "/game/../game/beatwright.toml", "/game/fallback.otf"];
    assert_eq!(paths.map(|path| status(path, &address)), ["200", "200", "302", "404", "404"]);
    assert_eq!(status("/game/", "insecure.test"), "403");
}
