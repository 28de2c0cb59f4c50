use crate::support::*;
use std::io::Read;

/// The names in a folder within `folder`.
fn names(folder: &Folder, within: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(within)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn attribute(element: &str, name: &str) -> usize {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

/// The board that an SVG shows, by where its symbols stand.
fn board_in(svg: &str, side: usize) -> String {
    let mut cells = vec!['.'; side * side];
    for text in svg.split("<text").skip(1) {
        let cell = attribute(text, "y") / 36 * side + attribute(text, "x") / 36;
        cells[cell] = text.split('>').nth(1).unwrap().chars().next().unwrap();
    }
    cells.into_iter().collect()
}

/// The rows of a square PNG in shades of grey.
fn pixels(file: &[u8]) -> Vec<Vec<u8>> {
    let number = |at: usize| u32::from_be_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    assert!(file.starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") && file.ends_with(b"IEND\xae\x42\x60\x82"));
    let (data, mut rows) = (file.windows(4).position(|name| name == b"IDAT").unwrap() + 4, Vec::new());
    flate2::read::ZlibDecoder::new(&file[data..][..number(data - 8)]).read_to_end(&mut rows).unwrap();
    assert_eq!(rows.len(), (number(16) + 1) * number(20));
    rows.chunks(number(16) + 1).map(|row| row[1..].to_vec()).collect()
}

#[test]
fn each_board_gets_the_file_of_its_index() {
    let folder = Folder::new();
    folder.write("in.csv", format!("index,name,puzzle\n../up,a/b,{PUZZLE}\n7,b,{MALFORMED}\n/x,c,{SOLUTION}\n"));
    folder.ninefold(&["convert", "in.csv", "-o", "img/new/p{index}.svg"]).exits(1);
    assert_eq!(folder.names(), ["img", "in.csv"]);
    assert_eq!(names(&folder, "img/new"), ["p1.svg", "p3.svg"]);
    assert_eq!(board_in(&folder.read("img/new/p1.svg"), 9), PUZZLE);
    assert_eq!(folder.read("img/new/p3.svg"), ninefold(&["convert", "-f", "svg"], SOLUTION).stdout);
}

#[test]
fn a_solution_has_its_givens_bold_on_a_tint() {
    let folder = Folder::new();
    folder.ninefold(&["solve", "-p", UNSOLVABLE, "-p", PUZZLE, "-o", "{index:03}.SVG"]).exits(1);
    assert_eq!(folder.names(), ["002.SVG"]);
    let svg = folder.read("002.SVG");
    assert_eq!(board_in(&svg, 9), SOLUTION);
    assert_eq!([svg.matches("bold").count(), svg.matches("<rect x=").count()], [30, 30]);
    folder.ninefold(&["solve", "-p", PUZZLE, "-o", "all.svg"]).exits(0);
    assert_eq!(folder.read("all.svg"), svg);
}

#[test]
fn shards_draw_the_pictures_of_the_whole_bank() {
    let (folder, request) = (Folder::new(), ["generate", "-n", "5", "--seed", "3"]);
    for shard in ["1/2", "2/2"] {
        folder.ninefold(&[&request[..], &["--shard", shard, "-o", "{index}.svg"]].concat()).exits(0);
    }
    let drawn: String = folder.names().iter().map(|name| board_in(&folder.read(name), 9) + "\n").collect();
    assert_eq!(drawn, ninefold(&request, "").stdout);
}

#[test]
fn a_png_has_ink_in_just_the_cells_with_a_given() {
    let folder = Folder::new();
    folder.ninefold(&["convert", "-p", PUZZLE, "-o", "{index}.png"]).exits(0);
    folder.ninefold(&["convert", "-p", PUZZLE, "-o", "only.png"]).exits(0);
    let [file, only] = ["1.png", "only.png"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert!(file == only);
    let rows = pixels(&file);
    assert_eq!(rows.len(), 1044);
    let within = |line: usize| 36 + line * 108 + 8..36 + line * 108 + 100;
    for (cell, given) in PUZZLE.chars().enumerate() {
        let has_ink = rows[within(cell / 9)].iter().any(|row| row[within(cell % 9)].contains(&0));
        assert_eq!(has_ink, given != '.', "cell {cell}");
    }
    let lines = rows[45].split(|&shade| shade == 255).map(<[u8]>::len).filter(|&weight| weight > 0);
    assert_eq!(lines.collect::<Vec<_>>(), [8, 2, 2, 8, 2, 2, 8, 2, 2, 8]);
}

#[test]
fn a_name_that_cannot_be_kept_is_refused_and_nothing_is_lost() {
    let folder = Folder::new();
    folder.write("1.png", lines(&[PUZZLE, PUZZLE]));
    folder.write("old.png", "the old picture");
    for (args, cause) in [
        (&["convert", "-o", "old.png"][..], "a PNG holds one board"),
        (&["convert", "-o", "{index}.png"], "a picture cannot replace an input"),
        (&["convert", "-o", "{index}.txt"], "{index} is for pictures"),
        (&["rate", "-o", "{index}.svg"], "{index} is for pictures"),
        (&["solve", "-o", "{index}.svg", "-f", "csv"], "and -f for csv"),
        (&["convert", "-o", "{index}/a.svg"], "takes one {index}"),
        (&["convert", "-o", "{index}-{name}.svg"], "no other braces"),
        (&["convert", "-o", "{index:99999}.svg"], "takes one {index}"),
        (&["convert", "-o", "old.png/{index}.svg"], "cannot write old.png/1.svg"),
    ] {
        folder.ninefold(&[args, &["1.png"]].concat()).fails_with(cause);
    }
    folder.ninefold(&["solve", "-p", UNSOLVABLE, "-o", "old.png"]).exits(1);
    assert_eq!(folder.names(), ["1.png", "old.png"]);
    assert_eq!([folder.read("1.png"), folder.read("old.png")], [lines(&[PUZZLE, PUZZLE]), "the old picture".into()]);
}
