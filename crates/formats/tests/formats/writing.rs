//! What writing leaves out, and what other programs find in what it writes.

use sokoban_formats::{Format, read, write};

use crate::{contents, file, parse};

const FORMATS: [Format; 4] = [Format::Xop, Format::Xsb, Format::Sok, Format::Slc];
const HEADER: &str = "Collection: Yard/Author: Maker/Date: 2001//";
const LEVEL: &str = "~/Title: Dock & 'co'/Comment:/Easy./Comment-End:/Solution/R//";

#[test]
fn each_format_names_what_it_cannot_hold() {
    let collection = parse(&[HEADER, LEVEL, LEVEL].concat());
    assert_eq!(
        FORMATS.map(|format| write(&collection, format).left_out.join(", ")),
        [
            "2 saved games, the notes of 2 levels, the title of 2 levels, the author of 2 levels, \
             the collection's title, the collection's author, the collection's notes",
            "2 saved games, the notes of 2 levels, the collection's notes",
            "",
            "2 saved games, the notes of 2 levels",
        ]
    );
    for format in FORMATS {
        assert_eq!(write(&parse("~"), format).left_out, [""; 0]);
    }
}

#[test]
fn comments_that_are_not_read_count_as_left_out() {
    for text in [
        file("::::::/:: Mine/~"),
        file("#####/#@$.# ; the only box/#####"),
        file("~//Collection: Joined/Author: Carrier//~"),
        "<!-- Mine --><Level><L>#@$.#</L></Level>".to_owned(),
    ] {
        let collection = read(text.as_bytes()).unwrap();
        assert_eq!(
            write(&collection, Format::Sok).left_out,
            ["1 comment"],
            "{text}"
        );
    }
}

/// The title lines that a reader finds by SOK's rule: the last line of text before a board, if it
/// is the only one or a blank line precedes it.
fn title_lines(text: &str) -> Vec<Option<&str>> {
    let gaps: Vec<_> = text.split("#####\n#@$.#\n#####\n").collect();
    let titles = gaps[..gaps.len() - 1].iter().map(|gap| {
        let lines: Vec<_> = gap.trim().lines().filter(|&line| line != "R").collect();
        match lines[..] {
            _ if gap.trim_end().ends_with("\nR") => None,
            [title] | [.., "", title] => Some(title),
            _ => None,
        }
    });
    titles.collect()
}

#[test]
fn no_property_stands_where_sok_has_a_title() {
    for (text, expected) in [
        ("Author: Maker//~//~", [None, None]),
        ("Collection: Yard//~//Ramp/~", [None, Some("Ramp")]),
        ("a/~//~", [Some("a"), None]),
        ("~/Title: ###//~/Title: Dull", [None, None]),
        ("~/Solution: R//~", [None, None]),
    ] {
        let collection = parse(text);
        let written = write(&collection, Format::Sok).text;
        assert_eq!(title_lines(&written), expected, "{written}");
        assert_eq!(
            contents(&read(written.as_bytes()).unwrap()),
            contents(&collection)
        );
    }
}
