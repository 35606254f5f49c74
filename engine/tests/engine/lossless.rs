use sokoban_engine::{Draft, NotCovered, Point, Tile, normalize_xop};

const COVERED: &str = "\n #####\n #+*X#  \n\n # O\n";

#[test]
fn text_keeps_every_cell() {
    let draft = Draft::from_text(COVERED);
    assert_eq!(draft.tile(Point::new(2, 2)), Some(Tile::PlayerOnStorage));
    assert_eq!(draft.tile(Point::new(3, 2)), Some(Tile::BoxOnStorage));
    assert_eq!(draft.to_text(), COVERED);
}

#[test]
fn a_grid_shows_the_pieces_and_lists_what_they_cover() {
    let draft = Draft::from_text(COVERED);
    let grid = draft.to_grid();
    assert_eq!(grid.text, "\n #####\n #PXX#  \n\n # O\n");
    assert_eq!(grid.covered_storages, [Point::new(2, 2), Point::new(3, 2)]);
    assert_eq!(
        Draft::from_grid(&grid.text, &grid.covered_storages),
        Ok(draft)
    );
}

#[test]
fn only_a_piece_covers_a_storage_location() {
    for (x, y) in [
        (0, 0),
        (3, 0),
        (4, 0),
        (5, 0),
        (1, 1),
        (usize::MAX, usize::MAX),
    ] {
        let at = Point::new(x, y);
        assert_eq!(Draft::from_grid("#PXO ", &[at]), Err(NotCovered(at)));
    }
}

#[test]
fn repeated_returns_before_a_newline_are_one_line_end() {
    for text in [
        "P\r\r\nX\r\r\n\r\r\nO\r\r\n",
        "P\r\r\r\nX\r\n\nO",
        "P\rX\r\rO\r",
    ] {
        assert_eq!(normalize_xop(text), "P\nX\n\nO\n", "{text:?}");
    }
}
