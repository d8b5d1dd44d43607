//! The code that a host hands out: where it listens, and a secret.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::str::FromStr;

/// Crockford's base 32, which has no letters that look like digits.
const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 16;
const SECRET_BITS: u32 = 27;
/// Multiplying by it spreads the secret over every symbol, so that codes of one host have no part in common.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;
const PLACE_MASK: u64 = (1 << 48) - 1;

/// Sixteen symbols, of which the last checks the others. After an `@` may come another way to the same host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// Where the host listens.
    pub address: SocketAddrV4,
    pub(crate) secret: u32,
    detour: Option<String>,
}

/// A cyclic redundancy check, which finds any one wrong symbol and any two neighbours that are swapped.
fn check_of(bits: u128) -> u128 {
    const POLYNOMIAL: u128 = 0b10_0101;
    (5..80).rev().fold(bits << 5, |rest, bit| if rest >> bit & 1 == 1 { rest ^ POLYNOMIAL << (bit - 5) } else { rest })
}

fn scrambled(place: u64, secret: u32) -> u64 {
    (place ^ u64::from(secret).wrapping_mul(SCRAMBLER) >> 16) & PLACE_MASK
}

impl Code {
    pub(crate) fn new(address: SocketAddrV4, random: u64) -> Self {
        Self { address, secret: (random % (1 << SECRET_BITS)) as u32, detour: None }
    }

    /// What a guest connects to.
    pub fn url(&self) -> String {
        match &self.detour {
            None => format!("ws://{}/", self.address),
            Some(url) if url.contains("://") => url.clone(),
            Some(host) if host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) => {
                format!("ws://{host}/")
            }
            Some(host) => format!("ws://{host}:{}/", self.address.port()),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = u64::from(self.address.ip().to_bits()) << 16 | u64::from(self.address.port());
        let bits = u128::from(scrambled(place, self.secret)) << SECRET_BITS | u128::from(self.secret);
        let bits = bits << 5 | check_of(bits);
        for index in 0..LENGTH {
            let symbol = char::from(SYMBOLS[(bits >> (5 * (LENGTH - 1 - index)) & 31) as usize]);
            write!(formatter, "{}{symbol}", if index > 0 && index % 4 == 0 { "-" } else { "" })?;
        }
        self.detour.iter().try_for_each(|detour| write!(formatter, "@{detour}"))
    }
}

/// An input method for Japanese or Chinese types wide forms of the same letters.
fn narrow(letter: char) -> char {
    match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}

fn value_of(symbol: char) -> Result<u128, String> {
    let meant = match symbol.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let value = SYMBOLS.iter().position(|&known| char::from(known) == meant);
    value.map(|value| value as u128).ok_or_else(|| format!("A code never has \"{symbol}\" in it"))
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text: String = text.chars().map(narrow).collect();
        let (code, detour) = text.split_once('@').map_or((&*text, None), |(code, detour)| (code, Some(detour.trim())));
        let symbols: Vec<_> =
            code.chars().filter(|letter| letter.is_alphanumeric()).map(value_of).collect::<Result<_, _>>()?;
        match symbols.len() {
            0 => return Err("Type or paste the host's code first".into()),
            LENGTH => {}
            length => return Err(format!("A code has {LENGTH} letters and digits, and this has {length}")),
        }
        let bits = symbols.iter().fold(0, |bits, symbol| bits << 5 | symbol);
        if check_of(bits >> 5) != bits & 31 {
            return Err("There is a slip in that code; compare it with the host's".into());
        }
        let is_web_socket = |url: &str| url.split_once("://").is_none_or(|(scheme, _)| matches!(scheme, "ws" | "wss"));
        if detour
            .is_some_and(|detour| detour.is_empty() || detour.contains(char::is_whitespace) || !is_web_socket(detour))
        {
            return Err("After the @ comes an address, such as example.com:7420 or wss://example.com/game".into());
        }
        let secret = ((bits >> 5) % (1 << SECRET_BITS)) as u32;
        let place = scrambled((bits >> (5 + SECRET_BITS)) as u64, secret);
        let address = SocketAddrV4::new(Ipv4Addr::from_bits((place >> 16) as u32), place as u16);
        Ok(Self { address, secret, detour: detour.map(String::from) })
    }
}
