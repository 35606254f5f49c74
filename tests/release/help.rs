//! Every `--help`, so that a changed flag shows in review.

use crate::*;

#[test]
fn each_help_is_as_released() {
    for program in PROGRAMS {
        let help = |args: &[&str]| {
            let text = stdout(&mut command(program, args));
            format!("$ {} {}\n{text}\n", name_of(program), args.join(" "))
        };
        let mut helps = help(&["--help"]);
        for subcommand in subcommands(program) {
            helps += &help(&[&subcommand, "--help"]);
        }
        insta::assert_snapshot!(name_of(program), helps);
    }
}

#[test]
fn help_repeats_no_variable() {
    for (program, args, variable) in [
        (SERVER, &["--help"][..], "SOKOBAN_LISTEN"),
        (SERVER, &["backup", "--help"], "SOKOBAN_DATABASE"),
        (CLI, &["login", "--help"], "SOKOBAN_PASSWORD"),
    ] {
        let help = stdout(command(program, args).env(variable, "hush-hush"));
        assert!(
            help.contains(variable) && !help.contains("hush-hush"),
            "{help}"
        );
    }
}
