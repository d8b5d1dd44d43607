//! Times from JSON: a plain array, or what a converter makes of a MIDI file.

use beatwright_plugin::serde_json::{self, Value as Json};

use beatwright_plugin::same_name;

use super::list::is_track;
use crate::faults::Place;

const LISTS: [&str; 4] = ["beats", "times", "beat_array", "notes"];
const TIMES: [&str; 2] = ["time", "seconds"];

/// Each time in seconds, in the file's order.
pub fn read(text: &str, track: &str) -> Result<Vec<f64>, (Place, String)> {
    let json: Json = serde_json::from_str(text).map_err(|error| {
        (Place::Line(error.line().max(1)), format!("it is not JSON such as [0, 0.67, 1.33]: {error}"))
    })?;
    let lists = match member(&json, &["tracks"]).and_then(Json::as_array) {
        Some(tracks) => of_track(tracks, track),
        None => list_in(&json).map(|list| vec![list]).ok_or_else(|| {
            "it has no list of times; write an array such as [0, 0.67, 1.33], or put one under \"beats\"".to_owned()
        }),
    };
    let seconds = |(item, number): (&Json, usize)| {
        let time = member(item, &TIMES).unwrap_or(item);
        let seconds = time.as_f64().or_else(|| time.as_str()?.trim().parse().ok()).filter(|time| time.is_finite());
        let shown = || String::from_iter(item.to_string().chars().take(40));
        seconds.ok_or_else(|| format!("item {number} of its list, {}, is not a time in seconds", shown()))
    };
    lists
        .and_then(|lists| lists.into_iter().flat_map(|list| list.iter().zip(1..)).map(seconds).collect())
        .map_err(|cause| (Place::Line(1), cause))
}

fn member<'a>(json: &'a Json, names: &[&str]) -> Option<&'a Json> {
    let members = json.as_object()?;
    names.iter().find_map(|name| Some(members.iter().find(|(key, _)| same_name(key, name))?.1))
}

fn list_in(json: &Json) -> Option<&Vec<Json>> {
    member(json, &LISTS).unwrap_or(json).as_array()
}

fn of_track<'a>(tracks: &'a [Json], wanted: &str) -> Result<Vec<&'a Vec<Json>>, String> {
    let name = |track: &'a Json| member(track, &["name"]).and_then(Json::as_str).unwrap_or("");
    let filled = || (1..).zip(tracks).filter(|(_, track)| list_in(track).is_some_and(|list| !list.is_empty()));
    let chosen = filled().filter(|(number, track)| is_track(wanted, *number, name(track)));
    let lists: Vec<_> = chosen.filter_map(|(_, track)| list_in(track)).collect();
    match lists.is_empty() && filled().next().is_some() {
        true => Err(super::list::no_such_track(wanted, filled().map(|(number, track)| (number, name(track))))),
        false => Ok(lists),
    }
}
