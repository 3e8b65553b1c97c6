//! Tests of reading boards from text.

use std::io::Read;

use serde_json::json;
use slidegraph::input::{self, Cells, Input, ReadError, Reader, SyntaxError, SyntaxErrorKind};
use slidegraph::{Board, Dedup, Depth, Stop, Symmetry};

use crate::naive::{Random, grid};

fn boards(input: &Input) -> Vec<Board> {
    input.entries.iter().map(|entry| entry.board.clone()).collect()
}

#[track_caller]
fn syntax_error(reader: Reader, text: &str) -> SyntaxError {
    match reader.parse(text) {
        Err(ReadError::Syntax(error)) => *error,
        other => panic!("{text:?} gave {other:?}"),
    }
}

/// Reads `text`, and writes the result in the notation of `data/input-cases.txt`.
fn outcome(text: &str) -> String {
    match input::parse(text) {
        Ok(input) => {
            let boards = input.entries.iter().map(|entry| {
                let answers: String =
                    entry.posted_answers().map(|answer| format!("={answer}")).collect();
                json!(entry.board).to_string() + &answers
            });
            boards.collect::<Vec<_>>().join(" ")
        }
        Err(ReadError::Syntax(error)) => format!("error@{}:{}", error.line, error.column),
        Err(ReadError::NoBoard) => "nothing".into(),
        Err(error) => panic!("{error}"),
    }
}

/// Returns each text in `data/input-cases.txt`, with the outcome that reading it should have.
fn cases() -> impl Iterator<Item = (String, &'static str)> {
    let lines = include_str!("../data/input-cases.txt")
        .lines()
        .filter_map(|line| line.rsplit_once("  ==>  "));
    lines.map(|(text, expected)| (serde_json::from_str(text).unwrap(), expected))
}

#[test]
fn known_texts_are_read_or_refused() {
    let wrong: Vec<_> = cases()
        .filter(|(text, expected)| outcome(text) != *expected)
        .map(|(text, expected)| format!("{text:?}: {}, not {expected}", outcome(&text)))
        .collect();
    assert!(wrong.is_empty() && cases().count() > 100, "{}", wrong.join("\n"));
}

/// Returns one line for each row of `board`. `empty` is the word for a cell with no tile.
fn rows(board: &Board, empty: &str, separator: &str) -> Vec<String> {
    let word = |&tile: &u64| if tile == 0 { empty.to_owned() } else { tile.to_string() };
    let line = |row: &Vec<u64>| row.iter().map(word).collect::<Vec<_>>().join(separator);
    grid(board).iter().map(line).collect()
}

