//! Reading SLC. Real files are edited by hand, so the reader takes what it can.

use std::borrow::Cow;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::board::{Board, Dialect};
use crate::limits::{Limits, Usage};
use crate::variant::Variant;
use crate::words::{add_line, clean_name, clean_notes};
use crate::{Collection, Entry, Format, ReadError};

/// Each broken tag may cost a scan of the rest of the file, so their number is limited.
const MAX_REPAIRS: usize = 50;

pub(crate) fn is_slc(text: &str) -> bool {
    let marks = ["<?xml", "<SokobanLevels", "<LevelCollection", "<L>"];
    let is_xml = text.trim_start().starts_with('<') && !text.contains("<html");
    // In a forum post, text comes before the document.
    let opens_document = |line: &str| line.trim_start().starts_with("<SokobanLevels");
    let is_posted = || text.contains("<L>") && text.lines().any(opens_document);
    (is_xml && marks.iter().any(|mark| text.contains(mark))) || is_posted()
}

pub(crate) fn read(text: &str, limits: Limits) -> Result<Collection, ReadError> {
    let mut document = Document {
        line: 1,
        usage: Usage::new(limits),
        ..Document::default()
    };
    let levels = text.matches("</Level>").count().min(limits.levels);
    document.collection.entries.reserve_exact(levels);
    let mut rest = text;
    for _ in 0..=MAX_REPAIRS {
        match document.read_until_damage(rest)? {
            Some(resume) => rest = &rest[resume..],
            None => return document.finish(),
        }
    }
    let line = document.line;
    Err(ReadError::BrokenXml { line })
}

#[derive(Default)]
struct Document {
    collection: Collection,
    author: Option<Arc<str>>,
    variant: Option<Variant>,
    usage: Usage,
    level: Option<OpenLevel>,
    /// The text since the last tag.
    content: String,
    line: usize,
}

struct OpenLevel {
    board: Board,
    title: Option<String>,
    author: Option<String>,
    notes: String,
}

impl Document {
    /// Reads to the end, or gives the place to go on from after a `<` that opens no proper tag.
    fn read_until_damage(&mut self, text: &str) -> Result<Option<usize>, ReadError> {
        let mut reader = Reader::from_str(text);
        let config = reader.config_mut();
        config.allow_dangling_amp = true;
        config.allow_unmatched_ends = true;
        config.check_end_names = false;
        config.expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event() {
                Ok(Event::Eof) => return Ok(None),
                Ok(Event::Start(tag)) if !tag.contains("</") && !tag.contains("<L") => {
                    self.open(&tag)?;
                }
                Ok(Event::Start(_)) | Err(_) => {
                    let rest = text.get(start..).unwrap_or_default();
                    return Ok(self.skip_damage(rest)?.map(|skipped| start + skipped));
                }
                Ok(Event::End(tag)) => self.close(tag.local_name().as_ref())?,
                Ok(Event::Text(words)) => self.content.push_str(&words),
                Ok(Event::CData(words)) => self.content.push_str(&words),
                Ok(Event::GeneralRef(name)) => {
                    self.content.push_str(&resolve(&format!("&{};", &*name)));
                }
                Ok(Event::Comment(_)) => self.collection.unread_comments += 1,
                // A DOCTYPE is passed over like a comment: nothing in it is loaded or expanded.
                Ok(_) => {}
            }
            let read = text.get(start..reader.buffer_position() as usize);
            self.line += read.unwrap_or_default().matches('\n').count();
        }
    }

    /// Passes over a `<` that opens no proper tag, and returns how many bytes that took. A `Level`
    /// tag with a stray quote still opens its level.
    fn skip_damage(&mut self, text: &str) -> Result<Option<usize>, ReadError> {
        let Some((before, rest)) = text.split_once('<') else {
            return Ok(None);
        };
        self.line += before.matches('\n').count();
        let tag = rest.split(['>', '\n']).next().unwrap_or_default();
        let name = tag.split(' ').next().unwrap_or_default();
        if name == "Level" || name == "LevelCollection" {
            self.open(&BytesStart::from_content(tag, name.len()))?;
        } else {
            self.content.push('<');
        }
        Ok(Some(before.len() + 1))
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), ReadError> {
        let attribute = |name: &str| {
            let mut attributes = tag.html_attributes();
            let mut attributes = attributes.with_checks(false).map_while(Result::ok);
            let found = attributes.find(|found| found.key.0.eq_ignore_ascii_case(name))?;
            clean_name(&resolve(&found.value))
        };
        let variant = ["Variant", "Type"].into_iter();
        let mut variant = variant.filter_map(|key| Variant::from_property(key, &attribute(key)?));
        match &*tag.local_name().as_ref().to_ascii_lowercase() {
            "sokobanlevels" => self.variant = variant.next(),
            "levelcollection" => {
                self.close_level()?;
                self.variant = variant.next().or(self.variant);
                self.author = attribute("Copyright").map(Arc::from);
                if self.collection.entries.is_empty() {
                    self.collection.author = attribute("Copyright");
                }
            }
            "level" => {
                self.close_level()?;
                let mut board = Board::new(Dialect::Xsb, self.line);
                board.variant = variant.next().or(self.variant).unwrap_or(Variant::Sokoban);
                self.level = Some(OpenLevel {
                    board,
                    title: attribute("Id"),
                    author: attribute("Copyright"),
                    notes: String::new(),
                });
            }
            "l" | "title" | "variant" | "description" | "email" | "url" => {}
            // An unknown tag, such as `<b>` in a description, does not clear the text so far.
            _ => return Ok(()),
        }
        self.content.clear();
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), ReadError> {
        let (collection, content) = (&mut self.collection, &self.content);
        let is_header = collection.entries.is_empty();
        match (&*name.to_ascii_lowercase(), &mut self.level) {
            ("level", _) => self.close_level()?,
            ("l", Some(level)) => level.board.add_line(self.line, &content.replace('\n', "")),
            ("title", Some(level)) => level.title = clean_name(content),
            ("description", Some(level)) => level.notes = clean_notes(content),
            ("variant", level) => match (Variant::from_property(name, content), level) {
                (Some(variant), Some(level)) => level.board.variant = variant,
                (variant, _) => self.variant = variant.or(self.variant),
            },
            ("title", None) if is_header => collection.title = clean_name(content),
            ("description", None) if is_header => collection.notes = clean_notes(content),
            (key @ ("email" | "url"), None) if is_header && !content.trim().is_empty() => {
                let key = if key == "url" { "Homepage" } else { "Email" };
                let line = format!("{key}: {}", content.trim());
                add_line(&mut collection.notes, &line);
            }
            _ => return Ok(()),
        }
        self.content.clear();
        Ok(())
    }

    fn close_level(&mut self) -> Result<(), ReadError> {
        if let Some(level) = self.level.take() {
            self.usage.add_level(self.line, level.board.cells())?;
            let mut entry = Entry::from_board(level.board);
            entry.title = level.title;
            entry.author = level.author.map(Arc::from).or_else(|| self.author.clone());
            entry.notes = level.notes;
            self.collection.entries.push(entry);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Collection, ReadError> {
        // A level that is still open was cut off, though its first rows may be a valid level.
        if let Some(level) = &mut self.level {
            level.board.cut_short(self.line);
        }
        self.close_level()?;
        self.collection.format = Some(Format::Slc);
        Ok(self.collection)
    }
}

/// Decodes XML's own entities. Text with any other stays as it is written.
fn resolve(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(text.into())
}
