//! `192.168.1.5/4829-1357`: where a table is, and the code that opens it.

use super::Failure;
use rules::narrow;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::{fmt, str::FromStr};

pub const DEFAULT_PORT: u16 = 27454;
const DIGITS: usize = 8;
const LONGEST_MESSAGE: usize = 1000;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Invitation {
    /// An address or a name.
    pub host: String,
    pub port: u16,
    /// A table that is found nearby comes without it.
    pub code: Option<String>,
}

pub fn new_code(rng: &mut impl rand::RngExt) -> String {
    format!("{:0DIGITS$}", rng.random_range(0..10u32.pow(DIGITS as u32)))
}

/// The address of the adapter with the default route, unless that is a proxy's or a public one.
fn routed_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    // This only chooses a route, to an address that is kept for documentation. Nothing is sent.
    socket.connect("192.0.2.1:9").ok()?;
    Some(socket.local_addr().ok()?.ip())
        .filter(|it| matches!(it, IpAddr::V4(it) if it.is_private()))
}

impl Invitation {
    /// One for each address at which a listener can be reached, the likeliest first.
    pub fn all_for(listening: SocketAddr, code: &str) -> Vec<Invitation> {
        let mut addresses = vec![listening.ip()];
        if listening.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let usable = interfaces
                .iter()
                .filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
            addresses = usable.map(|it| it.ip()).collect();
            let routed = routed_address();
            addresses
                .sort_by_key(|&it| (Some(it) != routed, !it.to_string().starts_with("192.168.")));
            addresses.extend(addresses.is_empty().then_some(IpAddr::from([127, 0, 0, 1])));
        }
        let invitation = |address: IpAddr| Invitation {
            host: address.to_string(),
            port: listening.port(),
            code: Some(code.into()),
        };
        addresses.into_iter().map(invitation).collect()
    }

    pub fn place(&self) -> String {
        let host = if self.host.contains(':') {
            format!("[{}]", self.host)
        } else {
            self.host.clone()
        };
        if self.port == DEFAULT_PORT {
            host
        } else {
            format!("{host}:{}", self.port)
        }
    }

    pub fn is_on_this_computer(&self) -> bool {
        self.host
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
    }

    pub(super) fn addresses(&self) -> Result<Vec<SocketAddr>, Failure> {
        let found = (self.host.as_str(), self.port).to_socket_addrs();
        Ok(found
            .map_err(|_| Failure::NoSuchName(self.host.clone()))?
            .take(4)
            .collect())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.place())?;
        match self
            .code
            .as_ref()
            .and_then(|code| code.split_at_checked(DIGITS / 2))
        {
            Some((first, second)) => write!(f, "/{first}-{second}"),
            None => Ok(()),
        }
    }
}

/// It finds the first invitation in a message. It takes full-width characters, and spaces for the
/// slash and the hyphen. An address without a code must stand alone.
impl FromStr for Invitation {
    type Err = Failure;

    fn from_str(typed: &str) -> Result<Invitation, Failure> {
        let text: String = typed.chars().take(LONGEST_MESSAGE).map(narrow).collect();
        let text = text.replace('。', ".").replace(['、', '\\', '#'], "/");
        let is_in_place = |it: char| it.is_ascii_alphanumeric() || ".-:[]".contains(it);
        let mut found = Vec::new();
        let mut rest = text.as_str();
        while let Some(start) = rest.find(is_in_place) {
            let word = &rest[start..];
            let (word, after) =
                word.split_at(word.find(|it| !is_in_place(it)).unwrap_or(word.len()));
            // A label such as `IP:` may run into the address.
            let unlabelled = word
                .split_once(':')
                .and_then(|(_, place)| read_place(place));
            let place = read_place(word).or(unlabelled);
            found.extend(
                place
                    .map(|place| Invitation {
                        code: read_code(after),
                        ..place
                    })
                    .map(|it| (it, after)),
            );
            rest = after;
        }
        // Any word could be a computer's name, so a number address comes first, and then a slash.
        let doubt = |(it, after): &&(Invitation, &str)| {
            (
                it.host.parse::<IpAddr>().is_err(),
                !after.trim_start().starts_with('/'),
            )
        };
        let whole = found
            .iter()
            .filter(|it| it.0.code.is_some() && doubt(it) != (true, true))
            .min_by_key(doubt);
        let bare =
            read_place(text.trim_matches(|it: char| !it.is_alphanumeric() && !"[]:".contains(it)));
        let named = || {
            found
                .first()
                .filter(|it| found.len() == 1 && it.0.code.is_some())
                .map(|it| it.0.clone())
        };
        whole
            .map(|it| it.0.clone())
            .or(bare)
            .or_else(named)
            .ok_or(Failure::NotAnInvitation)
    }
}

fn read_place(word: &str) -> Option<Invitation> {
    let place = word.trim_matches(['.', '-']);
    let (host, port) = match place.rsplit_once(':') {
        Some((host, port)) if place.parse::<IpAddr>().is_err() && !place.ends_with(']') => {
            (host, port.parse().ok()?)
        }
        _ => (place, DEFAULT_PORT),
    };
    let host = host.trim_matches(['[', ']']);
    let is_name = host.contains(|it: char| it.is_ascii_alphabetic())
        && host
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || ".-".contains(it));
    (port > 0 && (is_name || host.parse::<IpAddr>().is_ok())).then(|| Invitation {
        host: host.into(),
        port,
        code: None,
    })
}

/// The digits at the start of the text, if they are just as many as a code has.
fn read_code(text: &str) -> Option<String> {
    let mut code = String::new();
    let mut characters = text.chars();
    while code.len() < DIGITS {
        match characters.next()? {
            digit @ '0'..='9' => code.push(digit),
            ' ' | '/' | '-' | '—' | '–' => {}
            _ => return None,
        }
    }
    characters
        .next()
        .is_none_or(|next| !next.is_ascii_digit())
        .then_some(code)
}
