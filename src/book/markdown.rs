//! The user's own pages, from Markdown.

use super::font::Face;
use super::prose::{Block, Chapter, NESTED};
use super::style::Span;
use super::wording::check_printable;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A chapter for each page that the text begins. Fails with the line and the cause.
pub(crate) fn read(text: &str) -> Result<Vec<Chapter>, (usize, String)> {
    // Under a line of text, Markdown would take `---` for the mark of a heading.
    let as_break = |line| if str::trim(line) == "---" { "***" } else { line };
    let text = text.trim_start_matches('\u{feff}').lines().map(as_break).collect::<Vec<_>>().join("\n");
    let mut reader = Reader::default();
    for (event, place) in
        Parser::new_ext(&text, Options::ENABLE_SMART_PUNCTUATION | Options::ENABLE_TABLES).into_offset_iter()
    {
        reader.take(event).map_err(|cause| (1 + text[..place.start].matches('\n').count(), cause))?;
    }
    reader.end_block();
    reader.chapters.extend((!reader.chapter.0.is_empty()).then_some(reader.chapter));
    if reader.chapters.is_empty() { Err((1, "there is no text".into())) } else { Ok(reader.chapters) }
}

#[derive(Default)]
struct Reader {
    chapters: Vec<Chapter>,
    chapter: Chapter,
    /// The block so far, with its level if it is a heading, and its bullet if it begins an item.
    spans: Vec<Span>,
    level: Option<usize>,
    bullet: Option<String>,
    /// The lists and quotations that are open, each with the number of its next item if it counts them.
    nests: Vec<Option<u64>>,
    emphases: usize,
    strengths: usize,
    /// The address of the link that is open.
    address: String,
    is_in_comment: bool,
}

impl Reader {
    fn take(&mut self, event: Event) -> Result<(), String> {
        match event {
            Event::Text(text) | Event::Code(text) => self.write(&text)?,
            Event::SoftBreak => self.write(" ")?,
            Event::HardBreak => self.write("\n")?,
            Event::Rule => {
                self.end_block();
                self.chapters.push(std::mem::take(&mut self.chapter));
            }
            Event::Start(Tag::Emphasis) => self.emphases += 1,
            Event::End(TagEnd::Emphasis) => self.emphases -= 1,
            Event::Start(Tag::Strong) => self.strengths += 1,
            Event::End(TagEnd::Strong) => self.strengths -= 1,
            Event::Start(Tag::Link { dest_url, .. }) => self.address = dest_url.trim_start_matches("mailto:").into(),
            // On paper, a link is its address.
            Event::End(TagEnd::Link) => {
                let address = std::mem::take(&mut self.address);
                let bare = address.rsplit("://").next().unwrap_or_default().trim_end_matches('/');
                if !self.spans.last().is_some_and(|last| last.text.trim_end_matches('/').ends_with(bare)) {
                    self.write(&format!(" ({address})"))?;
                }
            }
            Event::Start(Tag::Image { .. }) => return Err("a book cannot print an image".into()),
            Event::Start(Tag::Table(_)) => return Err("a book cannot print a table".into()),
            Event::Html(html) | Event::InlineHtml(html) => {
                if !self.is_in_comment && !html.trim_start().starts_with("<!--") {
                    return Err("a book cannot print HTML; for a < in the text, write \\<".into());
                }
                self.is_in_comment = !html.trim_end().ends_with("-->");
                if self.is_in_comment && html.contains("-->") {
                    return Err("a comment has to end its line".into());
                }
            }
            Event::Start(tag) => {
                self.end_block();
                self.open(tag);
            }
            Event::End(tag) => {
                self.end_block();
                if matches!(tag, TagEnd::List(_) | TagEnd::BlockQuote(_)) {
                    self.nests.pop();
                }
                (self.level, self.bullet) = (None, None);
            }
            // The rest come only with options that are not set.
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: Tag) {
        match (tag, self.nests.last_mut()) {
            (Tag::Heading { level, .. }, _) => self.level = Some((level as usize).min(3)),
            (Tag::List(first), _) => self.nests.push(first),
            (Tag::BlockQuote(_), _) => self.nests.push(None),
            (Tag::Item, Some(Some(number))) => {
                self.bullet = Some(format!("{number}."));
                *number += 1;
            }
            (Tag::Item, _) => self.bullet = Some("•".into()),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        let text = text.replace('\t', " ");
        text.split('\n').try_for_each(check_printable).map_err(|why| why.to_string())?;
        let face = match self {
            Self { strengths: 1.., .. } | Self { level: Some(_), emphases: 0, .. } => Face::Semibold,
            Self { emphases: 1.., .. } => Face::Italic,
            _ => Face::Roman,
        };
        Span::append(&mut self.spans, face, &text);
        Ok(())
    }

    fn end_block(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if !spans.is_empty() {
            self.chapter.0.push(match self.level {
                Some(level) => Block::Heading(level, spans),
                None => {
                    Block::Paragraph { spans, indent: self.nests.len() as f32 * NESTED, bullet: self.bullet.take() }
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each chapter's blocks, with `_` around italics and `*` around bold.
    fn outline(text: &str) -> Vec<Vec<String>> {
        let marked = |spans: &[Span]| -> String {
            let mark = |face| ["", "_", "*"][face as usize];
            spans.iter().map(|Span { text, face }| format!("{0}{text}{0}", mark(*face))).collect()
        };
        let block = |block: &Block| match block {
            Block::Heading(level, spans) => format!("h{level} {}", marked(spans)),
            Block::Paragraph { spans, bullet, .. } => bullet.clone().unwrap_or_default() + &marked(spans),
            _ => unreachable!(),
        };
        read(text).unwrap().iter().map(|chapter| chapter.0.iter().map(block).collect()).collect()
    }

    #[test]
    fn headings_emphasis_lists_and_new_pages_are_read() {
        let text = "\u{feff}All *rights*\r\nreserved.\\\nIt's **ours**.\n---\n# Thanks\n<!-- draft -->\n\n3. one\n4. two\n\n- [Us](https://a.example)\n- <https://b.example>\n\n---\n---\nEnd\n\n---\n";
        let chapters = [
            vec!["All _rights_ reserved.\nIt’s *ours*."],
            vec!["h1 *Thanks*", "3.one", "4.two", "•Us (https://a.example)", "•https://b.example"],
            vec![],
            vec!["End"],
        ];
        assert_eq!(outline(text), chapters);
    }

    #[test]
    fn what_cannot_be_printed_is_refused_at_its_line() {
        for (text, line, cause) in [
            ("a\n\n![logo](logo.png)", 3, "image"),
            ("a\nb <br>", 2, "HTML"),
            ("a | b\n-|-\n1 | 2", 1, "table"),
            ("a\n---\n数", 3, "lacks '数'"),
            (" \n", 1, "no text"),
        ] {
            let refusal = read(text).err().unwrap();
            assert!(refusal.0 == line && refusal.1.contains(cause), "{refusal:?}");
        }
    }
}
