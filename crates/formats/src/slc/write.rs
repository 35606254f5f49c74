//! Writing SLC.

use quick_xml::escape::escape;
use sokoban_engine::Level;

use crate::words::{clean_name, clean_notes};
use crate::xsb::xsb_rows;
use crate::{Collection, Entry};

pub(crate) fn write<'a>(
    text: &mut String,
    collection: &Collection,
    levels: impl Iterator<Item = (&'a Entry, Level)>,
) {
    let name = |name: &Option<String>| name.as_deref().and_then(clean_name).unwrap_or_default();
    let author = name(&collection.author);
    let (mut max_width, mut max_height) = (0, 0);
    for (entry, level) in levels {
        let rows = xsb_rows(level.draft());
        let id = escape(entry.title().unwrap_or_default());
        let (width, height) = (rows.iter().map(String::len).max().unwrap_or(0), rows.len());
        (max_width, max_height) = (max_width.max(width), max_height.max(height));
        *text += &format!("    <Level Id=\"{id}\" Width=\"{width}\" Height=\"{height}\"");
        if let Some(own) = entry.author().filter(|&own| own != author) {
            *text += &format!(" Copyright=\"{}\"", escape(own));
        }
        *text += ">\n";
        for row in &rows {
            text.extend(["      <L>", row, "</L>\n"]);
        }
        *text += "    </Level>\n";
    }
    let notes = clean_notes(&collection.notes);
    // The header gives the largest sizes, so it is known last.
    let header = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  \
         <Description>{}</Description>\n  \
         <LevelCollection Copyright=\"{}\" MaxWidth=\"{max_width}\" MaxHeight=\"{max_height}\">\n",
        escape(name(&collection.title)),
        notes.lines().map(escape).collect::<Vec<_>>().join("\n"),
        escape(&author),
    );
    text.insert_str(0, &header);
    text.push_str("  </LevelCollection>\n</SokobanLevels>\n");
}
