//! Playing together.

use beatwright_plugin::abi::NetworkHost;
use beatwright_plugin::network::NetworkStatus;
use beatwright_plugin::{EntityId, Value};

use super::Call;
use crate::game::networking::json;

impl NetworkHost for Call<'_, '_> {
    fn network(&mut self, entity: EntityId) -> NetworkStatus {
        self.shared.state.network.status(entity)
    }

    fn party(&mut self) -> Value {
        json(&self.shared.state.network.party())
    }

    fn called_song(&mut self, entity: EntityId) -> Value {
        self.shared.state.network.called_song(entity).map_or(Value::Empty, json)
    }

    fn shared_messages(&mut self) -> Value {
        if self.may_change() { self.shared.shared_messages() } else { Value::Empty }
    }

    fn order_network(&mut self, entity: EntityId, order: &str) {
        if self.may_change() {
            self.shared.order_network(entity, order);
        }
    }
}
