//! Small SVGs that would take hours to read or to draw.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use beatwright_project::{Files, InlineJobs, Look, Project};
use beatwright_tests::simulation::files_of;

use super::limits::{assert_refused, entity, run_capped};
use crate::engine::shell::Shell;

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

/// Levels that each use the one before. In `level`, `THIS` and `LAST` stand for their ids.
fn levels(count: usize, level: &str) -> String {
    let numbered = |at: usize| level.replace("THIS", &format!("n{}", at + 1)).replace("LAST", &format!("n{at}"));
    (0..count).map(numbered).collect()
}

fn sprites(drawings: &[(&str, String)]) -> Shell {
    let sprite =
        |(name, _): &(&str, _)| entity(name, "basics.sprite", &format!("image = '{name}.svg'\nsize = [16, 16]"));
    let shell = Shell::new(&[], &String::from_iter(drawings.iter().map(sprite)));
    drawings.iter().for_each(|(name, body)| shell.write(&format!("game/{name}.svg"), svg(body)));
    shell
}

#[track_caller]
fn assert_all_refused(drawings: &[(&str, String)], cause: &str) {
    let files = Vec::from_iter(drawings.iter().map(|(name, _)| format!("{name}.svg")));
    let lines = Vec::from_iter(files.iter().map(|file| (file.as_str(), cause)));
    assert_refused(&sprites(drawings), &["check", "game"], &lines);
}

#[test]
fn copies_are_counted_before_they_are_made() {
    let zigzag = format!("M0 0{}", "l1 1 1-1".repeat(5000));
    let marked = |how: &str| levels(3, &format!("<marker id='THIS'><path d='{zigzag}' {how}/></marker>"));
    let ten_times = |element: &str| element.repeat(10);
    let uses = format!(
        "<path id='n0' d='{zigzag}'/>{}",
        levels(5, &format!("<g id='THIS'>{}</g>", ten_times("<use href='#LAST'/>")))
    );
    let masks =
        levels(12, &format!("<mask id='THIS'>{}</mask>", ten_times("<rect width='9' height='9' mask='url(#LAST)'/>")));
    let inner = format!("<image href='data:image/svg+xml;base64,{}'/>", BASE64_STANDARD.encode(svg(&uses)));
    let drawings = [
        ("markers", marked("marker-mid='url(#LAST)'") + "<path d='M0 0 1 1 2 0' marker-mid='url(#n3)'/>"),
        ("styled", marked("class='LAST'") + "<style>.n1 { marker: url(#n1) } .n2 { marker: url(#n2) }</style>"),
        ("masks", masks + "<rect width='9' height='9' mask='url(#n12)'/>"),
        ("uses", uses),
        ("inner", inner),
    ];
    assert_all_refused(&drawings, "over the limit of 128 MiB");
}

#[test]
fn what_would_take_too_long_to_read_is_refused() {
    let nested = |depth: usize| "<g>".repeat(depth) + &"</g>".repeat(depth);
    let chain = levels(5000, "<clipPath id='THIS' clip-path='url(#LAST)'><rect width='9' height='9'/></clipPath>");
    assert_all_refused(&[("nested", nested(100_000)), ("chain", chain)], "over 128 deep");
    let rule = format!("<style>text {} {{ fill: red }}</style>", "g ".repeat(30));
    let spans = format!("<text>{}</text>", "<tspan>a</tspan>".repeat(9000));
    let stops = format!("<linearGradient>{}</linearGradient>", "<stop/>".repeat(200_000));
    assert_all_refused(&[("rule", rule + &nested(90)), ("spans", spans), ("stops", stops)], "steps to work out");
    let attributes =
        |name: &str, count| format!("<g {}/>", String::from_iter((0..count).map(|at| format!("{name}{at}='a' "))));
    assert_all_refused(&[("attributes", attributes("a", 60_000))], "thousands of attributes");
    assert_all_refused(&[("namespaces", attributes("xmlns:a", 101))], "over 100 XML namespaces");
}

#[test]
fn what_would_take_too_long_to_draw_is_refused() {
    let filtered = |primitives: &str, count| {
        format!("<filter id='f' x='-9' y='-9' width='19' height='19'>{primitives}</filter>")
            + &"<rect width='100' height='100' filter='url(#f)'/>".repeat(count)
    };
    let kernel = format!("<feConvolveMatrix order='300' kernelMatrix='{}'/>", "1 ".repeat(90_000));
    let tile = "<pattern id='p' width='900' height='900' patternUnits='userSpaceOnUse'><circle r='900'/></pattern>";
    let mut random = fastrand::Rng::with_seed(1);
    let scribble = String::from_iter((0..200_000).map(|_| format!(" {} {}", random.u8(..100), random.u8(..100))));
    let drawings = [
        ("blurs", filtered("<feGaussianBlur stdDeviation='9'/>", 5000)),
        ("noise", filtered(&"<feTurbulence baseFrequency='1' numOctaves='24'/>".repeat(9), 9)),
        ("kernel", filtered(&kernel, 1)),
        ("dashes", "<path d='M0 0L90 90' stroke='red' stroke-width='50' stroke-dasharray='0.0001'/>".repeat(9)),
        ("tiles", tile.to_owned() + &"<rect width='1' height='1' fill='url(#p)'/>".repeat(5000)),
        ("scribble", format!("<path d='M{scribble}'/>")),
        ("layers", "<rect width='100' height='100' opacity='0.5'/>".repeat(100_000)),
    ];
    assert_all_refused(&drawings, "would take over 3 seconds to draw");
}

#[test]
fn a_drawing_that_is_only_too_much_when_it_is_large_is_drawn_smaller() {
    let tile = "<pattern id='p' width='1500' height='1500' patternUnits='userSpaceOnUse'>\
                <rect width='100' height='100' fill='red'/></pattern><rect width='100' height='100' fill='url(#p)'/>";
    let shell = sprites(&[("tile", tile.into())]);
    let outcome = run_capped(&shell, &["play", "game", "--headless", "--seconds", "0.1", "--screenshot", "shot.png"]);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    assert_eq!(image::open(shell.path("shot.png")).unwrap().to_rgb8().get_pixel(640, 360).0, [255, 0, 0]);
}

#[test]
fn the_templates_drawings_are_far_within_the_limits() {
    let mut sides = Vec::new();
    for template in ["action", "adaptive-music", "beat-grid", "dance-off", "level-events", "rhythm", "rhythm-shooter"] {
        let files = files_of(template, &[]);
        let mut project = Project::open(files.clone(), Arc::new(InlineJobs)).unwrap();
        for path in files.list().into_iter().filter(|path| path.ends_with(".svg")) {
            project.look(&path);
            let look = project.loaded_look(&path);
            let Some(Look::Drawing { largest_side, .. }) = look.as_deref() else { panic!("{path} is refused") };
            sides.push((*largest_side, path));
        }
    }
    let reduced = Vec::from_iter(sides.iter().filter(|(side, _)| *side < 4096));
    assert!(sides.len() > 50 && reduced.is_empty(), "{reduced:?}");
}
