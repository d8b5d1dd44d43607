//! Telling how a game stands.

use std::collections::BTreeMap;

use beatwright_play::report;
use beatwright_runtime::Game;
use serde_json::json;

use crate::message::Object;
use crate::names::choose;
use crate::turn::{Outcome, Turn, reply};

/// With more entities than this, those whose outputs stand still are only named. Most are the buttons of closed menus.
const MOST_IN_FULL: usize = 8;
const MOST_LISTED: usize = 30;

/// How a game stood when a call began.
pub struct Before {
    /// How many had been sent.
    pub messages: usize,
    pub outputs: Object,
}

impl Before {
    pub fn of(game: &Game) -> Self {
        Self { messages: game.log().messages.len(), outputs: report::outputs(game) }
    }
}

/// The outputs to give, and the names of the entities that are left out.
fn outputs(game: &Game, before: Option<&Before>, entity: Option<String>) -> Result<(Object, Vec<String>), String> {
    let mut all = report::outputs(game);
    if let Some(wanted) = entity {
        let name = choose("entity with outputs", &wanted, all.keys().cloned())?;
        all.retain(|other, _| *other == name);
    }
    let (is_few, scene, mut shown) = (all.len() <= MOST_IN_FULL, game.scene(), Object::new());
    let players: Vec<_> = game.timelines().filter_map(|(id, ..)| Some(&scene.entities[scene.find(id)?].name)).collect();
    let mut left_out = Vec::new();
    for (name, values) in all {
        let is_news = before.map_or(shown.len() < MOST_IN_FULL, |before| before.outputs.get(&name) != Some(&values));
        if is_few || players.contains(&&name) || is_news && shown.len() < MOST_LISTED {
            shown.insert(name, values);
        } else if left_out.len() < 2 * MOST_LISTED {
            left_out.push(name);
        }
    }
    Ok((shown, left_out))
}

/// Replies with the outputs, and with the messages since `before`. A game that has quit is stopped.
pub fn standing(turn: &mut Turn<'_>, before: Option<Before>, entity: Option<String>) -> Outcome {
    let (playback, _) = turn.playback()?;
    let game = &playback.game;
    let (outputs, left_out) = outputs(game, before.as_ref(), entity)?;
    let messages = before.map(|before| report::messages(game, before.messages));
    let mut counts = BTreeMap::<_, usize>::new();
    for message in messages.iter().flatten() {
        *counts.entry(message["name"].as_str().unwrap_or_default()).or_default() += 1;
    }
    let remarks: Vec<_> = game.remarks().map(|remark| remark.problem.to_string()).collect();
    let (now, music, has_quit) = (game.times().now, game.music(), game.has_quit());
    let facts = json!({
        "state": if has_quit { "Quit".into() } else { format!("{:?}", playback.progress()) },
        "scene": game.scene().name(),
        "time": now.seconds(),
        "song_time": music.playing.then(|| music.position_at(now).seconds()),
        "outputs": outputs,
        "other_entities": Some(left_out.join(", ")).filter(|names| !names.is_empty()),
        "message_counts": messages.as_ref().map(|_| counts),
        "last_messages": messages.as_ref().map(|messages| &messages[messages.len().saturating_sub(MOST_LISTED)..]),
        "remarks": Some(&remarks[remarks.len().saturating_sub(MOST_LISTED)..]).filter(|remarks| !remarks.is_empty()),
    });
    if has_quit {
        turn.stop()?;
    }
    reply(facts)
}
