use crate::support::*;
use std::process::Command;

/// The text of each page of `book.pdf`, as Poppler reads it.
fn pages(folder: &Folder) -> Vec<String> {
    let output = Command::new("pdftotext").args(["-layout", "book.pdf", "-"]).current_dir(folder.root()).output();
    let run = Run::from(output.expect("pdftotext should be installed"));
    assert_eq!(run.stderr, "");
    run.exits(0).split_terminator('\u{c}').map(str::to_owned).collect()
}

fn book(folder: &Folder, puzzles: &[&str], options: &[&str]) -> Run {
    folder.write("in.txt", lines(puzzles));
    folder.ninefold(&[&["book", "in.txt", "-o", "book.pdf"], options].concat())
}

/// The instructions that draw the pages of `book.pdf`, a line each.
fn drawing(folder: &Folder) -> String {
    let pdf = std::fs::read(folder.path("book.pdf")).unwrap();
    let starts = (0..pdf.len()).filter(|&start| pdf[..start].ends_with(b"\nstream\n"));
    let streams =
        starts.filter_map(|start| std::io::read_to_string(flate2::read::ZlibDecoder::new(&pdf[start..])).ok());
    streams.collect::<Vec<_>>().join("\n")
}

/// The numbers of each instruction with this operator: `Tf` sets the size of type, and `w` the weight of lines.
fn operands(drawing: &str, operator: &str) -> Vec<Vec<f64>> {
    let instructions = drawing.lines().filter_map(|line| line.strip_suffix(operator)?.strip_suffix(' '));
    instructions.map(|line| line.split(' ').filter_map(|word| word.parse().ok()).collect()).collect()
}

fn least(folder: &Folder, operator: &str) -> f64 {
    let drawing = drawing(folder);
    let are_unscaled =
        |operator| operands(&drawing, operator).iter().all(|matrix| matrix[..4] == [1.0, 0.0, 0.0, -1.0]);
    assert!(are_unscaled("cm") && are_unscaled("Tm"));
    operands(&drawing, operator).concat().into_iter().reduce(f64::min).unwrap()
}

/// The first page that has these words, wherever its lines break.
#[track_caller]
fn page_with(pages: &[String], words: &str) -> usize {
    let has_them = |page: &String| page.split_whitespace().collect::<Vec<_>>().join(" ").contains(words);
    1 + pages.iter().position(has_them).unwrap_or_else(|| panic!("no {words:?} in {pages:?}"))
}

/// [`PUZZLE`] with constraints that its solution keeps.
fn constrained(items: &str) -> String {
    format!("{PUZZLE} {items}")
}

const CAGE: &str = ".Cage~10~R1C3~R1C4";

/// Tables of four kinds, and their names as arguments.
fn mix(folder: &Folder) -> &'static str {
    folder.run("generate -n 3 --size 6 -d easy --seed 1 -o small.csv").exits(0);
    folder.run("generate -n 2 -d hard,easy --seed 1 -o classic.csv").exits(0);
    folder.run("generate -n 2 --variant jigsaw -d easy --seed 1 -o jigsaw.csv").exits(0);
    folder.write("killer.csv", format!("puzzle,constraints,level\n{PUZZLE},{CAGE},\n"));
    "small.csv classic.csv killer.csv jigsaw.csv"
}

fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

#[test]
#[ignore = "needs pdftotext"]
fn the_puzzle_comes_first_and_its_solution_at_the_back() {
    let folder = Folder::new();
    let title = "Łamigłówki ő č Ωμέγα Судоку";
    book(&folder, &[PUZZLE], &["--title", title, "--per-page", "1"]).exits(0);
    let pages = pages(&folder);
    assert_eq!(pages.len(), 4);
    assert!(pages[0].split_whitespace().collect::<Vec<_>>().join(" ").starts_with(title), "{}", pages[0]);
    assert!(digits(&pages[2]).contains(&digits(PUZZLE)) && pages[2].contains("Solution on page 4"), "{}", pages[2]);
    assert!(digits(&pages[3]).contains(SOLUTION), "{}", pages[3]);
}

