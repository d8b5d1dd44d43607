//! Letting players in, back in, and out.

use beatwright_plugin::network::Player;

use super::Room;
use crate::limits::LONGEST_NAME;
use crate::wire::{Hello, PROTOCOL, ToGuest, clean_name, write};
use crate::{Change, SocketId, Sockets};

impl Room {
    /// The name that a player wants, with a number if somebody has it.
    pub(super) fn free_name(&self, wanted: &str, number: u32) -> String {
        let wanted = clean_name(wanted);
        let numbered = |stem: &str, number: u32| {
            let stem: String = stem.chars().take(LONGEST_NAME - 1 - number.to_string().len()).collect();
            format!("{} {number}", stem.trim_end())
        };
        let (stem, first) = if wanted.is_empty() { ("Player", number) } else { (&*wanted, 2) };
        let mut names = [wanted.clone()].into_iter().chain((first..).map(|number| numbered(stem, number)));
        let is_free = |name: &String| !name.is_empty() && self.ledger.players.iter().all(|other| other.name != *name);
        names.find(is_free).unwrap_or_default()
    }

    /// Fails with why not.
    pub(super) fn let_in(&mut self, socket: SocketId, hello: &Hello, sockets: &mut dyn Sockets) -> Result<(), String> {
        if hello.secret != self.secret {
            return Err("That is not this host's code. A host gets a new one each time".into());
        } else if hello.protocol != PROTOCOL {
            return Err("The host has another version of the game".into());
        } else if hello.game != self.game {
            return Err("That code is for another game".into());
        }
        self.tickets.retain(|&player, _| self.ledger.player(player).is_some());
        let holder = self.tickets.iter().find(|(_, ticket)| Some(**ticket) == hello.ticket).map(|(&player, _)| player);
        let (player, ticket) = match holder.zip(hello.ticket) {
            Some(holder) => holder,
            None => (self.find_place(&hello.name)?, sockets.random() as u32),
        };
        // The guest may well notice a lost connection before the host does.
        if let Some(old) = self.socket_of(player) {
            self.connections.remove(&old);
            sockets.close(old);
        }
        let name =
            self.ledger.player(player).map_or_else(|| self.free_name(&hello.name, player), |known| known.name.clone());
        self.change(Change::Came(player, name));
        if holder.is_none() {
            self.call_again(player);
        }
        // The welcome has all these changes in it already.
        self.send_changes(sockets);
        self.tickets.insert(player, ticket);
        self.connections.entry(socket).and_modify(|connection| connection.player = Some(player));
        let welcome =
            ToGuest::Welcome { player, ticket, ledger: self.ledger.clone().into(), claims: self.claims_from(player) };
        sockets.send(socket, &write(&welcome));
        Ok(())
    }

    /// The number of the player who left under this name, or else a new one.
    fn find_place(&mut self, name: &str) -> Result<u32, String> {
        let name = clean_name(name);
        let away = || self.ledger.players.iter().filter(|player| player.is_away);
        if let Some(Player { number, .. }) = away().find(|player| player.name == name) {
            return Ok(*number);
        }
        if self.ledger.players.len() >= self.most_players {
            let full = || format!("The game is full: it takes {} players", self.most_players);
            self.change(Change::Went(away().next().ok_or_else(full)?.number));
        }
        self.last_number += 1;
        Ok(self.last_number)
    }

    pub(super) fn hang_up(&mut self, socket: SocketId, sockets: &mut dyn Sockets) {
        sockets.close(socket);
        if let Some(player) = self.connections.remove(&socket).and_then(|connection| connection.player) {
            self.change(Change::Went(player));
        }
    }

    /// Hangs up with a reason, after which a guest does not try again by itself.
    pub(super) fn show_out(&mut self, socket: SocketId, cause: &str, sockets: &mut dyn Sockets) {
        sockets.send(socket, &write(&ToGuest::Goodbye(cause.into())));
        self.hang_up(socket, sockets);
    }

    /// Takes a guest out, with their place and their score.
    pub(super) fn dismiss(&mut self, player: u32, cause: &str, sockets: &mut dyn Sockets) {
        if let Some(socket) = self.socket_of(player) {
            self.show_out(socket, cause, sockets);
        }
        if self.ledger.player(player).is_some_and(|player| player.is_away) {
            self.change(Change::Went(player));
        }
    }
}
