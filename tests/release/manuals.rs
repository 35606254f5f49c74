//! `--completions` and `--man-pages`.

use std::collections::BTreeMap;
use std::fs;

use tempfile::TempDir;

use crate::*;

fn man_pages(program: &str, variables: &[(&str, &str)]) -> BTreeMap<String, String> {
    let home = TempDir::new().unwrap();
    let mut command = command(program, &["--man-pages", "man/man1"]);
    stdout(command.envs(variables.iter().copied()).current_dir(&home));
    let files = fs::read_dir(home.path().join("man/man1"))
        .unwrap()
        .flatten();
    let read = |file: fs::DirEntry| {
        let name = file.file_name().into_string().unwrap();
        (name, fs::read_to_string(file.path()).unwrap())
    };
    files.map(read).collect()
}

/// What bash offers for the last of `words`.
fn offered(program: &str, words: &str) -> String {
    let name = name_of(program);
    let script = stdout(&mut command(program, &["--completions", "bash"]));
    let question = format!(
        r#"COMP_WORDS=({name} {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        [[ $(complete -p {name}) =~ -F\ ([^ ]+) ]]
        "${{BASH_REMATCH[1]}}" {name} "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
        echo -n "${{COMPREPLY[*]}}""#
    );
    stdout(Command::new("bash").args(["-c", &(script + &question)]))
}

#[test]
fn each_program_and_subcommand_has_a_page_with_its_flags() {
    for program in PROGRAMS {
        let (name, subcommands) = (name_of(program), subcommands(program));
        let pages = man_pages(program, &[]);
        assert_eq!(pages.len(), 1 + subcommands.len());
        let own = (format!("{name}.1"), vec!["--help"]);
        let others = subcommands.iter();
        let others = others.map(|sub| (format!("{name}-{sub}.1"), vec![sub, "--help"]));
        for (file, args) in others.chain([own]) {
            let page = pages[&file].replace(r"\-", "-");
            let help = stdout(&mut command(program, &args));
            let words = help.split(|c: char| !c.is_alphabetic() && c != '-');
            for flag in words.filter(|word| word.starts_with("--")) {
                assert!(page.contains(flag), "{file} lacks {flag}");
            }
        }
    }
}

#[test]
fn the_environment_changes_no_page() {
    let variables = [
        ("SOKOBAN_DATABASE", "private"),
        ("SOKOBAN_LISTEN", ""),
        ("SOKOBAN_PASSWORD", "private"),
        ("SOKOBAN_WORKERS", "not a number"),
        ("COLUMNS", "20"),
    ];
    for program in [SERVER, CLI] {
        assert_eq!(man_pages(program, &variables), man_pages(program, &[]));
    }
}

#[test]
fn bash_completes_subcommands_flags_and_values() {
    for (program, words, offer) in [
        (CLI, "conv", "convert"),
        (CLI, "solve --opt", "--optimal"),
        (CLI, "convert --to x", "xop xsb"),
        (SERVER, "reset", "reset-password"),
        (SERVER, "moderator --rev", "--revoke"),
        (SERVER, "reset-password --dat", "--database"),
        (GAME, "--duel w", "walls"),
        // Not the hidden `--send-win`.
        (GAME, "--se", "--server"),
        (EDITOR, "--rem", "--remote"),
    ] {
        assert_eq!(offered(program, words), offer, "{words}");
    }
}

#[test]
fn each_shell_gets_its_own_script() {
    for program in PROGRAMS {
        let name = name_of(program);
        for (shell, start) in [("zsh", "#compdef"), ("fish", "complete -c")] {
            let script = stdout(&mut command(program, &["--completions", shell]));
            assert!(script.contains(&format!("{start} {name}")), "{script}");
        }
    }
}

#[test]
fn misuse_is_an_error_that_names_the_cause() {
    for (program, args, cause) in [
        (CLI, &["--completions", "csh"][..], "bash, zsh, fish"),
        (
            CLI,
            &["--completions", "zsh", "check", "map"],
            "no other argument",
        ),
        (GAME, &["map", "--completions", "zsh"], "no other argument"),
        (
            EDITOR,
            &["--man-pages", "/dev/null/man"],
            "cannot write /dev/null/man",
        ),
    ] {
        let message = refusal(&mut command(program, args));
        assert!(message.contains(cause), "{message}");
    }
}