/// Joins `lines` into a text, with `before` at the start and `after` at the end of each line.
fn framed(lines: Vec<String>, before: &str, after: &str) -> String {
    lines.iter().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn plain(board: &Board, empty: &str, separator: &str) -> String {
    rows(board, empty, separator).join("\n")
}

/// Writes `board` as a spreadsheet does that has blank columns on both sides of the board.
fn padded(board: &Board) -> String {
    framed(rows(board, "0", ","), ",", ",,")
}

fn size_line(board: &Board) -> String {
    let (rows, cols) = (board.rows(), board.cols());
    if rows == cols { format!("{rows}\n") } else { format!("{rows} {cols}\n") }
}

/// Writes `board` as pandas does. The header has `corner` and then the `name` of each column.
fn numbered(board: &Board, corner: &str, name: fn(usize) -> String, separator: &str) -> String {
    let names: Vec<_> = (0..board.cols()).map(name).collect();
    let lines = rows(board, "0", separator).into_iter().enumerate();
    let body: String = lines.map(|(index, row)| format!("{index}{separator}{row}\n")).collect();
    format!("{corner}{separator}{}\n{body}", names.join(separator))
}

/// Returns the cells of `board` as the original game saves them, which is column by column.
fn saved_cells(board: &Board) -> serde_json::Value {
    let cell = |x: usize, y: usize| match board[(y, x)].value() {
        0 => json!(null),
        value => json!({"position": {"x": x, "y": y}, "value": value}),
    };
    let column = |x| (0..board.rows()).map(|y| cell(x, y)).collect::<Vec<_>>();
    json!((0..board.cols()).map(column).collect::<Vec<_>>())
}

/// Draws `board` as a grid with rules. Each row takes the lines of `band`, where `#` is the line with
/// the tiles and `.` is a line with only bars.
fn tall_grid(board: &Board, empty: &str, band: &str) -> String {
    let filler = format!("|{}\n", "   |".repeat(board.cols()));
    let draw = |row: &String| band.replace('.', &filler).replace('#', &format!("| {row} |\n"));
    let bands: Vec<_> = rows(board, empty, " | ").iter().map(draw).collect();
    format!("+---+\n{}+---+\n", bands.join("+---+\n"))
}

type Writer = fn(&Board) -> String;

/// The forms in which every square board of side 4 or more must be read.
const SUPPORTED_FORMS: &[Writer] = &[
    |board| size_line(board) + &plain(board, "0", " "),
    |board| size_line(board) + &rows(board, "0", " ").join("\n\n"),
    |board| size_line(board) + &plain(board, "", ","),
    |board| size_line(board) + &rows(board, "0", " ").join(" "),
    |board| plain(board, "0", " "),
    |board| plain(board, ".", "   "),
    |board| plain(board, "-", "\u{a0}"),
    |board| plain(board, "0", "\t"),
    |board| plain(board, "", "\t"),
    |board| plain(board, "0", ", "),
    |board| plain(board, "", ","),
    |board| plain(board, "", ";"),
    |board| framed(rows(board, "", "\",\""), "\"", "\""),
    // Blank margins are padding only if the board writes a 0 somewhere.
    |board| {
        let has_zero = grid(board).concat().contains(&0);
        if has_zero { padded(board) } else { plain(board, "0", ",") }
    },
    |board| framed(rows(board, "0", ", "), "[", "]"),
    |board| framed(rows(board, "0", "\x1b[0m \x1b[1;33m"), "\x1b[1;33m", "\x1b[0m"),
    |board| "+-------+\n".to_owned() + &framed(rows(board, " ", " | "), "| ", " |\n+-------+"),
    |board| tall_grid(board, " ", ".#."),
    |board| tall_grid(board, "0", "#."),
    |board| {
        let header = ["|", &"  |".repeat(board.cols()), "\n|", &"---|".repeat(board.cols()), "\n"];
        header.concat() + &framed(rows(board, " ", " | "), "| ", " |")
    },
    |board| numbered(board, "", |column| column.to_string(), ","),
    |board| numbered(board, "", |column| format!("c{column}"), ","),
    |board| numbered(board, " ", |column| column.to_string(), "  "),
    |board| numbered(board, " ", |column| format!("c{column}"), "  "),
    |board| json!(board).to_string(),
    |board| format!("{:#}", json!({"step": 3, "board": board, "legal": [1, 0, 1, 1]})),
    |board| format!("int a[9][9] = {{\n{}}};", framed(rows(board, "0", ", "), "  {", "},")),
    |board| format!("step 3 obs=array([[{}]]) done", rows(board, "0", "  ").join("]\n [ ")),
    |board| json!({"grid": {"size": board.rows(), "cells": saved_cells(board)}}).to_string(),
    |board| json!({"size": board.rows(), "cells": saved_cells(board)}).to_string(),
    |board| saved_cells(board).to_string(),
];

/// The forms that are unknown or can be ambiguous. The reader may refuse a board in these forms, but
/// it must not read another board.
const DOUBTFUL_FORMS: &[Writer] = &[
    padded,
    |board| rows(board, "0", " ").join("\n\n"),
    |board| {
        let lines = rows(board, "0", " ").into_iter().enumerate();
        lines.map(|(index, row)| format!("{index}: {row}\n")).collect()
    },
    |board| framed(rows(board, "0", ":0,"), "", ":0,"),
    |board| framed(rows(board, "0", ",0;"), "", ",0"),
    |board| framed(rows(board, "  ", "]["), "[", "]"),
    |board| format!("[{}]", rows(board, "0", " ").join("; ")),
    |board| "Grid:".to_owned() + &framed(rows(board, "0", "\t"), "\t", ""),
];

/// Returns a board of the given shape with at least one tile. Most of these boards are sparse.
fn sparse_board(random: &mut Random, rows: usize, cols: usize) -> Board {
    let percent_filled = random.pick(&[10, 20, 40, 70, 100]);
    let mut cells = vec![vec![0; cols]; rows];
    for cell in cells.iter_mut().flatten() {
        if random.below(100) < percent_filled {
            *cell = random.pick(&[2, 2, 2, 4, 4, 8, 16, 128, 1024]);
        }
    }
    cells[random.below(rows)][random.below(cols)] = random.pick(&[2, 4]);
    Board::new(cells).unwrap()
}

#[test]
fn no_form_is_ever_read_as_another_board() {
    let mut random = Random::new(4);
    for (index, write) in SUPPORTED_FORMS.iter().chain(DOUBTFUL_FORMS).enumerate() {
        for _ in 0..150 {
            let height = random.pick(&[3, 4, 4, 5, 8]);
            let width = height + random.pick(&[0, 0, 1]);
            let board = sparse_board(&mut random, height, width);
            let text = write(&board);
            let must_be_read = index < SUPPORTED_FORMS.len() && height == width && height >= 4;
            match input::parse(&text) {
                Ok(input) => assert_eq!(boards(&input), [board], "{text:?}"),
                Err(error) => assert!(!must_be_read, "{text:?}: {error}"),
            }
        }
    }
}

#[test]
fn a_grid_with_tall_cells_has_one_row_for_each_band_and_no_typo_cuts_it() {
    let mut random = Random::new(5);
    for _ in 0..500 {
        let (height, width) = (random.pick(&[2, 3, 4]), random.pick(&[2, 3, 4]));
        let board = sparse_board(&mut random, height, width);
        let band = random.pick(&[".#.", "#.", ".#", "..#.."]);
        let text = tall_grid(&board, random.pick(&[" ", "0", "."]), band);
        assert_eq!(outcome(&text), json!(board).to_string(), "{text}");

        let digits: Vec<_> = text.match_indices(['2', '4', '8']).map(|(at, _)| at).collect();
        let mut mistyped = text.clone();
        mistyped.insert(random.pick(&digits), 'l');
        assert!(input::parse(&mistyped).is_err(), "{mistyped}");
    }
}

#[test]
fn a_square_whose_empty_cells_are_only_spaces_is_not_read_as_a_narrower_board() {
    let mut random = Random::new(6);
    for _ in 0..200 {
        // Each row has one gap. The first two gaps differ, because a column of gaps cannot be seen.
        let gaps = [0, 1 + random.below(3), random.below(4), random.below(4)];
        let is_right_aligned = random.below(2) == 0;
        let mut text = String::new();
        for gap in gaps {
            for col in 0..4 {
                let word = if col == gap { "" } else { random.pick(&["2", "4", "16", "1024"]) };
                text += &if is_right_aligned { format!("{word:>6}") } else { format!("{word:<6}") };
            }
            text += "\n";
        }
        let error = syntax_error(Reader::new(), &text).to_string();
        assert!(error.contains("gaps look like empty cells"), "{text}{error}");
    }
    assert_eq!(outcome("1024       4\n       2   4\n   2   2"), "error@1:1");
    for text in ["   2  16   4\n1024   2   8", "2    16 4\n1024 2  8", "2 16 4\n1024 2 8"] {
        assert_eq!(outcome(text), "[[2,16,4],[1024,2,8]]");
    }
}

#[test]
fn a_line_with_one_tab_is_an_empty_row_of_stacked_boards_with_two_columns() {
    let input = Reader::new().size(2, 2).parse("\t\n2\t4\n4\t8\n2\t2\n").unwrap();
    assert_eq!(json!(boards(&input)), json!([[[0, 0], [2, 4]], [[4, 8], [2, 2]]]));
}

#[test]
fn several_boards_read_back_the_same_among_titles_comments_and_encodings() {
    let mut random = Random::new(1);
    for _ in 0..1000 {
        let mut expected = Vec::new();
        let mut text = String::new();
        for _ in 0..=random.below(3) {
            let side = random.pick(&[4, 4, 5, 6, 7, 12]);
            let board = sparse_board(&mut random, side, side);
            text += random.pick(&["Counterexample\n", "반례:\n", "```\n", "--- next ---\n\n"]);
            text += random.pick(SUPPORTED_FORMS)(&board).trim_end_matches('\n');
            text += random.pick(&["\n", "\n\n", "\n=> 16\n", "\n답 : 32\n", "\n// done\n"]);
            expected.push(board);
        }
        let comment_sign = random.pick(&["", "", "// ", "# "]);
        let line_end = random.pick(&["\n", "\r\n", "\r", "\u{2028}"]);
        let text: String =
            text.lines().map(|line| format!("{comment_sign}{line}{line_end}")).collect();
        let bytes = match random.below(5) {
            0 => format!("\u{feff}{text}").into_bytes(),
            1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 if !text.contains(['\u{a0}', '\u{2028}']) => {
                encoding_rs::EUC_KR.encode(&text).0.into_owned()
            }
            _ => text.clone().into_bytes(),
        };
        let input = input::read(&bytes[..]).unwrap_or_else(|error| panic!("{error}\n{text:?}"));
        assert_eq!(boards(&input), expected, "{text:?}");
    }
}

#[test]
fn boards_of_any_shape_read_back_the_same_with_their_size() {
    let forms: [Writer; 6] = [
        |board| plain(board, "0", " "),
        |board| plain(board, "0", ","),
        |board| rows(board, "0", ",").join(","),
        |board| rows(board, "0", "\n").join("\n"),
        |board| format!("{{\"board\": [{}], \"score\": 3}}", rows(board, "0", ", ").join(", ")),
        |board| json!(board).to_string(),
    ];
    let mut random = Random::new(5);
    for _ in 0..1000 {
        // The sides are not tile values, so that no row can be taken for a size line.
        let (height, width) = (random.pick(&[3, 5, 6]), random.pick(&[3, 5, 6]));
        let write = random.pick(&forms);
        let expected: Vec<_> =
            (0..=random.below(3)).map(|_| sparse_board(&mut random, height, width)).collect();
        let text = expected.iter().map(write).collect::<Vec<_>>().join("\n");
        let input = Reader::new().size(height, width).parse(&text);
        assert_eq!(boards(&input.unwrap_or_else(|error| panic!("{error}\n{text}"))), expected);
    }
}

#[test]
fn a_mistyped_cell_is_always_an_error_on_its_line() {
    let typos = ["l6", "O", "1O24", "x", "4a", "abc", "2.5", "-2", "6", "?", "ㅇ", "2..", "이"];
    let mut random = Random::new(2);
    for _ in 0..3000 {
        let side = random.pick(&[2, 3, 4, 6]);
        let mut rows: Vec<Vec<_>> = grid(&random.board(side, side))
            .iter()
            .map(|row| row.iter().map(u64::to_string).collect())
            .collect();
        let row = random.below(side);
        rows[row][random.below(side)] = random.pick(&typos).into();
        let size_line = random.pick(&[String::new(), format!("{side}\n")]);
        let separator = random.pick(&[" ", ",", "\t"]);
        let lines: Vec<_> = rows.iter().map(|row| row.join(separator)).collect();
        let text = size_line.clone() + &lines.join("\n");
        let line = row + 1 + size_line.lines().count();
        let error = syntax_error(Reader::new(), &text);
        // A first line of two words may be a size or a title. The error is then on the next line.
        let may_be_other_line = line == 1 && side == 2;
        assert!(error.line == line || may_be_other_line, "{text:?}: {error}");
    }
}

#[test]
fn damaged_text_never_panics_and_gets_only_advice_that_works() {
    let mut random = Random::new(3);
    let texts: Vec<_> = cases().map(|(text, _)| text.into_bytes()).collect();
    let plain = Reader::new();
    let readers = [
        plain,
        plain,
        plain.size(2, 2),
        plain.size(3, 1),
        plain.cells(Cells::Hex),
        plain.columns(2..=5),
    ];
    let (mut boards_read, mut advice_checked) = (0, 0);
    for _ in 0..30_000 {
        let mut bytes = random.pick(&texts);
        for _ in 0..=random.below(3) {
            let donor = random.pick(&texts);
            let (at, from) = (random.below(bytes.len() + 1), random.below(donor.len() + 1));
            bytes.splice(
                at..bytes.len().min(at + random.below(3)),
                donor[from..].iter().copied().take(random.below(8)),
            );
        }
        let reader = random.pick(&readers);
        match reader.read(&bytes[..]) {
            Ok(input) => boards_read += input.entries.len(),
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
                let ReadError::Syntax(error) = error else { continue };
                for options in &error.readings {
                    assert!(options.apply(reader).read(&bytes[..]).is_ok(), "{error}");
                    advice_checked += 1;
                }
            }
        }
    }
    assert!(boards_read > 2000 && advice_checked > 100, "{boards_read} {advice_checked}");
}

