//! Where a host listens.

use std::net::{Ipv4Addr, SocketAddrV4};

/// An address as a player types it. No port is any that is free, and no address is `None`.
pub(super) fn read(text: &str) -> Result<(Option<Ipv4Addr>, u16), String> {
    let (host, port) = text.trim().split_once(':').unwrap_or((text.trim(), "0"));
    let address = match host {
        "" => Ok(None),
        _ if host.eq_ignore_ascii_case("localhost") => Ok(Some(Ipv4Addr::LOCALHOST)),
        _ => host.parse().map(Some),
    };
    let example = SocketAddrV4::new(Ipv4Addr::new(192, 168, 1, 20), 7420);
    address.ok().zip(port.parse().ok()).ok_or_else(|| format!("\"{text}\" is no address to host at; one is {example}"))
}

/// This computer's address on the local network, from the system's own list.
pub(super) fn local() -> Result<Ipv4Addr, String> {
    let interfaces =
        if_addrs::get_if_addrs().map_err(|error| format!("This computer's address is unknown: {error}"))?;
    let addresses =
        interfaces.iter().filter(|interface| interface.is_oper_up()).filter_map(|interface| match &interface.addr {
            if_addrs::IfAddr::V4(address) => Some((interface.name.as_str(), address.ip)),
            if_addrs::IfAddr::V6(_) => None,
        });
    likeliest(addresses).ok_or_else(|| "This computer is on no network".into())
}

/// Of each interface's name and address, the one that the people nearby most likely share.
fn likeliest<'a>(addresses: impl Iterator<Item = (&'a str, Ipv4Addr)>) -> Option<Ipv4Addr> {
    const FOR_VIRTUAL_MACHINES: [&str; 8] = ["br-", "bridge", "docker", "lxc", "veth", "vbox", "virbr", "vm"];
    let doubt = |(name, address): &(&str, Ipv4Addr)| {
        let is_virtual = FOR_VIRTUAL_MACHINES.iter().any(|start| name.to_lowercase().starts_with(start));
        (is_virtual, address.is_link_local(), !address.is_private(), address.octets()[0] != 192)
    };
    addresses.filter(|(_, address)| !address.is_loopback()).min_by_key(doubt).map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_lack_its_port_or_be_only_one() {
        assert_eq!(read(" 127.0.0.1:7420 "), Ok((Some(Ipv4Addr::LOCALHOST), 7420)));
        assert_eq!(read("Localhost"), Ok((Some(Ipv4Addr::LOCALHOST), 0)));
        assert_eq!([read(":7420"), read("")], [Ok((None, 7420)), Ok((None, 0))]);
        assert!(read("127.0.0.1:70000").unwrap_err().starts_with("\"127.0.0.1:70000\" is no address"));
    }

    #[test]
    fn a_home_network_is_preferred_to_containers_and_tunnels() {
        let known = [("lo", "127.0.0.1"), ("virbr0", "192.168.122.1"), ("tun0", "100.64.0.7"), ("wlan0", "10.0.0.5")];
        let among = |count: usize| likeliest(known[..count].iter().map(|(name, text)| (*name, text.parse().unwrap())));
        let picked = [1, 2, 3, 4].map(|count| among(count).map(|address| address.to_string()).unwrap_or_default());
        assert_eq!(picked, ["", "192.168.122.1", "100.64.0.7", "10.0.0.5"]);
    }
}
