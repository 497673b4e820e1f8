//! What hosts and guests keep on disk.

use super::simulation::cards_in;
use super::*;
use record::Trouble;
use std::fs;

#[test]
fn no_card_can_be_read_in_the_save_and_it_and_the_ticket_are_their_owners_alone() {
    for game in [doudizhu("classic"), zha_jin_hua()] {
        let table = Table::open(hosting(game, 9, 1));
        let guest = table.guest();
        play(&guest, |table| table.deal() == 2);
        for name in ["host-1.ron", "seat-1.ron"] {
            let path = table.folder.path().join("friends").join(name);
            assert!(cards_in(&fs::read_to_string(&path).unwrap()).is_empty());
            #[cfg(unix)]
            assert_eq!(
                std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077,
                0
            );
        }
    }
}

#[test]
fn a_save_that_was_cut_short_is_reported_and_kept() {
    let Table { host, folder } = Table::open(hosting(doudizhu("classic"), 9, 1));
    play(&join(host.invitations[0].clone(), folder.path()), |table| {
        table.deal() == 1
    });
    drop(host);
    let path = folder.path().join("friends/host-1.ron");
    let half = fs::read(&path).unwrap()[..900].to_vec();
    fs::write(&path, &half).unwrap();
    let mut store = Store::reader(folder.path());
    Host::open(hosting(doudizhu("classic"), 9, 1), &mut store, |_| {}).unwrap();
    let [Trouble::Damaged { kept_as, .. }] = &store.troubles[..] else {
        panic!("{:?}", store.troubles)
    };
    assert_eq!(fs::read(kept_as).unwrap(), half);
}

#[test]
fn a_table_of_each_format_continues_with_its_guest_in_their_seat() {
    for format in ["v1", "v2"] {
        let folder = tempfile::tempdir().unwrap();
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats");
        // Under the name of a table without a window, which needs no particular port.
        for (sample, name) in [("table-1.ron", "host-1.ron"), ("seat-1.ron", "seat-1.ron")] {
            let bytes = fs::read(samples.join(format).join("friends").join(sample)).unwrap();
            support::disk::write_atomically(&folder.path().join("friends").join(name), &bytes)
                .unwrap();
        }
        let store = &mut Store::reader(folder.path());
        let (ticket, _) = Guest::unfinished(store).remove(0);
        let free = std::net::TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let mut hosting = Hosting {
            listen: free,
            ..hosting(doudizhu("classic"), 12, 1)
        };
        hosting.options.preset = "classic".into();
        hosting.options.bots.fill("classic".into());
        let _host = Host::open(hosting, store, |_| {}).unwrap();
        let guest = join(
            Invitation {
                port: free.port(),
                ..ticket
            },
            folder.path(),
        );
        let table = watch(&guest, |table| table.asked() == [Seat::FIRST]);
        assert_eq!((table.deal(), table.standing().sheet.played), (3, 2));
        assert_eq!(table.standing().totals, [1, 4, -5]);
        assert_eq!(table.own().unwrap().profile.name, "小李");
        guest.send(answer(&table, &mut rand::rng()).unwrap());
        assert_eq!(
            table.play.unwrap().seen.doudizhu().unwrap().hand().len(),
            18
        );
        play(&guest, TableUpdate::is_over);
        assert_eq!(store.troubles, []);
    }
}
