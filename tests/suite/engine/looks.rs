//! Sprites, shapes, text and particles, down to a screenshot's pixels.

use std::io::Cursor;

use image::RgbaImage;

use super::director::{directed, director, played_every_way};
use super::shell::Shell;
use super::stage::entity;

const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

/// A project with a sheet of four coloured pixels, two by two, and a drawing that is red on its left half.
fn gallery() -> Shell {
    let (shell, mut sheet) = (Shell::new(&[], ""), Cursor::new(Vec::new()));
    let pixels = image::RgbImage::from_fn(2, 2, |x, y| [[RED, GREEN], [BLUE, WHITE]][y as usize][x as usize].into());
    pixels.write_to(&mut sheet, image::ImageFormat::Png).unwrap();
    shell.write("game/sheet.png", sheet.into_inner());
    shell.write("game/half.svg", svg(r#"<rect width="1" height="2" fill="red"/>"#));
    shell
}

fn svg(inside: &str) -> String {
    format!("\u{feff}<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 2 2\">{inside}</svg>")
}

/// Plays entities on black for so many seconds. The picture has 20 pixels a unit, with the origin at (160, 90).
fn played(shell: &Shell, entities: &str, seconds: f64) -> (RgbaImage, String) {
    let camera = entity("eye", "basics.camera", "background = \"#000\"");
    shell.write("game/Scenes/Look.scene", format!("format = 1\n{camera}{entities}"));
    let report = shell.play(&[
        "--scene",
        "Look",
        "--size",
        "320x180",
        "--screenshot",
        "a.png",
        "--seconds",
        &seconds.to_string(),
    ]);
    (image::open(shell.path("a.png")).unwrap().into_rgba8(), report["warnings"].to_string())
}

#[track_caller]
fn shot(shell: &Shell, component: &str, settings: &str, seconds: f64) -> RgbaImage {
    let (picture, warnings) =
        played(shell, &entity("it", &format!("basics.{component}"), &settings.replace("; ", "\n")), seconds);
    assert_eq!(warnings, "[]");
    picture
}

/// The pixel so far right of and below the middle.
fn at(picture: &RgbaImage, right: i32, down: i32) -> [u8; 3] {
    let [red, green, blue, _] = picture[((160 + right) as u32, (90 + down) as u32)].0;
    [red, green, blue]
}

/// The width and height of the pixels that pass a test.
fn extent(picture: &RgbaImage, counts: impl Fn([u8; 4]) -> bool) -> [u32; 2] {
    let found: Vec<_> =
        picture.enumerate_pixels().filter(|(.., pixel)| counts(pixel.0)).map(|(x, y, _)| [x, y]).collect();
    let side = |axis: usize| found.iter().map(move |point| point[axis]);
    [0, 1].map(|axis| side(axis).max().zip(side(axis).min()).map_or(0, |(most, least)| most + 1 - least))
}

#[test]
fn an_outline_goes_around_what_is_not_clear_and_a_flash_covers_only_that() {
    let shell = gallery();
    let settings = "image = 'half.svg'; size = [4, 4]; outline = 0.5; outline_color = '#00f'; flash = '#00ff0080'";
    let picture = shot(&shell, "sprite", settings, 0.0);
    assert_eq!([-55, -45, 5, 15].map(|right| at(&picture, right, 0)), [BLACK, BLUE, BLUE, BLACK]);
    assert_eq!(at(&picture, -20, 0), [127, 128, 0]);
    assert_eq!(extent(&picture, |pixel| pixel[2] > 127), [60, 100]);
    let (_, warnings) = played(&shell, &entity("it", "basics.sprite", "shader = 'Gone.frag'"), 0.0);
    assert!(warnings.contains("Gone.frag is not in the project"), "{warnings}");
}

#[test]
fn pixel_art_is_crisp_and_flips() {
    let shell = gallery();
    let middle = |more: &str| {
        let picture =
            shot(&shell, "sprite", &format!("image = 'sheet.png'; size = [8, 8]; pixel_art = true; {more}"), 0.0);
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(right, down)| at(&picture, right, down))
    };
    assert_eq!(middle(""), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(middle("flip_x = true"), [GREEN, RED, WHITE, BLUE]);
    assert_eq!(middle("flip_y = true"), [BLUE, WHITE, RED, GREEN]);
}

#[test]
fn a_sheet_shows_one_clean_frame_by_time_or_by_beat() {
    let shell = gallery();
    let frame = |more: &str, seconds| {
        let picture = shot(
            &shell,
            "sprite",
            &format!("image = 'sheet.png'; size = [4, 4]; columns = 2; rows = 2; {more}"),
            seconds,
        );
        assert!([(-39, -39), (38, 38)].iter().all(|&(right, down)| at(&picture, right, down) == at(&picture, 0, 0)));
        at(&picture, 0, 0)
    };
    assert_eq!([0.0, 0.1, 0.25, 0.4].map(|seconds| frame("frames_per_second = 10", seconds)), [RED, GREEN, BLUE, RED]);
    assert_eq!([0.5, 1.5].map(|seconds| frame("animate = 'By Beat'; beats = 4", seconds)), [GREEN, WHITE]);
    assert_eq!(frame("first_frame = 2; frames = 2; repeat = false", 1.0), BLUE);
}

#[test]
fn an_svg_is_sharp_at_eighty_times_its_own_size() {
    let picture = shot(&gallery(), "sprite", "image = 'half.svg'; size = [8, 8]", 0.0);
    assert_eq!([-2, 1].map(|right| at(&picture, right, 0)), [RED, BLACK]);
    assert!(at(&picture, -1, 0)[0] > 250 && at(&picture, 0, 0)[0] < 5);
}

#[test]
fn an_svg_shows_its_text_and_the_pictures_inside_it() {
    let shell = gallery();
    let escaped: String = super::stage::png([0, 0, 255, 255]).iter().map(|byte| format!("%{byte:02x}")).collect();
    let picture = format!(r#"<image width="2" height="1" href="data:image/png,{escaped}"/>"#);
    shell.write(
        "game/rich.svg",
        svg(&(picture + r#"<text y="2" font-size="1" font-family="Gone" fill="red">HH</text>"#)),
    );
    let picture = shot(&shell, "sprite", "image = 'rich.svg'; size = [8, 8]", 0.0);
    assert_eq!((at(&picture, 0, -40), extent(&picture, |pixel| pixel[0] > 127)[1]), (BLUE, 58));
}

#[test]
fn a_damaged_font_is_refused_or_drawn_and_never_ends_the_game() {
    let (shell, mut random) = (gallery(), fastrand::Rng::with_seed(6));
    let entities = (0..60).map(|number| {
        let mut font = include_bytes!("../../../assets/fonts/Inter-Regular.otf").to_vec();
        for _ in 0..20 {
            let place = random.usize(..[800, 8000, font.len()][number % 3]);
            font[place] = random.u8(..);
        }
        shell.write(&format!("game/{number}.otf"), font);
        entity(&format!("text{number}"), "basics.text", &format!("font = '{number}.otf'\nsize = 3"))
    });
    let (picture, warnings) = played(&shell, &entities.collect::<String>(), 0.0);
    assert!(extent(&picture, |pixel| pixel[0] > 127)[0] > 80 && warnings.contains(".otf:1: "), "{warnings}");
}

#[test]
fn files_that_cannot_be_shown_say_why_and_an_svg_reads_no_other_file() {
    let shell = gallery();
    let link = shell.path("game/half.svg").display().to_string();
    shell.write("game/nosy.svg", svg(&format!(r#"<image width="2" height="2" href="{link}"/>"#)));
    shell.write("game/night.svg", svg("<text>夜</text>"));
    shell.write("game/torn.svg", "<svg>\n<rect</svg>");
    shell.write("game/torn.ttf", &include_bytes!("../../../assets/fonts/Inter-Regular.otf")[..2000]);
    let sprite = |name, path| entity(name, "basics.sprite", &format!("image = '{path}'"));
    let text = |name, path| entity(name, "basics.text", &format!("font = '{path}'\nsize = 0"));
    let entities = [
        sprite("a", "nosy.svg"),
        sprite("b", "torn.svg"),
        sprite("e", "night.svg"),
        text("c", "torn.ttf"),
        text("d", "half.svg"),
    ];
    let (picture, warnings) = played(&shell, &entities.concat(), 0.0);
    for expected in [
        "nosy.svg:1: it links to",
        "night.svg:1: its text has",
        "torn.svg:1: it cannot be read as an SVG",
        "torn.ttf:1: the font is not whole",
        "half.svg is not a font",
    ] {
        assert!(warnings.contains(expected), "{expected} is not in {warnings}");
    }
    assert_eq!(extent(&picture, |pixel| pixel[0] > 0), [0, 0]);
}

#[test]
fn shapes_have_their_form_outline_gradient_and_glow() {
    let shell = gallery();
    let shape = |settings: &str| shot(&shell, "shape", &format!("size = [8, 8]; {settings}"), 0.0);
    let star = shape("form = 'Star'; points = 4; dent = 0.25");
    assert_eq!([(0, -60), (60, 0), (20, 20)].map(|(right, down)| at(&star, right, down)), [WHITE, WHITE, BLACK]);
    let triangle = shape("form = 'Polygon'; points = 3; color = '#f00'; outline = 0.5; outline_color = '#0f0'");
    assert_eq!([28, 31, 38, 41].map(|down| at(&triangle, 0, down)), [RED, GREEN, GREEN, BLACK]);
    let line = shape("form = 'Line'; line_end = [3, 3]; thickness = 0.2");
    assert_eq!([(30, -31), (30, 30), (-10, 9)].map(|(right, down)| at(&line, right, down)), [WHITE, BLACK, BLACK]);
    for (gradient, reds) in [("Up", [128, 128, 64]), ("Right", [128, 64, 128]), ("Outwards", [255, 128, 128])] {
        let picture = shape(&format!("form = 'Ellipse'; color = '#f00'; end_color = '#000'; gradient = '{gradient}'"));
        let found = [(0, 0), (40, 0), (0, -40)].map(|(right, down)| at(&picture, right, down)[0]);
        assert!(found.iter().zip(reds).all(|(found, red)| found.abs_diff(red) < 6), "{gradient}: {found:?}");
    }
    let ring = shape("form = 'Ellipse'; filled = false; outline = 0.1; glow = 1; glow_color = '#00f'");
    let blues = [0, 70, 83, 90, 115].map(|right| at(&ring, right, 0)[2]);
    assert!(blues[0] == 0 && blues[1] > 30 && blues[2] > blues[3] && blues[3] > 30 && blues[4] == 0, "{blues:?}");
}

#[test]
fn additive_things_add_their_light() {
    let layers =
        entity("a", "basics.shape", "color = '#f00'") + &entity("b", "basics.shape", "color = '#00f'\nadditive = true");
    assert_eq!(at(&played(&gallery(), &layers, 0.0).0, 0, 0), [255, 0, 255]);
}

#[test]
fn text_wraps_takes_the_projects_font_and_has_an_outline_or_a_glow() {
    let shell = gallery();
    shell.write("game/Own.otf", include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"));
    let text = |settings: &str| shot(&shell, "text", &format!("text = 'HH HH 夜'; size = 2; {settings}"), 0.0);
    let (plain, lit) = (text(""), |pixel: [u8; 4]| pixel[0] > 127);
    assert!(text("font = 'Own.otf'") == text("bold = true") && text("bold = true") != plain);
    let ([width, height], [narrow, high]) = (extent(&plain, lit), extent(&text("wrap_width = 3.5"), lit));
    assert!(narrow <= 70 && high > 3 * height, "{narrow} by {high}");
    let outlined = extent(&text("outline = 0.2; outline_color = '#f00'"), lit);
    assert!(
        outlined[0].abs_diff(width + 8) <= 1 && outlined[1].abs_diff(height + 8) <= 1,
        "{outlined:?}, {width}, {height}"
    );
    let [_, glowing] = extent(&text("glow = 1; glow_color = '#0f0'"), |pixel| pixel[1] > 10);
    assert!((height + 20..height + 50).contains(&glowing), "{glowing}");
}

#[test]
fn a_bar_fills_segments_and_uncovers_images() {
    let shell = gallery();
    let bar = |more: &str| {
        let settings =
            "output = 'Value'\nfull_at = 4\nsize = [16, 4]\nsegments = 4\ngap = 0\nback_color = '#000'\nroundness = 0";
        let entities = entity("it", "basics.counter", "start = 2.25\ntext = ''")
            + &entity("it", "basics.bar", &format!("{settings}\n{more}"));
        let (picture, _) = played(&shell, &entities, 0.0);
        [-150, -100, 10, 30].map(|right| at(&picture, right, 0))
    };
    assert_eq!(bar(""), [WHITE, WHITE, WHITE, BLACK]);
    assert_eq!(bar("image = 'half.svg'"), [RED, BLACK, RED, BLACK]);
}

#[test]
fn particles_stream_and_burst_on_messages_presses_actions_and_beats_the_same_every_time() {
    let particles = |name, settings: &str| entity(name, "basics.particles", &settings.replace("; ", "\n"));
    let scene = [
        director(&["5 send Pop", "9 call Burst"]) + "target = 'bursts'",
        particles("stream", "rate = 30; start_full = true; lifetime = 2; variety = 0; gravity = [0, -1]; drag = 1"),
        particles("bursts", "rate = 0; burst = 7; burst_message = 'Pop'; burst_action = 'Lane1'; lifetime = 0.2"),
        particles("beats", "rate = 0; burst = 5; burst_on = 'Beat'; lifetime = 0.1"),
    ];
    let make = || {
        let mut game = directed(&[("A", &scene.concat())]);
        game.press("D", 0.3, 0.4);
        game
    };
    let mut game = played_every_way(make, 79);
    assert_eq!(["stream", "bursts", "beats"].map(|name| game.number(name, "Emitted")), [100.0, 21.0, 15.0]);
    let in_the_air = game.draw().items;
    assert!((59..=61).contains(&in_the_air.len()), "{}", in_the_air.len());
    assert!(
        in_the_air.iter().any(|item| item.transform.origin.x < -1.0)
            && in_the_air.iter().any(|item| item.transform.origin.x > 1.0)
    );
}
