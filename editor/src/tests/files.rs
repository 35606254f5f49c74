use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;

const TWO_LEVELS: &str = "; One\n#####\n#@$.#\n#####\n\n; Two\n######\n#@$ .#\n######\n";

pub(super) struct Folder(TempDir);

impl Folder {
    pub(super) fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path(name), contents).unwrap();
        folder
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(super) fn open(&self, name: &str, level: Option<usize>) -> Author {
        Author::opening(Opened::read(&self.path(name), level).unwrap())
    }

    /// Fills in the form that asks for a file.
    pub(super) fn name<'a>(&self, author: &'a mut Author, name: &str) -> &'a mut Author {
        author
            .keys("^u")
            .paste(self.path(name).to_str().unwrap())
            .keys("\n")
    }
}

#[test]
fn a_faulty_map_opens_as_it_is_and_saves_back() {
    for text in [
        "#P\tX é#\n",
        "#####\n#PXO$#\n#####\n",
        "#####\n#pxo#\n#####\n",
    ] {
        let folder = Folder::with("map", text);
        folder.open("map", None).keys("^s").sees("Saved map.");
        assert_eq!(folder.read("map"), text);
    }
}

#[test]
fn a_level_opens_as_every_other_program_reads_it() {
    for text in [
        "Dock\n######\n#PX O#\n######\n",
        "[code]######\n#@$ .#\n######[/code]",
        "111111\n123041\n111111",
    ] {
        let folder = Folder::with("map", text);
        assert_eq!(folder.open("map", None).board(), CORRIDOR);
        assert_eq!(Author::of("").paste(text).board(), CORRIDOR);
    }
}

#[test]
fn quitting_asks_only_while_work_is_unsaved() {
    let folder = Folder::with("map", "PXO\r\n");
    let mut author = folder.open("map", None);
    assert!(author.keys("#^z^q").has_quit());
    assert!(
        !author
            .keys("↓#^q")
            .sees("unsaved changes")
            .keys("⎋")
            .has_quit()
    );
    assert!(author.keys("^qn").has_quit());
    assert_eq!(folder.read("map"), "PXO\r\n");
    assert!(author.keys("^qy").has_quit());
    assert_eq!(folder.read("map"), "PXO\n#\n");
}

#[test]
fn a_file_that_changed_or_is_not_ours_is_overwritten_only_on_request() {
    let folder = Folder::with("other", "theirs");
    let mut author = folder.open("map", None);
    author.keys("#^s#^s").sees("Saved");
    fs::write(folder.path("map"), "changed").unwrap();
    author
        .keys("^s")
        .sees("map has changed on disk")
        .keys("\n⎋");
    assert_eq!(folder.read("map"), "changed");
    author.keys("^sy");
    assert_eq!(folder.read("map"), "##\n");
    folder
        .name(author.keys("^w"), "other")
        .sees("other already exists");
    assert_eq!(folder.read("other"), "theirs");
}

#[test]
fn a_failed_save_says_why_and_keeps_the_work() {
    let folder = Folder::with("map", "PXO\n");
    let mut author = folder.open("map", None);
    let mut permissions = fs::metadata(folder.path("map")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("map"), permissions).unwrap();
    assert!(
        !author
            .keys("#^qy")
            .sees("read-only")
            .sees("(modified)")
            .has_quit()
    );
    folder.name(author.keys("^w"), "copy");
    assert_eq!(folder.read("copy"), "#XO\n");
}

#[test]
fn a_single_map_is_never_saved_over_a_collection() {
    let folder = Folder::with("set.xsb", TWO_LEVELS);
    let mut author = Author::of(CORRIDOR);
    folder
        .name(author.keys("^s"), "set.xsb")
        .sees("is a collection");
    assert_eq!(folder.read("set.xsb"), TWO_LEVELS);

    folder
        .name(author.keys("⎋^o"), "set.xsb")
        .keys("3\n")
        .sees("level 3");
    assert_eq!(author.keys("\t⌫1\n").board(), "#####/#PXO#/#####");
}

#[test]
fn a_box_on_a_storage_location_needs_xsb() {
    let folder = Folder::with("map", "######\n#PXO #\n######\n");
    let mut author = folder.open("map", None);
    author
        .keys("↓→→→→*^s")
        .sees("storage location at line 2, column 5");
    folder.name(author.keys("^w"), "map.xsb");
    let mut author = folder.open("map.xsb", None);
    assert_eq!(
        author.keys("^s").sees("Saved").board(),
        "######/#PXO*#/######"
    );
}

#[test]
fn restored_work_still_notices_that_its_file_changed() {
    let folder = Folder::with("map", "PXO\n");
    let work = folder
        .open("map", None)
        .keys("↓#")
        .editor
        .unsaved_work()
        .unwrap();
    fs::write(folder.path("map"), "PX O\n").unwrap();

    let mut elsewhere = folder.open("other", None);
    assert_eq!(elsewhere.editor.offer(vec![work.clone()]), None);
    elsewhere.sees("unsaved work from before (map)");
    for mut author in [folder.open("map", None), Author::of("")] {
        assert_eq!(author.editor.offer(vec![work.clone()]), Some(0));
        assert_eq!(author.keys("y^s").sees("changed on disk").board(), "PXO/#");
    }
}

#[test]
fn saving_as_xop_walks_the_player_off_a_storage_location_and_says_so() {
    let folder = Folder::with("map", "");
    let mut author = folder.open("map", None);
    author
        .keys(" +XO^s")
        .sees("Moved the player")
        .does_not_see("modified");
    assert_eq!(folder.read("map"), "POXO\n");
    assert_eq!(author.keys("^z").board(), " +XO");
}

#[test]
fn an_only_proof_outlasts_opening_another_file_and_comes_back_with_its_map() {
    let folder = Folder::with("map", "PX O\n");
    fs::write(folder.path("other"), "PX  O\n").unwrap();
    let mut author = folder.open("map", None);
    folder.name(author.keys("^t→→\n^o"), "other").keys("\n");
    author.sees("Your solution of map is kept");
    author.settle().does_not_see("yours");
    assert_eq!(author.proofs(), ["map: RR"]);

    folder.name(author.keys("^o"), "map").keys("\n");
    assert_eq!(author.proofs(), ["map: RR"]);
    author.settle().sees("yours: 2 pushes");
}

#[test]
fn an_only_proof_outlasts_edits_that_are_not_saved() {
    let folder = Folder::with("map", "PX O\n");
    let mut author = folder.open("map", None);
    author.keys("^t→→\n→→#");
    assert_eq!(author.proofs(), ["map: RR"]);
    assert!(author.keys("^s").proofs().is_empty());
}

#[test]
fn a_file_of_one_level_keeps_its_credit_in_every_format() {
    let level = "######\n#@$ .#\n######\nTitle: Dock\nAuthor: a colleague\n";
    let folder = Folder::with("dock.sok", level);
    for name in ["one.xsb", "one.sok", "one.slc"] {
        folder.name(folder.open("dock.sok", None).keys("^w"), name);
        let mut author = folder.open(name, None);
        author
            .sees(&format!("{name}: Dock by a colleague"))
            .keys("^s")
            .sees("Saved");
        assert_eq!(author.keys("^u\n\n\n").upload().title.unwrap(), "Dock");
    }
}