#[test]
fn each_layout_has_its_pages() {
    let folder = Folder::new();
    for (per_page, paper, count) in [("1", "a4", 18), ("2", "Letter", 11), ("4", "letter", 8), ("6", "A4", 7)] {
        let run = book(&folder, &[PUZZLE; 13], &["--per-page", per_page, "--paper", paper]);
        assert!(run.stderr.contains(&format!("13 puzzles on {count} pages")), "{}", run.stderr);
        let pdf = String::from_utf8_lossy(&std::fs::read(folder.path("book.pdf")).unwrap()).into_owned();
        assert!(pdf.contains(&format!("/Count {count}\n")));
        assert_eq!(pdf.contains("/MediaBox [0 0 612 792]"), paper.eq_ignore_ascii_case("letter"));
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let folder = Folder::new();
    let [one, four] = ["1", "4"].map(|threads| {
        book(&folder, &[PUZZLE; 30], &["-j", threads]).exits(0);
        std::fs::read(folder.path("book.pdf")).unwrap()
    });
    assert!(one.starts_with(b"%PDF-") && one == four);
}

#[test]
fn improper_puzzles_are_noted_and_left_out() {
    let run = book(&Folder::new(), &[MULTIPLE, PUZZLE, MALFORMED], &[]);
    run.exits(1);
    for words in ["in.txt:1: multiple", "in.txt:3: malformed", "a book of 1 puzzle on 4 pages"] {
        assert!(run.stderr.contains(words), "no {words:?} in: {}", run.stderr);
    }
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = Folder::new();
    book(&folder, &[PUZZLE], &["--title", "数独"]).fails_with("font lacks '数' (U+6570)");
    book(&folder, &[PUZZLE], &["--per-page", "3"]).fails_with("1, 2, 4, 6");
    book(&folder, &vec![PUZZLE; 10_001], &[]).fails_with("in.txt:10001: a book holds at most 10,000 puzzles");
    assert_eq!(folder.names(), ["in.txt"]);
}

#[test]
fn a_book_with_no_puzzle_leaves_the_old_one() {
    let folder = Folder::new();
    folder.write("book.pdf", "the old book");
    for puzzles in [&[][..], &[MULTIPLE], &["some notes"]] {
        book(&folder, puzzles, &[]).exits(1);
        assert_eq!(folder.read("book.pdf"), "the old book");
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn sections_rise_in_the_users_grades() {
    let folder = Folder::new();
    let rated = run("rate -f csv", bank()).stdout;
    let rows = column(&rated, "puzzle").into_iter().zip(column(&rated, "er"));
    let table: String = rows.map(|(puzzle, er)| format!("{puzzle},ER={er}\n")).collect();
    folder.write("in.csv", format!("puzzle,tag\n{table}"));
    let options = "--grades Gentle=..1.5,Tricky=1.6..3.4,Tough=3.5.. --ramp --sections --per-page 1 --label-column tag";
    folder.run(&format!("book in.csv -o book.pdf {options}")).exits(0);
    let pages = pages(&folder);
    let labels = pages.iter().flat_map(|page| page.split("ER=").skip(1));
    let band = |rest: &str| [1.5, 3.4].partition_point(|&end| end < rest[..3].parse().unwrap());
    let bands: Vec<_> = labels.take(100).map(band).collect();
    assert!(bands.len() == 100 && bands.is_sorted() && bands[0] < bands[99], "{bands:?}");
    let is_contents = |page: &String| ["Contents", "Gentle", "Tricky", "Tough"].iter().all(|word| page.contains(word));
    assert!(pages.iter().any(is_contents), "{:?}", &pages[..4]);
}

#[test]
#[ignore = "needs pdftotext"]
fn labels_come_from_a_column_and_the_front_matter_can_go() {
    let folder = Folder::new();
    book(&folder, &["puzzle,day", &format!("{PUZZLE},Monday (1)")], &["--label-column", "day", "--no-front-matter"])
        .exits(0);
    let pages = pages(&folder);
    assert!(pages.len() == 2 && pages[0].contains("Monday (1)"), "{pages:?}");
}

#[test]
fn a_book_for_the_press_has_even_pages_no_bookmarks_and_no_thin_line() {
    let folder = Folder::new();
    for (puzzles, press) in [(1, true), (2, true), (3, true), (3, false)] {
        let options = ["--paper", "6x9in", "--per-page", "1", "--press"];
        book(&folder, &vec![PUZZLE; puzzles], &options[..4 + usize::from(press)]).exits(0);
        let pdf = std::fs::read(folder.path("book.pdf")).unwrap();
        let text = String::from_utf8_lossy(&pdf);
        assert_eq!(text.contains("/Outlines"), !press);
        assert!(text.contains("/MediaBox [0 0 432 648]"));
        assert!(!press || text.matches("/Type /Page\n").count() == if puzzles == 1 { 4 } else { 6 });
        assert_eq!(least(&folder, "w") >= 0.75, press);
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn a_book_of_a_variant_tells_its_rules() {
    let folder = Folder::new();
    for (size, variant, word) in [("6", "classic", "1 to 6"), ("9", "diagonal", "diagonal"), ("9", "jigsaw", "region")]
    {
        let puzzle = run(&format!("generate --size {size} --variant {variant} --seed 1"), "").stdout;
        book(&folder, &[puzzle.trim()], &["--size", size, "--variant", variant]).exits(0);
        assert!(pages(&folder)[1].contains(word), "{}", pages(&folder)[1]);
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn a_mixed_book_has_the_rules_of_each_kind_and_one_run_of_numbers() {
    let folder = Folder::new();
    folder.run(&format!("book {} --sections --per-page 1 -o book.pdf", mix(&folder))).exits(0);
    let pages = pages(&folder);
    page_with(&pages[..1], "10 puzzles: 6×6, classic, killer and jigsaw");
    let rules = ["from 1 to 6", "every box holds each digit from 1 to 9", "dashed cage", "region with a thick outline"];
    assert_eq!(rules.map(|words| page_with(&pages, words)), [4, 5, 6, 7]);
    let contents: Vec<Vec<_>> = pages[1].lines().map(|line| line.split_whitespace().collect()).collect();
    for (name, numbers) in [("6×6", "1–3"), ("Easy", "4–5"), ("Hard", "6–7"), ("Killer", "8"), ("Jigsaw", "9–10")]
    {
        let line = contents.iter().find(|line| line.first() == Some(&name)).unwrap();
        let [.., listed, page] = line[..] else { panic!("{line:?}") };
        let page: usize = page.parse().unwrap();
        assert!(listed == numbers && page % 2 == 1 && pages[page - 1].contains(name), "{line:?}");
    }
    let killer = page_with(&pages, "8 killer easy");
    assert!(pages[killer - 2].contains("Rules on page 6"));
    let solution = page_with(&pages, "Solutions 7–10");
    assert!(pages[killer - 1].contains(&format!("Solution on page {solution}")));
    assert!(page_with(&pages, "9 jigsaw easy") > killer);
}

#[test]
#[ignore = "needs pdftotext"]
fn each_constraint_has_its_page_and_only_the_rules_in_use_are_told() {
    let folder = Folder::new();
    let rules = [
        (".Thermo~R1C2~R1C3", "rise from its bulb"),
        (".Arrow~R1C7~R1C8~R1C6", "digit in its circle"),
        (".WhiteDot~R1C2~R1C3", "white dot between them"),
        (".X~R1C3~R1C4", "add up to 10"),
        (".Renban~R1C1~R1C2~R1C3", "hollow line"),
    ];
    let puzzles = rules.map(|(items, _)| constrained(items));
    book(&folder, &puzzles.each_ref().map(String::as_str), &[]).exits(0);
    let pages = pages(&folder);
    assert_eq!(rules.map(|(_, words)| page_with(&pages, words)), [3, 4, 5, 6, 7]);
    assert!(!pages.concat().contains("black dot"));
}

#[test]
#[ignore = "needs pdftotext"]
fn a_stored_word_is_the_grade_unless_grades_are_named() {
    let folder = Folder::new();
    let [easy, hard] = ["easy", "hard"].map(|grade| run(&format!("generate -d {grade} --seed 1"), "").stdout);
    let (easy, hard) = (easy.trim(), hard.trim());
    let labels = |rows: &[&str], options: &[&str]| {
        let options = [&["--no-front-matter", "--per-page", "1"], options].concat();
        book(&folder, &[&["puzzle,difficulty"], rows].concat(), &options).exits(0);
        let label = |page: &String| page.lines().filter(|line| !line.trim().is_empty()).nth(1).unwrap().to_owned();
        pages(&folder)[..2].iter().map(|page| label(page).trim()[1..].trim().to_owned()).collect::<Vec<_>>()
    };
    let (own, numeric) = (format!("{hard},Très dur"), format!("{easy},7.5"));
    assert_eq!(labels(&[&own, &numeric], &[]), ["Très dur", "easy"]);
    assert_eq!(labels(&[&own, &format!("{easy},Zen")], &["--sort"]), ["Zen", "Très dur"]);
    assert_eq!(labels(&[&format!("{easy},EXPERT"), &format!("{hard},medium")], &["--sort"]), ["medium", "EXPERT"]);
    assert_eq!(labels(&[&own, &numeric], &["--grades", "Low=..2,High=2.1.."]), ["High", "Low"]);
    book(&folder, &["puzzle,difficulty", &format!("{easy},難")], &[])
        .fails_with("in.txt:2: cannot print its difficulty");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_column_makes_sections_in_its_own_order_or_that_of_its_numbers() {
    let folder = Folder::new();
    for (values, names) in [
        (["Winter", "Autumn", "Winter", ""], ["Winter Puzzles 1–2", "Autumn Puzzle 3", "Classic Sudoku Puzzle 4"]),
        (["10", "9", "10.0", "2"], ["Week 2 Puzzle 1", "Week 9 Puzzle 2", "Week 10 Puzzles 3–4"]),
    ] {
        let rows: String = bank().lines().zip(values).map(|(puzzle, value)| format!("{puzzle},{value}\n")).collect();
        folder.write("in.csv", format!("puzzle,week\n{rows}"));
        folder.run("book in.csv --section-column week --no-front-matter -o book.pdf").exits(0);
        let pages = pages(&folder);
        assert_eq!(names.map(|name| page_with(&pages, name)), [1, 3, 5]);
    }
    folder.run("book in.csv --section-column month -o book.pdf").fails_with("in.csv has no column 'month'");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_ramp_rises_in_minutes() {
    let folder = Folder::new();
    let rated = run("rate -f csv", lines(&bank().lines().take(30).collect::<Vec<_>>())).stdout;
    let rows = column(&rated, "puzzle").into_iter().zip(column(&rated, "minutes"));
    let table: String = rows.map(|(puzzle, minutes)| format!("{puzzle},T={minutes};\n")).collect();
    folder.write("in.csv", format!("puzzle,tag\n{table}"));
    folder.run("book in.csv -o book.pdf --ramp --per-page 1 --label-column tag").exits(0);
    let text = pages(&folder).concat();
    let minutes: Vec<f64> =
        text.split("T=").skip(1).take(30).map(|rest| rest.split(';').next().unwrap().parse().unwrap()).collect();
    assert!(minutes.len() == 30 && minutes.is_sorted() && minutes[0] < minutes[29], "{minutes:?}");
}

#[test]
fn no_type_is_under_what_the_edition_promises() {
    let folder = Folder::new();
    folder.write("front.md", "© The author\n\n---\n### Thanks\n\n- To *all*");
    folder.write("signs.txt", constrained(".X~R1C3~R1C4.Whisper~2~R1C1~R1C2"));
    let inputs = format!("book {} signs.txt --sections --front front.md --back front.md -o book.pdf", mix(&folder));
    for (options, points) in [
        ("--large-print", 16.0),
        ("--large-print --paper 6x9in --press", 16.0),
        ("--large-print --paper letter --per-page 6", 16.0),
        ("--press --paper 4x6in --per-page 6", 7.0),
    ] {
        let run = folder.run(&format!("{inputs} {options}"));
        run.exits(0);
        assert!(least(&folder, "Tf") >= points && least(&folder, "w") >= 0.75, "{options}");
        assert_eq!(run.stderr.contains("puzzles stand fewer than 6 to a page"), options.ends_with('6'), "{run:?}");
    }
    folder.run(&inputs).exits(0);
    assert!(least(&folder, "Tf") < 10.0);
}

#[test]
fn what_large_print_has_no_room_for_is_refused() {
    let (folder, options) = (Folder::new(), ["--large-print", "--paper", "5x8in"]);
    let refusal = "no room for the digits of puzzle 2 (killer) at 16 pt, the least that --large-print allows; take a larger --paper";
    book(&folder, &[PUZZLE, &constrained(CAGE)], &options).fails_with(refusal);
    let long = "W".repeat(200);
    book(&folder, &[PUZZLE], &[&options[..], &["--title", &long, "--subtitle", &long, "--author", &long]].concat())
        .fails_with("no room for the title");
    assert_eq!(folder.names(), ["in.txt"]);
    book(&folder, &[PUZZLE], &options).exits(0);
}

#[test]
#[ignore = "needs pdftotext"]
fn the_users_pages_follow_the_title_and_the_solutions_and_lose_no_word() {
    let folder = Folder::new();
    let words: Vec<_> = (0..1500).map(|nth| format!("w{nth}")).collect();
    folder.write("front.md", "Copyright © A. Setter\n---\n# Dedication\n\nFor **you**.");
    folder.write("back.md", format!("# Afterword\n\n{}", words.join(" ")));
    book(&folder, &[PUZZLE], &["--front", "front.md", "--back", "back.md", "--paper", "a5", "--sections"]).exits(0);
    let pages = pages(&folder);
    assert_eq!(["© A. Setter", "Dedication For you.", "Contents"].map(|words| page_with(&pages, words)), [2, 3, 4]);
    let afterword = page_with(&pages, "Afterword w0");
    assert_eq!(
        (page_with(&pages, "Solution 1"), page_with(&pages, &format!("Afterword {afterword}"))),
        (afterword - 1, 4)
    );
    let back = pages[afterword - 1..].concat();
    assert!(pages.len() > afterword && back.split_whitespace().filter(|word| word.starts_with('w')).eq(&words));
}

#[test]
fn a_file_of_pages_that_cannot_be_printed_is_named() {
    let folder = Folder::new();
    for (content, cause) in [
        (&b"text\n\n![logo](logo.png)"[..], "pages.md:3: a book cannot print an image"),
        (b"caf\xe9", "pages.md is not text in UTF-8"),
        (&vec![b'a'; (1 << 20) + 1], "over the 1 MiB"),
    ] {
        folder.write("pages.md", content);
        book(&folder, &[PUZZLE], &["--back", "pages.md"]).fails_with(cause);
    }
    book(&folder, &[PUZZLE], &["--front", "none.md"]).fails_with("cannot read none.md");
    folder.write("book.pdf", "my own words");
    book(&folder, &[PUZZLE], &["--front", "book.pdf"]).fails_with("cannot replace the input book.pdf");
    assert_eq!(folder.read("book.pdf"), "my own words");
}

#[test]
fn duplicates_are_named() {
    let (folder, other) = (Folder::new(), bank().lines().next().unwrap());
    let twin = run("morph --seed 1", PUZZLE).stdout;
    let run = book(&folder, &[PUZZLE, other, twin.trim(), PUZZLE], &[]);
    run.exits(0);
    for words in [
        "in.txt:3: duplicate: puzzle 3 is equivalent to puzzle 1, from in.txt:1",
        "in.txt:4: duplicate: puzzle 4 is the same as puzzle 1",
        "a book of 4 puzzles",
    ] {
        assert!(run.stderr.contains(words), "no {words:?} in: {}", run.stderr);
    }
    assert!(book(&folder, &[PUZZLE; 2], &["-q"]).stderr.contains("warning: the book has 1 duplicate"));
    assert_eq!(book(&folder, &[PUZZLE, other, &constrained(CAGE)], &["-q"]).stderr, "");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_table_is_printed_by_its_own_rules_with_no_option() {
    let folder = Folder::new();
    for (variant, words) in [("diagonal", "marked diagonal"), ("windoku", "shaded window"), ("jigsaw", "thick outline")]
    {
        folder.run(&format!("generate --variant {variant} -d easy --seed 1 -o in.csv")).exits(0);
        folder.run("book in.csv -o book.pdf").exits(0);
        let pages = pages(&folder);
        assert_eq!([&format!("One easy {variant} puzzle"), words].map(|words| page_with(&pages, words)), [1, 2]);
    }
    folder.run("book in.csv --grades Any=.. -o book.pdf").fails_with("in.csv:2: ");
}

#[test]
fn for_the_press_a_jigsaws_borders_stand_out_and_diagonals_miss_the_digits() {
    let folder = Folder::new();
    let print = |variant: &str| {
        folder.run(&format!("generate --variant {variant} -d easy --seed 1 -o in.csv")).exits(0);
        folder.run("book in.csv --press --paper 6x9in --no-front-matter -o book.pdf").exits(0);
        drawing(&folder)
    };
    let weights = operands(&print("jigsaw"), "w").concat();
    assert!(weights.iter().all(|&weight| weight == 0.75 || weight >= 3.0) && weights.contains(&3.0), "{weights:?}");

    for page in print("diagonal").split(" cm\n").skip(1).take(2) {
        let ends = operands(page, "m").into_iter().zip(operands(page, "l"));
        let slanted: Vec<_> = ends.filter(|(from, to)| from[0] != to[0] && from[1] != to[1]).collect();
        assert!(slanted.len() > 2);
        for (size, place) in operands(page, "Tf").concat().into_iter().zip(operands(page, "Tm")) {
            // A digit is about half an em wide, and 0.6 of one tall.
            let covers = |x: f64, y: f64| {
                (0.0..0.5 * size).contains(&(x - place[4])) && (0.0..0.6 * size).contains(&(place[5] - y))
            };
            for (from, to) in &slanted {
                let along = |axis: usize, step: u8| from[axis] + (to[axis] - from[axis]) * f64::from(step) / 100.0;
                assert!(!(0..=100).any(|step| covers(along(0, step), along(1, step))), "{from:?} to {to:?}");
            }
        }
    }
}