#[test]
fn an_error_shows_the_line_with_the_place_marked() {
    let error = input::parse("2\n2 4\n4 l6\n").unwrap_err().to_string();
    assert!(error.starts_with("line 3, column 3: `l6` is not a tile"), "{error}");
    assert!(error.ends_with("\n  3 | 4 l6\n    |   ^^"), "{error}");
    let long_line = format!("[{}[3]]", "[2], ".repeat(30));
    assert!(syntax_error(Reader::new(), &long_line).excerpt.len() < 150);
}

#[test]
fn an_error_serialises_with_its_kind_and_its_facts() {
    let error = json!(syntax_error(Reader::new(), "Title\n2 4\n4 l6"));
    assert_eq!([&error["kind"], &error["token"]], ["bad_cell", "l6"]);
    assert_eq!([&error["line"], &error["column"]], [3, 3]);
    assert_eq!(error["board_words"], json!([["2", "4"], ["4", "l6"]]));
    assert_eq!([&error["cell"], &error["readings"]], [&json!([1, 1]), &json!([])]);

    let error = json!(syntax_error(Reader::new(), "3\n2 0 2\n4 4\n8 8 8"));
    assert_eq!(error["kind"], "row_length");
    assert_eq!([&error["found"], &error["expected"]], [2, 3]);
}

