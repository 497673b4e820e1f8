//! What `docs/architecture.md` says of the source, beyond the layers that Cargo holds: no circles
//! among the game's files, no view that can reach a hidden card, and an example for every exported type.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path};

type Module = Vec<String>;

/// Every module that is no test, with its code.
fn sources() -> BTreeMap<Module, String> {
    fn visit(folder: &Path, parent: &Module, found: &mut BTreeMap<Module, String>) {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut module = parent.clone();
            match name {
                "tests" | "testing" | "main" | "Cargo" => continue,
                "mod" | "lib" => {}
                _ => module.push(name.into()),
            }
            if path.is_dir() {
                visit(&path, &module, found);
            } else {
                found.insert(module, fs::read_to_string(path).unwrap());
            }
        }
    }
    let mut found = BTreeMap::new();
    visit(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &Vec::new(),
        &mut found,
    );
    found
}

fn without_comments_and_tests(source: &str) -> String {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

/// Every path in the code, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    let mut groups: Vec<String> = vec![String::new()];
    let mut path = String::new();
    for character in code.chars() {
        if character.is_alphanumeric() || "_:".contains(character) {
            path.push(character);
            continue;
        }
        let whole = format!("{}{}", groups.last().unwrap(), std::mem::take(&mut path));
        match character {
            '{' if whole.ends_with("::") => groups.push(whole),
            _ if whole.contains("::") && !whole.ends_with("::") => {
                paths.push(whole.split("::").map(String::from).collect())
            }
            _ => {}
        }
        if character == '}' && groups.len() > 1 {
            groups.pop();
        }
    }
    paths
}

/// The modules that each module names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let sources = sources();
    let resolve = |from: &Module, path: Module| -> Option<Module> {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let mut whole = match path[0].as_str() {
            "crate" => [
                &from[..if from[0] == "game" {
                    2.min(from.len())
                } else {
                    1
                }],
                &path[1..],
            ]
            .concat(),
            "super" => [&from[..from.len() - ups], &path[ups..]].concat(),
            _ => [&from[..], &path[..]].concat(),
        };
        while !sources.contains_key(&whole) {
            whole.pop()?;
        }
        Some(whole).filter(|module| module != from)
    };
    let named_by = |(module, source): (&Module, &String)| {
        let paths = paths_in(&without_comments_and_tests(source)).into_iter();
        (
            module.clone(),
            paths.filter_map(|path| resolve(module, path)).collect(),
        )
    };
    sources
        .iter()
        .filter(|(module, _)| !module.is_empty())
        .map(named_by)
        .collect()
}

/// The modules that are in a circle, or lead to one.
fn circular(mut imports: BTreeMap<Module, BTreeSet<Module>>) -> Vec<String> {
    loop {
        let left: BTreeSet<Module> = imports.keys().cloned().collect();
        imports.retain(|_, used| !used.is_disjoint(&left));
        if imports.len() == left.len() {
            return left.iter().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn no_files_of_the_game_import_each_other_in_a_circle() {
    let mut imports = imports();
    imports.retain(|module, _| module[0] == "game");
    assert_eq!(circular(imports.clone()), [""; 0]);

    let module = |path: &str| -> Module { path.split("::").map(String::from).collect() };
    let element = imports.get_mut(&module("game::ui::element")).unwrap();
    element.insert(module("game::ui::button"));
    assert!(circular(imports).contains(&"game::ui::element".to_string()));
}

#[test]
fn only_the_game_uses_bevy_and_no_view_or_screen_reaches_the_runner() {
    for (module, source) in sources() {
        let (code, name) = (without_comments_and_tests(&source), module.join("::"));
        assert!(name.starts_with("game") || !code.contains("bevy"), "{name}");
        assert!(!code.contains("get::<LocalRunner>"), "{name}");
        assert!(
            !name.starts_with("game::screens") || !code.contains(".runner"),
            "{name}"
        );
    }
}

#[test]
fn every_exported_type_has_an_example() {
    let library = without_comments_and_tests(include_str!("../src/api/lib.rs"));
    let exported = paths_in(&library)
        .into_iter()
        .filter(|path| path.len() == 2);
    let types: Vec<Module> = exported
        .filter(|path| path[1].starts_with(char::is_uppercase))
        .collect();
    assert!(types.len() > 20);
    let sources = sources();
    for path in types {
        let declares = |line: &str| {
            let name = line
                .strip_prefix("pub struct ")
                .or(line.strip_prefix("pub enum "));
            name.is_some_and(|name| name.split([' ', '(']).next() == Some(&path[1]))
        };
        let home = if ["endgame", "table"].contains(&&*path[0]) {
            "api"
        } else {
            &path[0]
        };
        let is_home = |module: &Module| {
            module.first().is_some_and(|it| it == home) && !module.contains(&"zjh".into())
        };
        let homes = sources.iter().filter(|(module, _)| is_home(module));
        let mut items = homes.flat_map(|(_, source)| source.split("\n\n"));
        let item = items.find(|item| item.lines().any(declares)).unwrap();
        let example = item.split_once("/// ```\n").map(|it| it.1);
        assert!(
            example.is_some_and(|it| it.contains("/// use doudizhu::")),
            "{path:?}"
        );
    }
}

#[test]
fn the_windows_script_asks_for_the_rust_that_the_package_needs() {
    let minor = env!("CARGO_PKG_RUST_VERSION").trim_start_matches("1.");
    assert!(include_str!("../scripts/play.cmd").contains(&format!("\"needed={minor}\"")));
}

/// The downloads are built with a stand-in for it, which registers nothing.
#[test]
fn nothing_reads_what_the_inventory_crate_collects() {
    let packages = include_str!("../Cargo.lock").split("[[package]]");
    let users = packages.filter(|package| package.contains(" \"inventory\","));
    let names: Vec<_> = users.filter_map(|it| it.split('"').nth(1)).collect();
    assert_eq!(names, ["bevy_reflect"]);
    assert!(!include_str!("../Cargo.toml").contains("reflect_auto_register"));
}
