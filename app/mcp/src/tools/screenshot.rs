//! Pictures of the game, of a scene and of the editor's window.

use std::rc::Rc;
use std::time::{Duration, Instant};

use base64::Engine;
use beatwright_player::{picture, png};
use beatwright_plugin::vec2;
use beatwright_runtime::{Game, Outside, Setup};
use image::RgbaImage;
use serde_json::{Value as Json, json};

use super::scenes::SCENE;
use super::{Kind, Tool, optional};
use crate::arguments::Arguments;
use crate::message::Reply;
use crate::names::choose;
use crate::turn::{Next, Outcome, Turn, then};

const USUAL_WIDTH: usize = 960;
const LONGEST_SIDE: usize = 3840;
const WAIT_FOR_WINDOW: Duration = Duration::from_secs(10);

pub const TOOLS: &[Tool] = &[Tool {
    name: "screenshot",
    doc: "A PNG picture of the game as it stands or, while none is playing, of the scene as it looks before it starts.",
    only_reads: true,
    parameters: &[
        optional(
            "of",
            Kind::Text,
            "game (the default), scene (even during play), or window (the whole editor, if it is open).",
        ),
        SCENE,
        optional("width", Kind::Count, "In pixels (960)."),
        optional("height", Kind::Count, "In pixels. Otherwise the game's own shape decides."),
    ],
    run: take,
}];

fn give(image: &RgbaImage, mut facts: Json) -> Outcome {
    (facts["width"], facts["height"]) = (image.width().into(), image.height().into());
    let bytes = png(image).map_err(|fault| fault.to_string())?;
    Ok(Next::Reply(Reply { image: Some(base64::engine::general_purpose::STANDARD.encode(bytes)), ..facts.into() }))
}

fn of_window(asked: Instant) -> Outcome {
    Ok(Next::Frame(Box::new(move |turn| match turn.host.window().and_then(|window| window.take_picture()) {
        Some(image) => give(&image, json!({ "of": "window" })),
        None if asked.elapsed() > WAIT_FOR_WINDOW => Err("the editor's window is not being drawn".into()),
        None => of_window(asked),
    })))
}

fn of_game(turn: &mut Turn<'_>, size: [u32; 2]) -> Outcome {
    let workspace = turn.workspace()?;
    let before = workspace.shown().view_size();
    workspace.set_view(vec2(size[0] as f32, size[1] as f32));
    workspace.draw();
    workspace.set_view(before);
    if workspace.project.is_loading() {
        return then(move |turn| of_game(turn, size));
    }
    let game = workspace.shown();
    let facts = json!({ "of": "game", "scene": game.scene().name(), "time": game.times().now.seconds() });
    give(&picture(game.drawn(), size, &workspace.project), facts)
}

fn of_scene(turn: &mut Turn<'_>, scene: String, size: [u32; 2]) -> Outcome {
    let (registry, workspace) = (Rc::clone(turn.session().registry()), turn.workspace()?);
    workspace.project.scene(&scene).map_err(|fault| fault.to_string())?;
    let outside = &mut Outside { project: &mut workspace.project, saves: &mut workspace.saves };
    let mut preview = Game::glimpse(registry, Setup { scene: scene.clone(), ..Setup::default() }, outside);
    preview.set_view(vec2(size[0] as f32, size[1] as f32));
    preview.draw(Default::default(), outside);
    if workspace.project.is_loading() {
        return then(move |turn| of_scene(turn, scene, size));
    }
    give(&picture(preview.drawn(), size, &workspace.project), json!({ "of": "scene", "scene": preview.scene().name() }))
}

fn take(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let of = choose("view", &arguments.text("of").unwrap_or("game".into()), ["game", "scene", "window"])?;
    if of == "window" {
        turn.host.window().ok_or("the user does not have the editor open, so there is no window")?.ask_for_picture();
        return of_window(Instant::now());
    }
    let [across, down] = turn.workspace()?.project.manifest().window_size.unwrap_or([16, 9]).map(|side| side as usize);
    let width = arguments.count("width", LONGEST_SIDE)?.unwrap_or(USUAL_WIDTH);
    let height = arguments.count("height", LONGEST_SIDE)?.unwrap_or((width * down / across.max(1)).min(LONGEST_SIDE));
    let (size, scene) = ([width, height].map(|side| side.max(1) as u32), turn.scene_in(&arguments)?);
    let playing = turn.workspace()?.playback().map(|playback| playback.game.scene().path.clone());
    match playing.filter(|playing| of == "game" && (arguments.text("scene").is_none() || *playing == scene)) {
        Some(_) => of_game(turn, size),
        None => of_scene(turn, scene, size),
    }
}
