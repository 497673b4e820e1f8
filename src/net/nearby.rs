//! Finding tables on the same network, by multicast DNS. An advert has a name and a port, never the code.

use super::Invitation;
use mdns_sd::{IfKind, ServiceDaemon, ServiceEvent, ServiceInfo};
use session::plain_text;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

const SERVICE: &str = "_doudizhu._tcp.local.";
const MOST_TABLES: usize = 32;

/// Its sockets close when it is dropped.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Option<Daemon> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        daemon
            .0
            .disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4])
            .ok()?;
        Some(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

pub struct Advert {
    _daemon: Daemon,
}

impl Advert {
    /// A table that listens only on loopback has none. Where it cannot be posted, the invitation still works.
    pub fn post(listening: SocketAddr, name: &str) -> Option<Advert> {
        let address = Some(listening.ip()).filter(|address| !address.is_loopback())?;
        let (daemon, instance) = (
            Daemon::start()?,
            format!("doudizhu-{:08x}", rand::random::<u32>()),
        );
        let addresses = if address.is_unspecified() {
            String::new()
        } else {
            address.to_string()
        };
        let service = ServiceInfo::new(
            SERVICE,
            &instance,
            &format!("{instance}.local."),
            addresses,
            listening.port(),
            &[("name", name)][..],
        )
        .ok()?;
        daemon
            .0
            .register(if address.is_unspecified() {
                service.enable_addr_auto()
            } else {
                service
            })
            .ok()?;
        Some(Advert { _daemon: daemon })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nearby {
    pub name: String,
    pub place: Invitation,
}

pub struct Search {
    _daemon: Daemon,
    found: Arc<Mutex<BTreeMap<String, Nearby>>>,
}

impl Search {
    /// `wake` is called whenever the list changes.
    pub fn start(wake: impl Fn() + Send + 'static) -> Option<Search> {
        let search = Search {
            _daemon: Daemon::start()?,
            found: Arc::default(),
        };
        let (events, found) = (search._daemon.0.browse(SERVICE).ok()?, search.found.clone());
        std::thread::spawn(move || {
            while let (Ok(event), Ok(mut found)) = (events.recv(), found.lock()) {
                let before = found.clone();
                match event {
                    ServiceEvent::ServiceResolved(service) if found.len() < MOST_TABLES => {
                        let name = plain_text(
                            service.get_property_val_str("name").unwrap_or_default(),
                            12,
                        );
                        let address = service
                            .get_addresses_v4()
                            .into_iter()
                            .max_by_key(|it| (it.octets()[0] == 192, *it));
                        let place = address.map(|it| Invitation {
                            host: it.to_string(),
                            port: service.port,
                            code: None,
                        });
                        found.extend(
                            place.map(|place| (service.fullname.clone(), Nearby { name, place })),
                        );
                    }
                    ServiceEvent::ServiceRemoved(_, fullname) => _ = found.remove(&fullname),
                    _ => {}
                }
                if *found != before {
                    wake();
                }
            }
        });
        Some(search)
    }

    pub fn tables(&self) -> Vec<Nearby> {
        self.found
            .lock()
            .map_or(Vec::new(), |found| found.values().cloned().collect())
    }
}