#[test]
fn a_single_cell_is_read_as_in_a_board() {
    let value = |word| Reader::new().tile(word).map(|tile| tile.value());
    assert_eq!(["16", " １６ ", "1k", "", "."].map(value), [16, 16, 1024, 0, 0].map(Some));
    assert_eq!(["l6", "6", "2 2", "[2]"].map(value), [None; 4]);
}

#[test]
fn advice_names_the_options_that_read_the_text_and_no_others() {
    let log = "False,900,4,0,2,0,0,16,16,2,8,4,0,0,128,32,4,2,Left";
    let cases = [
        (Reader::new(), "2 2\n4 8\n16 32", json!([{"size": "2x2"}, {"size": "3x2"}])),
        (Reader::new(), "[[3,1]]", json!([{"cells": "exponents"}])),
        (Reader::new(), "[[3,64]]", json!([])),
        (Reader::new(), "0001\n0000\n0001\n0002", json!([{"cells": "hex"}])),
        (Reader::new(), "0x105701304", json!([{"size": "4x4", "cells": "hex"}])),
        (Reader::new(), "2 2\n4 8\n16 32\n\n1\n2", json!([])),
        (Reader::new(), log, json!([{"columns": "3-18"}])),
        (Reader::new().size(4, 4), log, json!([{"columns": "3-18"}])),
        (Reader::new().size(2, 2), "3\n2 2 2\n4 4 4\n8 8 8", json!([{"size": "3x3"}])),
    ];
    for (reader, text, expected) in cases {
        assert_eq!(json!(syntax_error(reader, text).readings), expected, "{text:?}");
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_named_as_the_cause() {
    let bytes: Vec<u8> = "2\n2 4\n4 8".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let error = input::read(&bytes[..]).unwrap_err().to_string();
    assert!(error.contains("UTF-16 without a byte-order mark"), "{error}");
}

#[test]
fn a_hundred_thousand_boards_are_an_ordinary_batch() {
    for text in [
        "2\n2 4\n4 8\n".repeat(100_000),
        "2 4\n4 8\n=> 8\n".repeat(100_000),
        "[[2,4],[4,8]] ".repeat(100_000),
        "2 2 4 4 8 ".repeat(100_000),
        format!("[{}]", "[[2,4],[4,8]],".repeat(100_000)),
    ] {
        assert_eq!(input::parse(&text).unwrap().entries.len(), 100_000);
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert!(matches!(input::read(std::io::repeat(b' ')), Err(ReadError::TooLarge)));
    assert_eq!(outcome(&"[".repeat(1_000_000)), "error@1:9");
    assert_eq!(outcome(&"64 2\n".repeat(1_000_000)), "error@33:1");
    let too_many = syntax_error(Reader::new().size(1, 2), &"64 2\n".repeat(input::MAX_BOARDS + 1));
    assert_eq!((too_many.kind, too_many.line), (SyntaxErrorKind::TooManyBoards, 1_000_001));
    assert!(input::read("64,".repeat(100_000).as_bytes().chain(&b"\n"[..])).is_err());
}

#[test]
fn options_settle_what_the_text_cannot() {
    let (sized, hex) = (Reader::new().size(2, 2), Reader::new().cells(Cells::Hex));
    let table = Reader::new().columns(2..=5);
    let two = "[[[2, 4], [0, 8]], [[2, 0], [0, 2]]]";
    let cases = [
        (sized, "2 4\n0 8\n2 0\n0 2", two),
        (sized, "cells = [2, 4, 0, 8, 2, 0, 0, 2]", two),
        (sized, "2\n4\n0\n8\n\n2\n0\n0\n2", two),
        (sized, "[[2,4,0,8],[2,0,0,2]]", two),
        (sized, "2,4\n,8\n2,\n,2", two),
        (sized, "2,4,0,8,\n2,0,0,2,", two),
        (sized, ",0,1\n0,2,4\n1,0,8\n\n2\n2 0\n0 2", two),
        (sized.cells(Cells::Exponents), "1 2 0 3\n1 0 0 1", two),
        (sized.cells(Cells::Hex), "0x1203 1001", two),
        (sized.cells(Cells::Hex), "0x12\n0x03\n0x10\n0x01", two),
        (hex, "12\n03\n\n10\n01", two),
        (sized.cells(Cells::Hex), "[0x1203, 0x1001]", two),
        (sized.cells(Cells::Hex), "0x103", "[[[0, 2], [0, 8]]]"),
        (sized, "a,b,c,d\n2,4,0,8\n2,0,0,2", two),
        (sized, ",0,1,2,3\n0,2,4,0,8\n1,2,0,0,2", two),
        (sized, "{\"board\": [2, 4, 0, 8], \"at\": [1, 1]}\n{\"board\": [2, 0, 0, 2]}", two),
        (sized, "2 2\n4 8\n16 32", "[[[4, 8], [16, 32]]]"),
        (Reader::new().size(3, 2), "2 2\n4 8\n16 32", "[[[2, 2], [4, 8], [16, 32]]]"),
        (hex, "000 00a F00", "[[[0, 0, 0], [0, 0, 1024], [32768, 0, 0]]]"),
        (table, "Game 1\nid,a,b,c,d,note\n7,2,4,0,8,\"good, so far\"\n\n9,2,,,2,x;y", two),
        (hex.size(2, 2), "1203\n\n1001", two),
        (table, "7 2 4 0 8 left\n9 2 0 0 2 up", two),
        (table.cells(Cells::Exponents), "id,1,2,3,4\n7,1,2,0,3\n9,1,0,0,1", two),
        (table.cells(Cells::Exponents), "7,0,1,2,3", "[[[0, 2], [4, 8]]]"),
        (table, "id,0,1,2,3\n7,2,4,0,8\n9,2,0,0,2", two),
        (table.cells(Cells::Exponents), "7\t1\t2\t0\t3\n9\t1\t0\t0\t1", two),
        (table.size(1, 4), "7;2;4;0;8", "[[[2, 4, 0, 8]]]"),
    ];
    for (reader, text, expected) in cases {
        let input = reader.parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(format!("{:?}", boards(&input)), expected, "{text:?}");
    }
    for (reader, text, words) in [
        (sized, "2 4\n0 8\n2 0", "expected row 2"),
        (sized, "2 4\n8\n2 0 2\n2 2", "line 2"),
        (Reader::new(), "2 2\n4 8\n16 32", "option size to 2x2, or size to 3x2"),
        (hex, "0x120304050", "leading zeros"),
        (hex, "0x0000001201352467\n0x00000012013524g7", "line 2"),
        (sized, "a,b,c,d,e\n2,4,0,8,1\n2,0,0,2,1", "5 cells"),
        (sized, "3\n2 2 2\n4 4 4\n8 8 8", "is 3x3, not 2x2"),
        (table, "7,2,4,0,8,up\n9,2,0,0,2", "line 2"),
        (table, "id,a,b,c,d\n-,-,-,-,-\n7,2,4,0,8", "start it with #"),
        (sized, "2  4  0  8\n--  --  --  --", "start it with #"),
        (table, "7,2,4,0,8\n8,x,x,x,x", "`x`"),
        (table, "7,2,4,0,8\n9,2,l6,0,2", "`l6`"),
        (Reader::new().columns(1..=5), "2,2,2,2,2", "number of chosen columns"),
        (Reader::new().columns(0..=3), "2,2,2,2,2", "number of chosen columns"),
    ] {
        let error = reader.parse(text).unwrap_err().to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
    assert!(matches!(Reader::new().size(0, 2).parse("2 2"), Err(ReadError::Size)));
}

#[test]
fn any_number_of_hexadecimal_lines_is_one_board_on_each_line() {
    for line in ["0000001201352467\n", "0x0000001201352467\n", "0000 0012 0135 24a7\n\n"] {
        for count in [1, 2, 4, 15, 32, 40] {
            let input = Reader::new().cells(Cells::Hex).parse(&line.repeat(count)).unwrap();
            assert_eq!((input.entries.len(), input.entries[0].board.rows()), (count, 4));
        }
    }
}

#[test]
fn an_exported_graph_gives_its_start_board_and_its_options() {
    let graph = r#"{"directed":true,"multigraph":true,
        "graph":{"schema":1,"moves":null,"symmetry":"none","dedup":"global"},
        "nodes":[{"id":0,"board":[[2,2],[4,0]]},{"id":1,"board":[[4,0],[4,0]]}],"edges":[]}"#;
    let input = input::parse(graph).unwrap();
    assert_eq!(format!("{:?}", boards(&input)), "[[[2, 2], [4, 0]]]");
    let stored = input.stored.unwrap();
    assert_eq!(
        (stored.moves, stored.symmetry, stored.dedup),
        (Depth::All, Symmetry::None, Dedup::Global)
    );
    for damaged in [
        graph[..graph.len() - 9].to_owned(),
        graph.replace("\"schema\":1", "\"schema\":2"),
        graph.replace("null", "4000000000"),
        graph.replace("\"schema\":1", "\"schema\":1,\"goal\":\"score\""),
        format!("{graph}\n[[2,2]]"),
        format!("g = {graph}"),
    ] {
        let kind = syntax_error(Reader::new(), &damaged).kind;
        assert!(matches!(kind, SyntaxErrorKind::BadGraph { .. }), "{damaged}: {kind:?}");
    }
}

#[test]
fn a_text_that_does_not_fit_the_memory_gives_its_first_boards() {
    let reader = Reader::new().memory(1 << 20);
    for (reader, board) in [
        (reader, "2\n2 4\n4 8\n"),
        (reader, "반례\n2 4 // top\n4 8\n"),
        (reader, "[[2,4],[4,8]]\n"),
        (reader.size(2, 2), "2,4,4,8\n"),
        (reader.columns(2..=5), "9,2,4,4,8\n"),
    ] {
        let input = reader.read(board.repeat(200_000).as_bytes()).unwrap();
        assert_eq!(input.stopped, Some(Stop::Memory));
        assert!((2_000..10_000).contains(&input.entries.len()), "{}", input.entries.len());
        assert!(boards(&input).iter().all(|board| board.to_string() == "2 4\n4 8"));
    }
}

#[test]
fn a_row_with_no_cell_is_not_dropped() {
    for text in
        ["[[x,y],[4,0]]", "[[2,2],\n[x,y]]", "[[2,2],[]]", "[[a=b,2],[4,0]]", "{{2,2},{x,y}}"]
    {
        let kind = syntax_error(Reader::new(), text).kind;
        assert_eq!(kind, SyntaxErrorKind::UnexpectedInList, "{text}");
    }
}
