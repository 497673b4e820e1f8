use super::*;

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
fn an_invitation_is_found_in_a_message() {
    let meant: Invitation = "192.168.1.5/9563-5737".parse().unwrap();
    let printed = ["en", "zh", "zh-TW"].map(|language| {
        content::say!(
            CONTENT.words(language),
            "friends.invite-with",
            invitation = "192.168.1.5/9563-5737  10.0.0.2/9563-5737"
        )
    });
    let typed = [
        "来打牌：192.168.1.5/9563-5737 快来",
        "8点开始，地址192.168.1.5/9563-5737。",
        "Come and play at 8: 192.168.1.5/9563-5737, see you!",
        "IP:192.168.1.5 9563 5737",
        "[20:15] Li\n192.168.1.5/9563-5737\n",
    ];
    for message in printed.iter().map(String::as_str).chain(typed) {
        assert_eq!(message.parse(), Ok(meant.clone()), "{message}");
    }
}

#[test]
fn a_table_is_never_joined_without_its_code() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let nearby = Invitation {
        code: None,
        ..table.invitation()
    };
    let joined = Guest::join(
        joining(nearby),
        &mut Store::reader(table.folder.path()),
        || {},
    );
    assert_eq!(joined.err(), Some(Failure::NoCode));
}

#[test]
fn the_advice_on_a_failed_join_covers_both_systems() {
    let advice = Failure::NoAnswer {
        address: String::new(),
    }
    .said(&CONTENT.words("en"));
    assert!(
        advice.contains("Local Network") && advice.contains("Allow an app"),
        "{advice}"
    );
}
