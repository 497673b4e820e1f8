use super::*;
use accesskit::{Action, NodeId, Role, Toggled, TreeId};
use ui::ReaderTree;

impl Game {
    fn reader_tree(&mut self) -> accesskit::TreeUpdate {
        let build = |tree: ReaderTree| tree.build();
        self.app.world_mut().run_system_once(build).unwrap()
    }

    fn heard(&mut self) -> Vec<(NodeId, String, accesskit::Node)> {
        let nodes = self.reader_tree().nodes.into_iter().skip(1);
        nodes
            .map(|(id, node)| (id, node.label().or(node.value()).unwrap().to_string(), node))
            .collect()
    }

    fn named(&mut self, name: &str) -> (NodeId, accesskit::Node) {
        let heard = self.heard();
        let found = heard.iter().find(|node| node.1 == name);
        found
            .map(|node| (node.0, node.2.clone()))
            .unwrap_or_else(|| panic!("{name} is not in {heard:?}"))
    }

    fn ask(&mut self, action: Action, name: &str) {
        let request = accesskit::ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: self.named(name).0,
            data: None,
        };
        self.app
            .world_mut()
            .write_message(bevy::a11y::ActionRequest(request));
        self.settle();
    }
}

#[test]
fn a_screen_reader_hears_only_the_open_dialog_in_order_and_can_work_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.ask(Action::Click, "Settings");
    let names: Vec<String> = game.heard().into_iter().map(|node| node.1).collect();
    assert_eq!(
        names[..5],
        [
            "Settings",
            "Close",
            "Display",
            "Language",
            "Language, Previous: English"
        ]
    );
    assert!(!names.contains(&"Quit".into()));

    assert_eq!(
        game.named("Reduced motion").1.toggled(),
        Some(Toggled::False)
    );
    game.ask(Action::Focus, "Reduced motion");
    assert_eq!(game.reader_tree().focus, game.named("Reduced motion").0);
    game.press(Key::Space);
    assert_eq!(
        game.named("Reduced motion").1.toggled(),
        Some(Toggled::True)
    );
}

#[test]
fn a_screen_reader_hears_the_hand_and_each_play_but_no_hidden_card() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.send(BeginGuided);
    let cards: Vec<_> = game
        .heard()
        .into_iter()
        .filter(|node| {
            node.1.ends_with("Red joker") || node.1.contains(" of ") && node.1.ends_with('s')
        })
        .collect();
    assert!(
        cards.len() == 17 && cards.iter().all(|card| card.2.role() == Role::Button),
        "{cards:?}"
    );

    game.ask(Action::Click, "Bid 3");
    assert!(game.named("Play").1.is_disabled());
    game.type_in("34567");
    game.ask(Action::Click, "Play");
    let news: Vec<String> = game
        .heard()
        .into_iter()
        .filter(|node| node.2.live().is_some())
        .map(|node| node.1)
        .collect();
    assert_eq!(
        news[..3],
        [
            "Uncle Tian: Pass",
            "Doudou: Straight 6–10",
            "Doudou played: Straight 6–10"
        ]
    );
}
