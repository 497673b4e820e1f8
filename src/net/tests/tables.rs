use super::*;

#[test]
fn two_guests_play_every_preset_and_find_each_deal_fair() {
    let mut strict = rules::Rules::default();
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
            let last = play(&table.guest(), |table| {
                let found = table.play.as_ref().and_then(|play| play.fairness);
                assert!(
                    found.is_none_or(|found| found == Fairness::Fair),
                    "{found:?} under {game:?}"
                );
                table.is_over()
            });
            (last.seat(), last.standing().totals)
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
    hosting.timing.wait = 300;
    let table = Table::open(hosting);
    let (stays, ticket) = (table.guest(), rand::random());
    let presence = |table: &TableUpdate| {
        table
            .people
            .iter()
            .find(|it| it.id != table.you)
            .map(|it| it.presence)
    };
    let mut seen = Vec::new();
    let seat = std::thread::scope(|scope| {
        let leaver = scope.spawn(|| {
            Puppet::join(&table.invitation(), "", ticket)
                .play(|table| table.deal() == 1)
                .seat()
        });
        play(&stays, |table| {
            seen.extend(presence(table));
            table.standing().sheet.played == 2
        });
        leaver.join().unwrap()
    });
    seen.dedup();
    assert_eq!(seen, [Presence::Here, Presence::Awaited, Presence::Away]);
    assert_eq!(
        Puppet::join(&table.invitation(), "", ticket)
            .play(|_| true)
            .seat(),
        seat
    );
    watch(&stays, |table| presence(table) == Some(Presence::Here));
}

#[test]
fn the_clock_plays_for_whoever_takes_too_long() {
    let mut hosting = hosting(doudizhu("classic"), 0, 1);
    hosting.options.turn_seconds = 1;
    let table = Table::open(hosting);
    let guest = table.guest();
    let first = play(&guest, |table| table.deal() == 1).play.unwrap();
    assert!(first.milliseconds_left.is_some());
    let later = watch(&guest, |table| {
        table.play.as_ref().unwrap().turn != first.turn
    });
    assert_eq!(
        later.play.unwrap().seen.doudizhu().unwrap().steps()[0].action,
        rules::Action::Pass
    );
}

/// A table that the person at this computer runs, and their own seat at it.
fn own_table(folder: &Path, port: u16, resumes: bool) -> (Host, Guest) {
    let hosting = Hosting {
        listen: ([127, 0, 0, 1], port).into(),
        started_by: StartedBy::Person(named("Hua")),
        resumes,
        ..hosting(doudizhu("classic"), 2, 0)
    };
    let store = &mut Store::reader(folder);
    let host = Host::open(hosting, store, |_| {}).unwrap();
    let (invitation, ticket) = host.own_seat.clone().unwrap();
    let own = Guest::join(
        Joining {
            ticket: Some(ticket),
            ..joining(invitation)
        },
        store,
        || {},
    );
    (host, own.unwrap())
}

#[test]
fn a_guest_who_is_sent_away_needs_a_new_invitation_and_the_socket_goes_with_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let (host, owner) = own_table(folder.path(), 0, false);
    let old = host.invitations[0].clone();
    let guest = join(old.clone(), folder.path());
    let unwanted = watch(&guest, |_| true).you;
    watch(&owner, |table| table.people.len() == 2);
    owner.send(Request::SendAway(unwanted));
    assert_eq!(failure_of(&guest), Failure::Dismissed(Dismissal::SentAway));
    assert_eq!(
        failure_of(&join(old.clone(), folder.path())),
        Failure::Refused(Dismissal::WrongCode)
    );

    let new = loop {
        if let News::Invitation(invitation) = owner.wait() {
            break invitation;
        }
    };
    let newcomer = join(new, folder.path());
    let lobby = watch(&newcomer, |_| true);
    assert_eq!(lobby.seat(), Some(Seat::new(1)));
    assert_ne!(lobby.you, unwanted);
    drop(host);
    assert_eq!(failure_of(&newcomer), Failure::Dismissed(Dismissal::Closed));
    assert!(matches!(
        guest::reach(&old),
        Err(Failure::NothingThere { .. })
    ));
}

#[test]
fn a_ticket_outlasts_the_hosts_leaving_and_another_table_at_the_same_address() {
    let [hosts, guests] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (host, owner) = own_table(hosts.path(), 0, false);
    let invitation = host.invitations[0].clone();
    let guest = join(invitation.clone(), guests.path());
    play(&guest, |table| table.own().unwrap().is_ready);
    watch(&owner, |table| table.people.iter().any(|it| it.is_ready));
    owner.send(Request::Start);
    let before = watch(&guest, |table| table.deal() == 1);
    drop(host);
    assert_eq!(failure_of(&guest), Failure::Dismissed(Dismissal::HostLeft));
    owner.leave();

    let (another, owner) = own_table(hosts.path(), invitation.port, false);
    assert_eq!(
        failure_of(&join(invitation.clone(), guests.path())),
        Failure::Refused(Dismissal::NoSuchSeat)
    );
    drop(another);
    owner.leave();

    let _continued = own_table(hosts.path(), 0, true);
    let (kept, _) = Guest::unfinished(&mut Store::reader(guests.path())).remove(0);
    let after = watch(&join(kept, guests.path()), |_| true);
    assert_eq!(after.you, before.you);
    assert_eq!(after.play.unwrap().seen, before.play.unwrap().seen);
}
