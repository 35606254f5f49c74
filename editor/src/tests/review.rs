use ratatui::style::Modifier;
use sokoban_engine::Point;

use super::feedback::has_style;
use super::*;

const LOOSE: &str = "########/#PX O *#/########";

fn loose() -> Author {
    let mut author = Author::of("");
    author.paste("########\n#@$ . *#\n########").settle_all();
    author
}

#[test]
fn spare_cells_are_marked_without_colour_and_walled_in_as_one_step() {
    let mut author = loose();
    author.sees("1 spare floor cell").sees("1 idle box");
    let is_marked = |author: &mut Author, x| has_style(author, (x, 1), Modifier::UNDERLINED);
    assert_eq!(
        [3, 5, 6].map(|x| is_marked(&mut author, x)),
        [false, true, true]
    );
    assert!(!is_marked(author.keys("u"), 5));
    author.keys("i").sees("Walled in 2 cells");
    assert_eq!(author.board(), "########/#PX O###/########");
    author.settle_all().sees("every cell is needed");
    assert_eq!(author.keys("^z").board(), LOOSE);
}

#[test]
fn the_review_of_an_earlier_drawing_is_never_shown_or_acted_on() {
    let mut author = Author::of("#######/#PX O #/#######");
    let effects = author.settle().editor.take_effects();
    author.keys("↓→→→→ O").settle();
    for effect in effects {
        if let Effect::Review(job) = effect {
            job.run(&Cancel::default(), |advice| {
                author
                    .editor
                    .update(Event::Message(Message::Advice(job.job_id, advice)));
            });
        }
    }
    author.sees("reviewing…").keys("i").sees("still at work");
    assert_eq!(author.keys("h\n⎋").board(), "#######/#PX  O#/#######");

    loose()
        .keys("#→ ")
        .does_not_see("spare")
        .does_not_see("suggestions");
}

#[test]
fn a_suggestion_is_previewed_and_taken_with_one_key() {
    let room = "######/#P   #/# X  #/#  O #/######";
    let mut author = Author::of(room);
    author
        .settle_all()
        .keys("h↓")
        .sees(">2 ")
        .sees("difficulty now");
    let previewed = author.editor.previewed().unwrap().clone();
    assert_eq!(author.board(), room);
    author.keys("\n").settle();
    assert_eq!(author.editor.canvas.draft(), previewed.level.draft());
    assert_eq!(
        author.editor.feedback.difficulty,
        Some(previewed.difficulty)
    );
    assert_eq!(author.keys("^z").board(), room);
}

#[test]
fn locked_cells_are_neither_changed_by_a_suggestion_nor_walled_in() {
    let mut author = loose();
    author.keys("↓→→→→→k").sees("Locked 1 cell");
    assert!(author.editor.feedback.suggestions.is_none());
    assert!(has_style(&mut author, (5, 1), Modifier::CROSSED_OUT));
    let found = author
        .settle_all()
        .editor
        .feedback
        .suggestions
        .clone()
        .unwrap();
    assert!(!found.is_empty());
    assert!(
        found
            .iter()
            .all(|found| !found.change.touches(Point::new(5, 1)))
    );
    assert_eq!(author.keys("i").board(), "########/#PX O ##/########");
    author.keys(">").sees("none is locked");
}

#[test]
fn a_short_cut_is_measured_and_played_beside_the_long_way() {
    let mut author = Author::of("########/#      #/#PX  O #/#      #/#      #/########");
    author.keys("c").sees("Win the map first");
    author
        .keys("^t→↑→↓←↓→→↓→↑\n")
        .settle_all()
        .sees("a short cut saves 2 pushes");
    author
        .keys("c")
        .sees("part at push 2")
        .sees("yours: push 1 of 5")
        .sees("shorter: push 1 of 3");
    (0..3).for_each(|_| author.editor.update(Event::Tick));
    author
        .sees("yours: push 2 of 5")
        .sees("shorter: push 3 of 3");
    author
        .keys("←←")
        .sees("yours: push 1 of 5")
        .sees("shorter: push 2 of 3");
    for (width, height) in [(24, 8), (25, 9), (60, 8)] {
        author.frame(width, height);
    }
}

#[test]
fn thick_outer_walls_are_peeled_and_a_solid_block_inside_stays() {
    let ring = "#######/#PX O #/# ### #/# ### #/# ### #/#     #/#######";
    let thick = format!("#########/#{}#/#########", ring.replace('/', "#/#"));
    assert_eq!(Author::of(&thick).keys("j").board(), ring);
    let corner = "######/#PXO #/#### #/#### #/######";
    assert_eq!(
        Author::of(corner).keys("j").board(),
        "######/#PXO #/#### #/   # #/   ###"
    );
    assert_eq!(Author::of("###").keys("j").board(), "###");
}
