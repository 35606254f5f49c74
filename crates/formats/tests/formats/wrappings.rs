//! What surrounds a board in a post, a page, a mail or a data file.

use sokoban_formats::{Format, read, write};

use crate::{boards, titles};

const ROWS: [&str; 4] = [" ####", "##  #", "#@$.#", "#####"];
const BOARD: &str = " ####/##  #/#@$.#/#####";

/// The rows, each between `before` and `after`.
fn rows(before: &str, after: &str) -> String {
    ROWS.map(|row| format!("{before}{row}{after}")).concat()
}

/// In `text`, `@@` is the board.
#[track_caller]
fn check(text: &str, expected_titles: &str) {
    let text = text.replace("@@", &ROWS.join("\n"));
    let collection = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    let levels = expected_titles.split(',').count();
    assert_eq!(boards(&collection), vec![BOARD; levels], "\n{text}");
    assert_eq!(titles(&collection), expected_titles, "\n{text}");
    assert_eq!(collection.title, None, "\n{text}");
}

#[test]
fn markup_around_a_board_is_neither_board_nor_title() {
    for (open, close) in [
        ("[code]", "[/code]"),
        ("[CODE=text]", "[/CODE]"),
        ("[quote=\"a player\"][font=Courier]", "[/font][/quote]"),
        ("[board]", "[/board]"),
        ("[code:1a2b]", "[/code:1a2b]"),
        ("<pre>", "</pre>"),
        ("  <pre class=\"level\"><code>", "</code></pre>"),
        ("<html><body><pre>", "</pre></body></html>"),
        ("```", "```"),
        ("````", "````"),
        ("~~~", "~~~"),
        ("{{{", "}}}"),
        ("{code}", "{code}"),
        ("\"\"\"", "\"\"\""),
        ("Try this: [code]", "[/code]"),
    ] {
        for gap in ["", "\n"] {
            let wrapped = format!("{open}{gap}@@{gap}{close}\n");
            check(&wrapped, "-");
            check(&wrapped.repeat(2), "-,-");
            check(&format!("{open}\nDock\n@@\n{close}"), "Dock");
            check(&format!("{open}{gap}@@\nTitle: Dock{gap}{close}"), "Dock");
        }
    }
    check("```text\n@@\n```", "-");
    check("[code]@@", "-");
    check("'''\n@@\n'''", "-");
    check("--- cut here ---\n@@\n-----8<-----", "-");
    check("Here is my level:\n\n@@\n\nEnjoy!", "-");
    check("Code: Select all\n@@", "-");
    check("[code]@@[/code][code]@@[/code]", "-,-");
    check("`@@`", "-");
}

#[test]
fn markup_on_every_row_is_not_part_of_the_board() {
    for (before, after) in [
        (">", "\n"),
        ("> ", "\n"),
        ("> > ", "\n"),
        (">> ", "\n"),
        ("| ", "\n"),
        ("", "<br>\n"),
        ("", "<br />"),
        ("<div>", "</div>"),
        ("<p>", "</p>\n"),
        ("<code>", "</code><br>\n"),
        ("[tt]", "[/tt]\n"),
        ("`", "`  \n"),
        ("    \"", "\",\n"),
        ("\"", "\\n\" +\n"),
        ("\u{200B}", "\n"),
    ] {
        check(&rows(before, after), "-");
    }
    let plain = rows("", "\n");
    check(&plain.replace(' ', "&nbsp;").replace('@', "&#64;"), "-");
    check(&plain.replace('#', "\\#"), "-");
    check(
        &rows("<div>", "</div>")
            .repeat(2)
            .replace("#####</div>", "#####</div><div><br></div>"),
        "-,-",
    );
}

#[test]
fn the_words_of_a_post_are_no_titles_and_its_headings_are() {
    check(
        "Hi all,\n\nI made this one today.\n[code]\n@@\n[/code]\nThanks!",
        "-",
    );
    check(
        "[b]Dock[/b]\n[code]@@[/code]\n[b]Ramp[/b]\n[code]@@[/code]",
        "Dock,Ramp",
    );
    check(
        "## Dock\n\n```\n@@\n```\n\n**Ramp**\n\n```\n@@\n```",
        "Dock,Ramp",
    );
    check(
        "```\nHere we go again!\n@@\n\nAnd that is all folks.\n@@\n```",
        "Here we go again!,And that is all folks.",
    );
    check(
        &format!("On Monday, a player wrote:\n{}\nNice.", rows("> ", "\n")),
        "-",
    );
    check(
        "From: a player\nSubject: a level\n\nHello,\nhere it is:\n\n@@\n\n-- \nA player",
        "-",
    );
    check(&format!("{}\n@@", rows("> ", "\n")), "-,-");
}

#[test]
fn the_headings_of_a_page_name_the_collection_and_its_levels() {
    let level = |title| format!("<h2>{title}</h2>\n<pre>\n{}</pre>\n", rows("", "\n"));
    let page = format!(
        "<html><body><h1>Yard</h1>\n{}{}</body></html>",
        level("Dock"),
        level("Ramp")
    );
    let collection = read(page.as_bytes()).unwrap();
    assert_eq!(collection.title.as_deref(), Some("Yard"));
    assert_eq!(titles(&collection), "Dock,Ramp");
}

#[test]
fn other_formats_may_be_wrapped_too() {
    for text in [
        "[code]#####\n#PXO#\n#####[/code]",
        "[code]5#|#@$.#|5#[/code]",
        "```11111\n12341\n11111```",
        "[code]\n<SokobanLevels><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n[/code]",
    ] {
        let collection = read(text.as_bytes()).unwrap();
        assert_eq!(boards(&collection), [crate::BOARD], "{text}");
    }
}

#[test]
fn the_titles_of_an_ordinary_file_keep_their_brackets() {
    for title in [
        "[Easy]",
        "<b>Dock</b>",
        "> Dock",
        "Try this:",
        "R&amp;D",
        "`x`",
    ] {
        check(
            &format!("{title}\n@@\n\n{title}\n@@"),
            &format!("{title},{title}"),
        );
    }
    for title in [
        "[code]",
        "```",
        "x<br>#@$.#",
        "Code:",
        "From: here",
        "> ####",
    ] {
        let text = format!("{}\nTitle: {title}", ROWS.join("\n"));
        for format in [Format::Xsb, Format::Sok] {
            check(&write(&read(text.as_bytes()).unwrap(), format).text, title);
        }
    }
}

#[test]
fn control_characters_part_levels() {
    for mark in [
        "\0", "\0\0\0", "\u{C}", "\u{1A}", "\u{1C}", "\u{1E}", "\u{4}",
    ] {
        for (before, after) in [("\n", "\n"), ("\n", ""), ("", "\n"), ("", "")] {
            let mark = format!("{before}{mark}{after}");
            check(&format!("@@{mark}@@{mark}"), "-,-");
            check(&format!("Dock\n@@{mark}Ramp\n\n@@{mark}"), "Dock,Ramp");
        }
    }
    check("@@\n\u{7}\n@@", "-,-");
}

#[test]
fn a_fault_keeps_its_line_in_the_file() {
    for text in [
        "Hello,\n[code]#####\n#@$.#\n#? ##\n#####[/code]",
        "#@$.#\n\u{C}\n\u{C}#@$.#\n#? ##",
    ] {
        let levels = boards(&read(text.as_bytes()).unwrap());
        assert_eq!(levels.last().unwrap(), "invalid_character at 4", "{text}");
    }
}
