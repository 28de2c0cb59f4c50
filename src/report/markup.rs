//! The pieces that every HTML page is made of.

use crate::text::escape::markup;

const STYLE: &str = include_str!("style.css");

/// A whole page. Only `subject` is text, and the rest is markup.
pub(super) fn page(title: &str, subject: &str, facts: &str, sections: &str, footer: &str) -> String {
    let (subject, version) = (markup(subject), env!("CARGO_PKG_VERSION"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}: {subject}</title>
<style>
{STYLE}</style>
<header><h1>{title}</h1><p>{subject}</p>{facts}</header>
<main>
{sections}</main>
<footer>Made by ninefold {version}. {footer}</footer>
</html>
"#
    )
}

/// An item of a list of bars, which fills a `share` of its track. `hue` is a class.
pub(super) fn bar(hue: &str, name: &str, share: f64, figure: &str, aside: &str) -> String {
    marked_bar(hue, name, share, "", figure, aside)
}

/// The same, with `marks` over the track.
pub(super) fn marked_bar(hue: &str, name: &str, share: f64, marks: &str, figure: &str, aside: &str) -> String {
    format!(
        r#"<li class="{hue}"><span class="engine">{name}</span><span class="track"><i style="width:{:.2}%"></i>{marks}</span>
<b>{figure}</b><small>{aside}</small></li>"#,
        100.0 * share
    )
}

pub(super) fn each<T>(items: impl IntoIterator<Item = T>, render: impl FnMut(T) -> String) -> String {
    items.into_iter().map(render).collect()
}

pub(super) fn section(heading: &str, lead: &str, body: &str) -> String {
    format!("<section><h2>{heading}</h2><p class=\"lead\">{lead}</p>\n{body}</section>\n")
}
