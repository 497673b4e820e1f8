//! A sample of every format version opens whole.

use super::*;

#[test]
fn format_1_samples_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/v1");
    let document = |name: &str| Document::read(&folder.join(name)).unwrap();
    let (record, round) = Record::from_document(&document("record.ron")).unwrap();
    assert_eq!(
        (round.steps().len(), round.outcome().unwrap().points()),
        (record.actions.len(), &[12, -6, -6][..])
    );
    assert_eq!(
        Save::from_document(&document("doudizhu.ron")).unwrap().1,
        round
    );
    let (settings, ()) = Settings::from_document(&document("settings.ron")).unwrap();
    assert_eq!(
        settings,
        Settings {
            guide_offered: true,
            zjh_bots: 5,
            opponents: ["planner".into(), "classic".into()],
            ..Settings::default()
        }
    );
    assert_eq!(
        ZjhSave::from_document(&document("zhajinhua.ron"))
            .unwrap()
            .1
            .ending()
            .unwrap()
            .winnings[3],
        220
    );
}

fn sample(path: &str) -> Document {
    Document::read(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/formats")
            .join(path),
    )
    .unwrap()
}

#[test]
fn the_data_folder_of_the_first_release_opens_whole() {
    let (settings, ()) = Settings::from_document(&sample("1ae91c9/settings.ron")).unwrap();
    assert_eq!(
        settings,
        Settings {
            guide_offered: true,
            opponents: ["planner".into(), "classic".into()],
            ..Settings::default()
        }
    );

    let (save, round) = Save::from_document(&sample("1ae91c9/doudizhu.ron")).unwrap();
    assert_eq!(save.totals, [-6, 3, 3]);
    assert_eq!(save.series.first_bidder, Seat::new(1));
    assert_eq!(save.round.dealt_at, 1798220051788);
    assert_eq!(save.round.players[2], Player::bot("classic"));
    assert!(save.round.players[0].assisted);
    assert_eq!(round.observe(Seat::FIRST).to_beat(), Some(play("J")));
    assert_eq!(round.cards(Seat::FIRST).len(), 19);

    let (save, hand) = ZjhSave::from_document(&sample("1ae91c9/zhajinhua.ron")).unwrap();
    assert_eq!(save.players[0].id, Identity::You);
    assert_eq!(
        save.players[1..],
        ["sharp", "bold", "cautious"].map(Player::bot)
    );
    assert_eq!(
        hand.observe(0).hands[0].unwrap().set().to_string(),
        "5♦ 9♥ Q♣"
    );

    let document = sample("1ae91c9/records/1798219976444-0eaee8f8.ron");
    let (record, round) = Record::from_document(&document).unwrap();
    assert_eq!(round.steps().len(), record.actions.len());
    assert_eq!(round.outcome().unwrap().points(), [-6, 3, 3]);
    assert_eq!(record.players[0].mistakes, Some(0));
    assert_eq!(parse(&to_ron(&record)).unwrap(), (record, round));
}

#[test]
fn a_released_round_that_is_filed_again_keeps_its_one_file() {
    let name = "records/1798219976444-0eaee8f8.ron";
    let (old, round) = Record::from_document(&sample(&format!("1ae91c9/{name}"))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path());
    store.archive(&old);
    store.archive(&Record::new(&round, old.players, old.dealt_at));
    assert_eq!(store.record_paths(), [folder.path().join(name)]);
}

#[test]
fn format_2_samples_open_whole() {
    let (record, round) = Record::from_document(&sample("v2/record.ron")).unwrap();
    assert_eq!(record.person(), Some(Seat::new(1)));
    assert_eq!(record.players[1].mistakes, Some(2));
    assert_eq!(round.outcome().unwrap().points(), [-6, 3, 3]);
    let (_, unbid) = Record::from_document(&sample("v2/no-bidding.ron")).unwrap();
    assert_eq!(unbid.steps()[0].question, None);
    assert!(unbid.outcome().is_some());
    assert_eq!(
        Save::from_document(&sample("v2/doudizhu.ron"))
            .unwrap()
            .0
            .totals,
        [-6, 3, 3]
    );
    assert_eq!(
        ZjhSave::from_document(&sample("v2/zhajinhua.ron"))
            .unwrap()
            .0
            .totals,
        [30, -10, -10, -10]
    );
}

#[test]
fn format_3_samples_open_whole() {
    let (record, round) = Record::from_document(&sample("v3/record.ron")).unwrap();
    assert_eq!(record.players[1].stand_in.as_deref(), Some("expert"));
    assert_eq!(record.players[2].replaces.as_deref(), Some("uncle"));
    assert_eq!(round.outcome().unwrap().points(), [-6, 3, 3]);
    assert_eq!(
        Save::from_document(&sample("v3/doudizhu.ron"))
            .unwrap()
            .0
            .totals,
        [-6, 3, 3]
    );
    let (save, _) = ZjhSave::from_document(&sample("v3/zhajinhua.ron")).unwrap();
    assert_eq!(
        (save.totals, save.dealt_at),
        (vec![30, -10, -10, -10], 1798600000000)
    );
    let (hand, ()) = HandRecord::from_document(&sample("v1/hand.ron")).unwrap();
    assert_eq!(hand.seen.points().unwrap().iter().sum::<i64>(), 0);
}

#[test]
fn the_data_folder_of_the_second_release_opens_whole_and_loses_nothing_when_written_again() {
    fn check<T: Stored + PartialEq + std::fmt::Debug>(path: &str) -> T {
        let (old, _) = T::from_document(&sample(&format!("a0c19f7/{path}"))).unwrap();
        let again = Document::new(path.into(), to_ron(&old).as_bytes()).unwrap();
        assert_eq!(T::from_document(&again).unwrap().0, old);
        old
    }
    check::<Settings>("settings.ron");
    assert_eq!(
        check::<Save>("doudizhu.ron").round.person(),
        Some(Seat::FIRST)
    );
    assert_eq!(check::<ZjhSave>("zhajinhua.ron").players[0], Player::you());
    assert!(check::<career::Career>("career.ron").ladder.rounds > 0);
    let records = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/a0c19f7/records");
    let folder = tempfile::tempdir().unwrap();
    for name in fs::read_dir(records)
        .unwrap()
        .map(|file| file.unwrap().file_name())
    {
        let path = format!("records/{}", name.display());
        Store::reader(folder.path()).archive(&check(&path));
        assert!(folder.path().join(path).exists());
    }
    assert_eq!(Store::reader(folder.path()).record_paths().len(), 4);
}
