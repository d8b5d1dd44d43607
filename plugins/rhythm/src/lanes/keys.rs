//! The input actions of lanes, and which of them a chart with its own number of lanes is played by.

/// Each with the controls that press it until a project rebinds it.
pub const INPUT_ACTIONS: [(&str, &[&str]); 19] = [
    ("Lane1", &["D", "ArrowLeft", "Pad X", "Pad Left"]),
    ("Lane2", &["F", "ArrowDown", "Pad A", "Pad Down"]),
    ("Lane3", &["J", "ArrowUp", "Pad Y", "Pad Up"]),
    ("Lane4", &["K", "ArrowRight", "Pad B", "Pad Right"]),
    (MIDDLE, &["Space", "Pad RT"]),
    ("LaneLeft3", &["S", "Pad LB"]),
    ("LaneRight3", &["L", "Pad RB"]),
    ("LaneLeft4", &["A"]),
    ("LaneRight4", &["Semicolon"]),
    ("LaneLeftThumb", &["V"]),
    ("LaneRightThumb", &["N"]),
    ("LaneLeft5", &["4"]),
    ("LaneRight5", &["7"]),
    ("LaneLeft6", &["3"]),
    ("LaneRight6", &["8"]),
    ("LaneLeft7", &["2"]),
    ("LaneRight7", &["9"]),
    ("LaneLeft8", &["1"]),
    ("LaneRight8", &["0"]),
];

const MIDDLE: &str = "LaneMiddle";
/// A hand's actions, from the middle outwards. Its thumb is used from five lanes a hand on.
const LEFT: [&str; 9] =
    ["LaneLeftThumb", "Lane2", "Lane1", "LaneLeft3", "LaneLeft4", "LaneLeft5", "LaneLeft6", "LaneLeft7", "LaneLeft8"];
const RIGHT: [&str; 9] = [
    "LaneRightThumb",
    "Lane3",
    "Lane4",
    "LaneRight3",
    "LaneRight4",
    "LaneRight5",
    "LaneRight6",
    "LaneRight7",
    "LaneRight8",
];

/// The action of a lane, from 0, among so many. Lanes beyond the reach of both hands have none.
pub fn spread_action(lane: usize, count: usize) -> Option<&'static str> {
    let a_hand = count / 2;
    let first = usize::from(a_hand < 5);
    match lane {
        _ if lane < a_hand => LEFT.get(first + a_hand - 1 - lane).copied(),
        _ if lane < count - a_hand => Some(MIDDLE),
        _ => RIGHT.get(first + lane - (count - a_hand)).copied(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_get_the_keys_that_players_of_other_games_know() {
        let key =
            |action| INPUT_ACTIONS.iter().find(|(name, _)| Some(*name) == action).map_or("-", |(_, keys)| keys[0]);
        let keys = |count| (0..count).map(|lane| key(spread_action(lane, count))).collect::<Vec<_>>().join(" ");
        assert_eq!([1, 4, 5].map(keys), ["Space", "D F J K", "D F Space J K"]);
        assert_eq!([7, 10].map(keys), ["S D F Space J K L", "A S D F V N J K L Semicolon"]);
        assert_eq!(keys(20), "- 1 2 3 4 A S D F V N J K L Semicolon 7 8 9 0 -");
    }
}
