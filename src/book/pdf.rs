//! The file around the pages: the page tree, bookmarks and embedded fonts.

use super::canvas::{self, Canvas};
use super::font::Face;
use super::paper::{Edition, Paper};
use super::style::Fonts;
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{CidFontType, FontFlags, PageLayout, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use std::io::Write;

/// Codes are the glyphs' own numbers.
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Document {
    pdf: Pdf,
    next_id: Ref,
    packer: ZlibEncoder<Vec<u8>>,
    edition: Edition,
    pub(super) fonts: Fonts,
    tree: Ref,
    pages: Vec<Ref>,
    /// Each with its place in `pages`.
    bookmarks: Vec<(String, usize)>,
}

impl Document {
    pub(super) fn new(edition: Edition) -> Self {
        let mut next_id = Ref::new(1);
        let (tree, fonts) = (next_id.bump(), Fonts::new());
        let packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
        Self { pdf: Pdf::new(), next_id, packer, edition, fonts, tree, pages: Vec::new(), bookmarks: Vec::new() }
    }

    /// Names the page that is added next.
    pub(super) fn bookmark(&mut self, name: String) {
        self.bookmarks.push((name, self.pages.len()));
    }

    /// An empty page, whose drawing goes to [`Self::add_page`].
    pub(super) fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(self.edition.paper.height, self.edition.least_weight(), &mut self.fonts)
    }

    pub(super) fn add_page(&mut self, drawing: &[u8]) {
        let (page, contents) = (self.next_id.bump(), self.stream(drawing, None));
        self.pdf.page(page).parent(self.tree).contents(contents);
        self.pages.push(page);
    }

    pub(super) fn finish(mut self, title: &str, author: Option<&str>) -> Vec<u8> {
        let fonts = Face::ALL.map(|face| (canvas::font_name(face), self.embed(face)));
        let Paper { width, height } = self.edition.paper;
        self.pdf
            .pages(self.tree)
            .kids(self.pages.iter().copied())
            .count(self.pages.len() as i32)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .resources()
            .fonts()
            .pairs(fonts);
        // A printer takes no bookmarks, and no metadata.
        if self.edition.is_for_press {
            self.pdf.catalog(self.next_id.bump()).pages(self.tree);
            return self.pdf.finish();
        }
        let outline = self.outline();
        self.pdf.catalog(self.next_id.bump()).pages(self.tree).outlines(outline).page_layout(PageLayout::TwoPageRight);
        self.pdf
            .document_info(self.next_id.bump())
            .title(TextStr(title))
            .producer(TextStr(env!("CARGO_PKG_NAME")))
            .pairs(author.map(|author| (Name(b"Author"), TextStr(author))));
        self.pdf.finish()
    }

    fn outline(&mut self) -> Ref {
        let outline = self.next_id.bump();
        let items: Vec<_> =
            self.bookmarks.iter().filter_map(|(name, place)| Some((name, *self.pages.get(*place)?))).collect();
        let ids: Vec<_> = items.iter().map(|_| self.next_id.bump()).collect();
        for (place, (name, page)) in items.into_iter().enumerate() {
            let mut item = self.pdf.outline_item(ids[place]);
            item.title(TextStr(name)).parent(outline);
            item.pairs(ids[..place].last().map(|&before| (Name(b"Prev"), before)));
            item.pairs(ids.get(place + 1).map(|&after| (Name(b"Next"), after)));
            item.dest().page(page).fit();
        }
        if let Some((&first, &last)) = ids.first().zip(ids.last()) {
            self.pdf.outline(outline).first(first).last(last).count(ids.len() as i32);
        }
        outline
    }

    /// Embeds the glyphs of `face` that the pages use. PDF measures them in thousandths of an em.
    fn embed(&mut self, face: Face) -> Ref {
        let program = self.stream(&self.fonts.of(face).subset(), Some(Name(b"CIDFontType0C")));
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (code, meaning) in self.fonts.of(face).meanings.iter().enumerate() {
            if let Some(meaning) = meaning {
                meanings.pair_with_multiple(code as u16, meaning.chars());
            }
        }
        let meanings = self.stream(&meanings.finish(), None);

        let font = self.fonts.of(face);
        // A subset's name starts with six capitals of its own.
        let name = format!("SUDOK{}+{}", char::from(b'A' + face as u8), font.name());
        let name = Name(name.as_bytes());
        let [outer, inner, descriptor] = [(); 3].map(|()| self.next_id.bump());
        self.pdf
            .type0_font(outer)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(inner)
            .to_unicode(meanings);
        self.pdf
            .cid_font(inner)
            .subtype(CidFontType::Type0)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .widths()
            .consecutive(0, font.widths().map(|width| (width * 1000.0).round()));
        let (scale, bounds) = (|units: i16| font.ems(units) * 1000.0, font.face.global_bounding_box());
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SERIF | FontFlags::SYMBOLIC)
            .bbox(Rect::new(scale(bounds.x_min), scale(bounds.y_min), scale(bounds.x_max), scale(bounds.y_max)))
            .italic_angle(font.face.italic_angle())
            .ascent(scale(font.face.ascender()))
            .descent(scale(font.face.descender()))
            .cap_height(scale(font.face.capital_height().unwrap_or(font.face.ascender())))
            .stem_v(80.0)
            .font_file3(program);
        outer
    }

    fn stream(&mut self, bytes: &[u8], subtype: Option<Name>) -> Ref {
        let packed =
            self.packer.write_all(bytes).and_then(|()| self.packer.reset(Vec::new())).expect("a Vec takes every write");
        let id = self.next_id.bump();
        self.pdf.stream(id, &packed).filter(Filter::FlateDecode).pairs(subtype.map(|name| (Name(b"Subtype"), name)));
        id
    }
}
