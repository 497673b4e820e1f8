//! `192.168.1.5/4829-1357`: where a table is, and the code that opens it.

use super::Failure;
use crate::rules::narrow;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::{fmt, str::FromStr};

pub const DEFAULT_PORT: u16 = 27454;
const DIGITS: usize = 8;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Invitation {
    /// An address or a name.
    pub host: String,
    pub port: u16,
    /// Without one, the guest knocks.
    pub code: Option<String>,
}

pub fn new_code() -> String {
    format!(
        "{:0DIGITS$}",
        rand::random_range(0..10u32.pow(DIGITS as u32))
    )
}

impl Invitation {
    /// One for each address at which a listener can be reached, a home network's first.
    pub fn all_for(listening: SocketAddr, code: &str) -> Vec<Invitation> {
        let mut addresses = vec![listening.ip()];
        if listening.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let usable = interfaces
                .iter()
                .filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
            addresses = usable.map(|it| it.ip()).collect();
            addresses.sort_by_key(|address| !address.to_string().starts_with("192.168."));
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

/// It takes full-width characters, and spaces for the slash and the hyphen.
impl FromStr for Invitation {
    type Err = Failure;
    fn from_str(typed: &str) -> Result<Invitation, Failure> {
        let text: String = typed.chars().take(300).map(narrow).collect();
        let text = text.replace('。', ".").replace(['、', '\\', '#'], "/");
        let text = text.trim_matches(|it: char| it.is_whitespace() || "\"'“”「」.".contains(it));
        let (place, rest) = text.split_once(['/', ' ']).unwrap_or((text, ""));
        let code: String = rest.chars().filter(|it| !" /-—–".contains(*it)).collect();
        let (host, port) = match place.rsplit_once(':') {
            _ if place.parse::<IpAddr>().is_ok() || place.ends_with(']') => {
                (place, Some(DEFAULT_PORT))
            }
            Some((host, port)) => (host, port.parse().ok()),
            None => (place, Some(DEFAULT_PORT)),
        };
        let host = host.trim_matches(['[', ']']);
        let is_name = host.contains(|it: char| it.is_ascii_alphabetic())
            && host
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || ".-".contains(it));
        let is_code = code.len() == DIGITS && code.bytes().all(|digit| digit.is_ascii_digit());
        match port.filter(|&port| port > 0 && (is_name || host.parse::<IpAddr>().is_ok())) {
            Some(port) if is_code || code.is_empty() => Ok(Invitation {
                host: host.into(),
                port,
                code: is_code.then_some(code),
            }),
            _ => Err(Failure::NotAnInvitation),
        }
    }
}
