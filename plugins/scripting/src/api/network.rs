//! The other players of a network game.

use beatwright_plugin::network::{NetworkOrder, Player, Role};
use rhai::{Dynamic, Module};

use super::add;
use crate::sandbox::hand_over;
use crate::turn::{playing, reading};
use crate::values::{Fallible, map_of, to_value};

fn share(name: &str, data: Dynamic) -> Fallible {
    hand_over(name, &data)?;
    playing(|turn, game| {
        let (network, data) = (game.network(), to_value(&data)?);
        Ok(match network.is_connected() {
            true => game.order_network(&NetworkOrder::Share { player: network.player, name: name.into(), data }),
            false => game.send(name, data, turn.moment.get()),
        })
    })
}

fn players() -> Fallible<Dynamic> {
    reading(|turn| {
        let (network, party) = (turn.scope.network(), turn.scope.party());
        let player_of = |player: &Player| {
            map_of([
                ("name", player.name.as_str().into()),
                ("score", player.tally.score.into()),
                ("combo", player.tally.combo.into()),
                ("is_me", (player.number == network.player).into()),
            ])
        };
        Ok(party.players.iter().filter(|player| network.is_connected() && !player.is_away).map(player_of).collect())
    })
}

pub fn register(api: &mut Module) {
    add!(api, "share", share);
    add!(api, "share", |name: &str| share(name, Dynamic::UNIT));
    add!(api, "players", players);
    add!(api, "is_guest", || reading(|turn| Ok(turn.scope.network().role == Role::GUEST)));
}
