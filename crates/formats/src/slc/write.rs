//! Writing SLC.

use quick_xml::escape::escape;

use crate::words::{clean_name, clean_notes};
use crate::{Collection, Entry};

/// `is_whole` adds what only SLC files of its own bring: the levels' descriptions, and the elements
/// that the reader turns into the last lines of the notes.
pub(crate) fn write<'a>(
    text: &mut String,
    collection: &Collection,
    levels: impl Iterator<Item = (&'a Entry, Vec<String>)>,
    is_whole: bool,
) {
    let name = |name: &Option<String>| name.as_deref().and_then(clean_name).unwrap_or_default();
    let author = name(&collection.author);
    let (mut max_width, mut max_height) = (0, 0);
    for (entry, rows) in levels {
        let id = escape(entry.title().unwrap_or_default());
        let (width, height) = (rows.iter().map(String::len).max().unwrap_or(0), rows.len());
        (max_width, max_height) = (max_width.max(width), max_height.max(height));
        *text += &format!("    <Level Id=\"{id}\" Width=\"{width}\" Height=\"{height}\"");
        if let Some(own) = entry.author().filter(|&own| own != author) {
            *text += &format!(" Copyright=\"{}\"", escape(own));
        }
        *text += ">\n";
        for row in &rows {
            text.extend(["      <L>", &escape(row), "</L>\n"]);
        }
        if is_whole && !entry.notes().is_empty() {
            let notes = escape(entry.notes());
            text.extend(["      <Description>", &notes, "</Description>\n"]);
        }
        *text += "    </Level>\n";
    }
    let mut notes = clean_notes(&collection.notes);
    let mut contacts = String::new();
    for (key, element) in [("Homepage: ", "Url"), ("Email: ", "Email")] {
        let start = notes.rfind('\n').map_or(0, |end| end + 1);
        if let Some(value) = notes[start..].strip_prefix(key).filter(|_| is_whole)
            && !notes[..start].ends_with("\n\n")
        {
            contacts.insert_str(0, &format!("<{element}>{}</{element}>\n  ", escape(value)));
            notes.truncate(start.saturating_sub(1));
        }
    }
    // The header gives the largest sizes, so it is known last.
    let header = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  \
         <Description>{}</Description>\n  \
         {contacts}<LevelCollection Copyright=\"{}\" MaxWidth=\"{max_width}\" MaxHeight=\"{max_height}\">\n",
        escape(name(&collection.title)),
        notes.lines().map(escape).collect::<Vec<_>>().join("\n"),
        escape(&author),
    );
    text.insert_str(0, &header);
    text.push_str("  </LevelCollection>\n</SokobanLevels>\n");
}
