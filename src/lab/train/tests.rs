use super::*;

fn small(games: u64) -> Recipe {
    Recipe { games, layers: vec![32, 16], batch: 4, rate: 0.01, ..Recipe::shipped() }
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

#[test]
fn a_short_run_beats_its_untrained_self() {
    let mut trainer = Trainer::new(small(6400));
    let untrained = trainer.average.clone();
    on_one_thread(|| (0..1600).for_each(|_| trainer.step()));
    let standing = duel(&trainer.average, &untrained, 200);
    assert!(standing.wp.mean() - standing.wp.margin() > 0.6, "{}", standing.wp);
}

#[test]
fn a_resumed_run_ends_where_an_unbroken_one_does_and_logs_its_matches() {
    let [broken, unbroken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    on_one_thread(|| {
        Run::open(unbroken.path(), small(256)).unwrap().train_stretch(256, |_| {}).unwrap();
        for _ in 0..2 {
            let mut run = Run::open(broken.path(), small(256)).unwrap();
            run.train_stretch(128, |_| {}).unwrap();
            run.measure(4).unwrap();
        }
    });
    let [first, second] =
        [&broken, &unbroken].map(|folder| weights::decode(&fs::read(folder.path().join(LATEST)).unwrap()).unwrap());
    assert!(first.layers.iter().zip(&second.layers).all(|(a, b)| a.values() == b.values()));
    assert!(fs::read_to_string(broken.path().join(LOG)).unwrap().lines().nth(1).unwrap().starts_with("256\t"));
    assert!(
        Run::open(broken.path(), Recipe { seed: 9, ..small(256) })
            .is_err_and(|error| error.to_string().contains("other settings"))
    );
}
