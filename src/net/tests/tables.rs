use super::*;

#[test]
fn two_guests_play_every_preset_and_find_each_deal_fair() {
    let mut strict = crate::rules::Rules::default();
    strict.house.strong_hands_must_bid = true;
    let games = CONTENT
        .rules
        .ids()
        .into_iter()
        .map(doudizhu)
        .chain([GameRules::Doudizhu(strict), zha_jin_hua()]);
    for game in games {
        let table = Table::open(hosting(game, 4, 2));
        let finish = || {
            let last = play(&table.guest(table.invitation()), |table| {
                assert!(
                    table.fairness.is_none_or(|found| found == Fairness::Fair),
                    "{:?} under {game:?}",
                    table.fairness
                );
                table.is_over()
            });
            (last.you, last.totals())
        };
        let [one, other] = std::thread::scope(|scope| {
            [scope.spawn(finish), scope.spawn(finish)].map(|it| it.join().unwrap())
        });
        assert_ne!(one.0, other.0);
        assert_eq!(one.1, other.1);
        assert_eq!(one.1.iter().sum::<i64>(), 0);
    }
}

#[test]
fn a_bot_plays_for_a_guest_who_dropped_until_they_come_back() {
    let mut hosting = hosting(doudizhu("classic"), 0, 2);
    hosting.timing.wait = Duration::from_millis(300);
    let table = Table::open(hosting);
    let (stays, ticket) = (table.guest(table.invitation()), new_secret());
    let presence = |table: &TableState| match table.seats[1 - table.you.index()] {
        Occupant::Person { presence, .. } => Some(presence),
        Occupant::Bot(_) => None,
    };
    let mut seen = Vec::new();
    let seat = std::thread::scope(|scope| {
        let leaver = scope.spawn(|| {
            Puppet::join(&table.invitation(), "", ticket)
                .play(|table| table.deal == 1)
                .you
        });
        play(&stays, |table| {
            seen.extend(presence(table));
            table.sheet().played == 2
        });
        leaver.join().unwrap()
    });
    seen.dedup();
    assert_eq!(seen, [Presence::Here, Presence::Awaited, Presence::Away]);
    assert_eq!(
        Puppet::join(&table.invitation(), "", ticket)
            .play(|_| true)
            .you,
        seat
    );
    watch(&stays, |table| presence(table) == Some(Presence::Here));
}

#[test]
fn the_clock_plays_for_whoever_takes_too_long() {
    let mut hosting = hosting(doudizhu("classic"), 0, 1);
    hosting.options.turn_seconds = 1;
    let table = Table::open(hosting);
    let guest = table.guest(table.invitation());
    assert!(play(&guest, |table| table.deal == 1).deadline.is_some());
    watch(&guest, |table| table.turn().taken == 1);
}

#[test]
fn a_knock_gets_a_seat_only_if_the_host_lets_it_in_and_the_socket_goes_with_the_table() {
    let table = Table::open(Hosting {
        owner: Some(Profile::default()),
        starts_with: None,
        ..hosting(doudizhu("classic"), 1, 0)
    });
    let (invitation, ticket) = table.host.own_seat.clone().unwrap();
    let joining = Joining {
        invitation: invitation.clone(),
        profile: Profile::default(),
        ticket: Some(ticket),
        patience: Duration::ZERO,
    };
    let owner = Guest::join(joining, table.folder.path(), || {}).unwrap();
    let mut last = None;
    let mut knock = |is_welcome: bool| {
        let guest = table.guest(invitation.clone());
        let number = watch(&owner, |table| {
            table.knocking.first().is_some_and(|it| Some(it.0) != last)
        })
        .knocking[0]
            .0;
        assert!(matches!(guest.wait(), Update::Knocked));
        table.host.order(Order::Answer(number, is_welcome));
        last = Some(number);
        guest
    };
    assert_eq!(
        failure_of(&knock(false)),
        Failure::Dismissed(Dismissal::TurnedAway)
    );
    let guest = knock(true);
    assert_eq!(watch(&guest, |_| true).you, Seat::new(1));
    drop(table.host);
    assert_eq!(failure_of(&guest), Failure::Dismissed(Dismissal::Closed));
    assert!(matches!(
        guest::reach(&invitation),
        Err(Failure::NothingThere(_))
    ));
}

#[test]
fn an_invitation_is_read_as_people_type_it() {
    let meant = Invitation {
        host: "192.168.1.5".into(),
        port: DEFAULT_PORT,
        code: Some("04829135".into()),
    };
    assert_eq!(meant.to_string(), "192.168.1.5/0482-9135");
    for typed in [
        "192.168.1.5/0482-9135",
        " 192。168。1。5、0482 9135 ",
        "１９２.１６８.１.５／０４８２９１３５",
        "“192.168.1.5:27454 / 0482-9135”。",
    ] {
        assert_eq!(typed.parse(), Ok(meant.clone()), "{typed}");
    }
    for typed in [
        "[fd00::1]:9/0482-9135",
        "[fd00::1]/0482-9135",
        "home.example:9",
        "10.0.0.1",
    ] {
        assert_eq!(typed.parse::<Invitation>().unwrap().to_string(), typed);
    }
    for typed in [
        "",
        "0482-9135",
        "192.168.1/0482-9135",
        "10.0.0.1/0482",
        "10.0.0.1:99999/04829135",
    ] {
        assert_eq!(
            typed.parse::<Invitation>(),
            Err(Failure::NotAnInvitation),
            "{typed}"
        );
    }
}

#[test]
fn the_files_of_format_1_open() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["table-1.ron", "seat-1.ron"] {
        let sample = std::fs::read(format!(
            "{}/tests/formats/v1/friends/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        crate::disk::write_atomically(&folder.path().join("friends").join(name), &sample).unwrap();
    }
    assert!(Host::has_unfinished(folder.path()));
    assert!(Guest::unfinished(folder.path()).is_some());
}
