//! The config file.

use std::collections::BTreeMap;
use std::fs;

use sokoban_config::Config;
use tempfile::TempDir;

type Settings = BTreeMap<String, u32>;

#[test]
fn the_first_save_makes_a_versioned_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/config.toml");
    let mut config = Config::load_from(&path).unwrap();
    assert_eq!(config.server(), None);
    assert_eq!(config.table::<Settings>("game").unwrap(), Settings::new());
    let settings = Settings::from([("speed".to_owned(), 2)]);
    config.save_table("game", &settings).unwrap();
    assert_eq!(config.table::<Settings>("game").unwrap(), settings);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "version = 1\n\n[game]\nspeed = 2\n"
    );
}

#[test]
fn saving_keeps_everything_else_even_what_was_written_meanwhile() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("config.toml");
    let mut config = Config::load_from(&path).unwrap();
    let text = "version = 1\n# club\nserver = 'a'\n[game]\n# pace\nspeed = 1 # slow\nlook = 3\n[other]\nx = 1\n";
    fs::write(&path, text).unwrap();
    config
        .save_table("game", &Settings::from([("speed".to_owned(), 2)]))
        .unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        text.replace("speed = 1", "speed = 2")
    );
    assert_eq!(config.server(), Some("a"));
}

#[test]
fn a_faulty_file_is_named_with_its_fault_and_never_overwritten() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("config.toml");
    let mut config = Config::load_from(&path).unwrap();
    for (text, cause) in [
        ("\nserver = http://a", "line 2"),
        ("server = 8080", "expected a string"),
        ("version = 2\nserver = []", "newer release"),
        ("game = 1", "must be a table"),
    ] {
        fs::write(&path, text).unwrap();
        let message = config
            .save_table("game", &Settings::new())
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("config.toml") && message.contains(cause),
            "{message}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn an_unknown_key_is_named_and_the_rest_is_read() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("config.toml");
    let text = "server = 'a'\nsever = 'b'\n[gmae]\n[game]\nsound = true\nserver = 'c'\n";
    fs::write(&path, text).unwrap();
    let config = Config::load_from(&path).unwrap();
    assert_eq!(config.server(), Some("a"));
    let warnings = config.warnings();
    let named = warnings.iter().filter_map(|text| text.split('`').nth(1));
    assert_eq!(Vec::from_iter(named), ["sever", "gmae", "game.server"]);
}
