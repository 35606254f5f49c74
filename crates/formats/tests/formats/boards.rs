use sokoban_engine::{Game, Lurd};
use sokoban_formats::{Format, read_solution};

use crate::{BOARD, boards, file, parse, titles};

#[test]
fn every_spelling_of_a_board_is_the_same_level() {
    for text in [
        "~",
        "5#|#@$.#|5#",
        ">Try this://>#####/>#@$.#/>#####",
        "5#|#@$.#|5#|",
        "5#|/#@$.#/2(2#)#|",
        "#####|#@$.#|#####",
        "#####/#pb.#/#####",
        "\t#####/\t#@$.#/\t#####",
        "#####  /#@$.#\t/##### ; the floor/",
        ":: #@$.# is a legend//#####/:: unseen/#@$.#/#####",
        "-----/~/-----/___",
        "#########/# My set #/#########//~//*+*+*+*+*//* * *",
        "~/Comment:/Try also//######/#@$ .#/######/Comment-End:",
    ] {
        assert_eq!(boards(&parse(text)), [BOARD], "{text}");
    }
}

#[test]
fn floor_and_stored_pieces_have_several_symbols() {
    let expected = ["########/#+$*  .#/########"];
    for text in [
        "8#|#+$*2-.#|8#",
        "8#|#PbB_-.#|8#",
        "########/#+$*\u{A0}\u{A0}.#/########",
    ] {
        assert_eq!(boards(&parse(text)), expected, "{text}");
    }
    assert_eq!(
        boards(&parse("\t###/#########/#@$.\t#"))[0],
        "        ###/#########/#@$.    #"
    );
    assert_eq!(boards(&parse("2(#2(-.))#|#@$#"))[0], "# . .# . .#/#@$#");
}

#[test]
fn rows_need_no_wall_inside_a_board() {
    for board in [
        "###/---/#####/#@$.#/#####",
        "####/ @$./####",
        " ***/*@$.*/ ###",
    ] {
        assert_eq!(boards(&parse(board)), [board]);
    }
}

#[test]
fn a_blank_line_or_text_parts_two_levels() {
    for text in [
        "~//~",
        "~/ \t/~",
        "~/; 2/~",
        "~/Two/~",
        "~/-----/~",
        "~/#2/~",
        "~/## 2 ##/~",
        "~/#2./~",
    ] {
        assert_eq!(boards(&parse(text)), [BOARD; 2], "{text}");
    }
}

#[test]
fn levels_may_start_with_pieces_on_storage_locations() {
    let level = |text| parse(text).entries[0].level().unwrap();
    let on_storage = level("######/#    #/#+$  #/######");
    assert!(on_storage.verify(&"urrdL".parse().unwrap()).is_ok());
    assert!(
        Game::new(&level("######/#@$*.#/######"))
            .play(&"R".parse().unwrap())
            .is_err()
    );
    assert!(level("####/#@*#/####").verify(&Lurd::default()).is_ok());
}

#[test]
fn the_format_is_told_from_the_content() {
    for (text, format) in [
        ("; XOP/~", Format::Xsb),
        ("~/Title: One", Format::Sok),
        ("5#|#@$.#|5#", Format::Sok),
        ("; $5 @ 4.50/#####/#PXO#/#####", Format::Xop),
        ("####/#PB#/####", Format::Sok),
        ("####/#@*#/####", Format::Xsb),
    ] {
        assert_eq!(parse(text).format(), Some(format), "{text}");
    }
}

#[test]
fn saved_games_are_replayed_and_the_best_win_is_taken() {
    let best = |games: &str| {
        let collection = parse(&format!(
            "{0}/#@$  .{1}#/{0}/{games}//Next/~",
            "#".repeat(12),
            " ".repeat(5)
        ));
        assert_eq!(collection.entries[1].title(), Some("Next"), "{games}");
        collection.entries[0]
            .best_solution()
            .map(|lurd| lurd.to_string())
    };
    for games in [
        "/Solution/RRR",
        "Solution: 3r",
        "/Solution/RRR/Comment:/1/Comment-End:",
        "; Solution: RRR",
        "Solution:/rR/R",
        "/Solution/0/3R",
        "/savegame/R*RR",
        "/Solution/RRRRRu",
        "/Solution/RRRlll//Best/RRR//Wrong/U//Reverse/[rr]LLL",
    ] {
        assert_eq!(best(games).as_deref(), Some("RRR"), "{games}");
    }
    assert_eq!(best("/savegame/RR"), None);
    assert_eq!(best("/Solution/R99999(lr)RR"), None);
    assert_eq!(best("/Solution/9999999999R"), None);
}

#[test]
fn a_saved_game_may_be_as_short_as_a_title() {
    for (game, title) in [
        ("/Best//R", "-"),
        ("/Best/R", "-"),
        ("/R", "-"),
        ("/Mine 1//1r", "-"),
        ("; Dock//R", "Dock"),
        ("Title: Dock//First try//l//Second try//R", "Dock"),
        ("Moves: R", "-"),
    ] {
        for (rest, next_title) in [("", ""), ("//~", ",-"), ("//Next/~", ",Next")] {
            let collection = parse(&format!("~/{game}{rest}"));
            let best = collection.entries[0].best_solution();
            assert_eq!(best, "R".parse().ok(), "{game}{rest}");
            assert_eq!(
                titles(&collection),
                format!("{title}{next_title}"),
                "{game}{rest}"
            );
        }
    }
}

#[test]
fn a_solution_is_found_for_another_copy_of_its_puzzle() {
    let mirrored = parse("######/#.$ @#/######").entries[0].level().unwrap();
    let saved =
        file("#####/#@$ .#/######/Solution: RR//~/Solution: R//######/# @$.#/######/Solution: R");
    assert_eq!(
        read_solution(saved.as_bytes(), Some(&mirrored)),
        "lL".parse()
    );
    assert!(read_solution(saved.as_bytes(), None).is_err());
}

#[test]
fn an_open_board_whose_only_box_is_stored_is_xsb() {
    assert_eq!(boards(&parse("# #/@ *--/###")), ["# #/@ *--/###"]);
}
