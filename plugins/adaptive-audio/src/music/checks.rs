//! What is wrong in a music file, whether a scene plays it or not.

use std::collections::BTreeSet;

use beatwright_plugin::editor::{Checked, Outcome};
use beatwright_toml::Fault;

use super::score::among;
use super::{Anchor, Location, Node, Score};

// A component says the same in the same words, so that `check` lists each once.
pub fn missing(path: &str) -> String {
    format!("{path} is not in the project")
}

pub fn lacks_beats(table: &str) -> String {
    format!("the table \"{table}\" has no column Beat; markers need Beat, Name and, if wanted, Message")
}

pub fn check(file: &Checked<'_>) -> Outcome {
    match Score::read(&file.text(file.path)?) {
        Err(Fault { line, cause }) => file.error(line, cause),
        Ok(score) => {
            let errors = [absent_files(&score, file), unknown_preset(&score, file), unknown_markers(&score, file)];
            errors.concat().into_iter().for_each(|fault| file.error(fault.line, fault.cause));
            let warnings = [unknown_layers(&score), unplayed_nodes(&score)];
            warnings.concat().into_iter().for_each(|fault| file.warning(fault.line, fault.cause));
        }
    }
    Ok(())
}

fn absent_files(score: &Score, file: &Checked<'_>) -> Vec<Fault> {
    let layers = score.pieces().flat_map(|(_, piece)| &piece.layers).map(|layer| (&layer.sound, layer.line));
    let stingers = score.stingers.iter().map(|stinger| (&stinger.sound, stinger.line));
    let named = layers.chain(stingers).chain(score.presets_from.iter().map(|shared| (&shared.name, shared.line)));
    let present = file.files("");
    let absent =
        named.filter(|(path, _)| !present.contains(path)).map(|(path, line)| Fault { line, cause: missing(path) });
    let is_tune = |path: &str| path.to_ascii_lowercase().ends_with(".tune");
    let stemless =
        score.pieces().flat_map(|(_, piece)| &piece.layers).filter(|it| !it.stem.is_empty() && !is_tune(&it.sound));
    absent.chain(stemless.map(|layer| Fault { line: layer.line, cause: "only a tune has stems".into() })).collect()
}

fn unknown_preset(score: &Score, file: &Checked<'_>) -> Vec<Fault> {
    let Some(first) = &score.preset else { return Vec::new() };
    let shared = score.presets_from.iter().filter_map(|shared| Score::read(&file.text(&shared.name).ok()?).ok());
    let presets: Vec<_> = shared.flat_map(|shared| shared.presets).chain(score.presets.iter().cloned()).collect();
    Vec::from_iter(among(&first.name, first.line, "preset", presets.iter().map(|preset| preset.name.as_str())).err())
}

fn unknown_markers(score: &Score, file: &Checked<'_>) -> Vec<Fault> {
    let (mut faults, mut all) = (Vec::new(), BTreeSet::new());
    for (_, piece) in score.pieces() {
        let mut own = BTreeSet::from_iter(piece.markers.iter().map(|marker| marker.name.clone()));
        match piece.marker_table.as_ref().map(|table| (table, file.table(&table.name))) {
            Some((_, Ok(table))) if table.column("Beat").is_some() => {
                own.extend((0..table.rows.len()).map(|row| table.cell(row, "Name").to_string().trim().to_owned()));
            }
            Some((table, read)) => {
                faults.push(Fault { line: table.line, cause: read.err().unwrap_or_else(|| lacks_beats(&table.name)) });
            }
            None => {}
        }
        faults.extend(piece.messages.iter().filter_map(|message| unknown_marker(&message.at, message.line, &own)));
        all.append(&mut own);
    }
    let states = score.switches().flat_map(|(_, switch)| &switch.states).flat_map(|state| {
        [&state.transition.delay, &state.transition.attack, &state.transition.release].map(|at| (at, state.line))
    });
    let envelopes = score.presets.iter().flat_map(|preset| &preset.layers).flat_map(|layer| {
        let stages = [&layer.envelope.delay, &layer.envelope.attack, &layer.envelope.release];
        stages.into_iter().chain(&layer.envelope.sustain).map(|at| (at, layer.line))
    });
    let locations = states.chain(envelopes).chain(score.stingers.iter().map(|stinger| (&stinger.delay, stinger.line)));
    // A file of presets alone is for the pieces of others.
    faults
        .extend(locations.filter(|_| !score.nodes.is_empty()).filter_map(|(at, line)| unknown_marker(at, line, &all)));
    faults
}

fn unknown_marker(location: &Location, line: usize, known: &BTreeSet<String>) -> Option<Fault> {
    match &location.anchor {
        Anchor::Marker(name) if !name.is_empty() => among(name, line, "marker", known.iter().map(String::as_str)).err(),
        Anchor::Marker(_) if known.is_empty() => Some(Fault { line, cause: "there are no markers to wait for".into() }),
        _ => None,
    }
}

fn unknown_layers(score: &Score) -> Vec<Fault> {
    let known =
        BTreeSet::from_iter(score.pieces().flat_map(|(_, piece)| &piece.layers).map(|layer| layer.name.as_str()));
    let named = score.presets.iter().flat_map(|preset| &preset.layers).filter(|_| !known.is_empty());
    named.filter_map(|layer| among(&layer.name, layer.line, "layer", known.iter().copied()).err()).collect()
}

fn unplayed_nodes(score: &Score) -> Vec<Fault> {
    let (mut reached, mut open) = (BTreeSet::new(), vec![score.start.as_str()]);
    while let Some(name) = open.pop() {
        if reached.insert(name) {
            open.extend(score.node(name).into_iter().flat_map(Node::children).map(|(child, _)| child));
        }
    }
    let unplayed = score.nodes.iter().filter(|node| !reached.contains(node.name.as_str()));
    let fault = |node: &Node| Fault {
        line: node.line,
        cause: format!("{} never plays, as it is not under {}", node.name, score.start),
    };
    unplayed.map(fault).collect()
}
