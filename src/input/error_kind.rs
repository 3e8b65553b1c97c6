//! The kinds of mistake that a text can have, and the English message for each kind.

use serde::Serialize;

use super::{MAX_BOARDS, Shape};

/// The kind of a [`SyntaxError`](super::SyntaxError). Every shape here is `(rows, columns)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum SyntaxErrorKind {
    /// A word is neither 0 nor a power of two up to 2^40.
    BadCell,
    /// A word is not an exponent from 0 to 40.
    BadExponent,
    /// A word is not a hexadecimal digit.
    BadHexDigit,
    /// A size line has a number outside 1 to 32.
    BadSide,
    /// A row has the wrong number of cells.
    RowLength {
        /// The number of cells that the row has.
        found: usize,
        /// The number of cells that the row should have.
        expected: usize,
    },
    /// A board ends before its last row.
    MissingRow {
        /// The first row that is missing, counted from 1.
        row: usize,
        /// The shape that the board should have.
        shape: Shape,
    },
    /// A row follows a board that is already complete.
    ExtraRow {
        /// The shape of the complete board.
        shape: Shape,
    },
    /// A board has more than 32 rows or more than 32 columns.
    BoardTooLarge,
    /// The tiles of a board add up to more than 2^50.
    SumTooLarge,
    /// A board does not have the size that was given to the reader.
    WrongShape {
        /// The shape of the board in the text.
        found: Shape,
        /// The shape that was given to the reader.
        wanted: Shape,
    },
    /// The text can be read in more than one way.
    Ambiguous {
        /// The ways in which the text can be read. The list may have only one item. That item is then
        /// a guess at the shape, and nothing in the text confirms the guess. For example, the text may
        /// look like several boards directly under each other.
        choices: Vec<PossibleReading>,
    },
    /// The text holds a board, but something suggests that the user means another shape.
    UnclearShape {
        /// The shape of the board as it stands in the text.
        shape: Shape,
        /// The reason to doubt that shape.
        doubt: ShapeDoubt,
    },
    /// The rows of one board have different separators between their cells.
    MixedSeparators,
    /// In a table with numbered rows, a row has the wrong number.
    RowNumber {
        /// The number that the row should start with.
        expected: u64,
    },
    /// A bracket is never closed.
    UnclosedBracket,
    /// A closing bracket matches no opening bracket.
    UnmatchedBracket,
    /// Brackets are nested more than 8 deep.
    NestedTooDeeply,
    /// A list holds something other than cells or rows, or lacks a cell between two commas.
    UnexpectedInList,
    /// A `0x` number has fewer than 16 digits, so its leading zeros may be missing.
    LostZeros,
    /// A number stands alone on its line, and is neither a size nor a possible answer.
    LoneNumber,
    /// The text starts with a number of boards that differs from the number of boards that follow.
    CaseCount {
        /// The number at the start of the text.
        announced: u64,
        /// The number of boards that follow.
        found: usize,
    },
    /// A comment holds a board, and there is another board outside the comments.
    BoardInComment {
        /// The line of the first board outside the comments.
        other_line: usize,
    },
    /// The text looks like a saved game of the original 2048, but its board cannot be read.
    BadSavedGame,
    /// The text looks like an exported graph, but its start board or its options cannot be read.
    BadGraph {
        /// What is wrong with the graph, in English.
        reason: String,
    },
    /// The text has more than [`MAX_BOARDS`] boards.
    TooManyBoards,
    /// The text gives more than 8 different answers for one board.
    TooManyAnswers,
    /// A line or a flat list has more than 2,097,152 words.
    LineTooLong,
    /// The text has a NUL character. The file is binary, or is UTF-16 without a byte-order mark.
    NulCharacter,
    /// A line has numbers, but no form of board starts with such a line.
    UnknownForm,
}

/// One way to read a text that can be read in several ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PossibleReading {
    /// What the first line means in this reading, in English, such as "the size of a 2x2 board".
    pub meaning: String,
    /// The rows and the columns of the first board in this reading.
    pub shape: Shape,
}

/// A reason to doubt that a board has the shape in which it stands in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShapeDoubt {
    /// A line of text next to the board has as many words as a row.
    NeighbouringLine,
    /// Only blank lines separate the board from a row of the same length.
    SeparateRow,
    /// The board writes its empty cells in two ways, such as a blank cell and 0, or `-` and 0.
    BlankCellsAndZeros,
    /// The numbers are lined up with spaces, and the gaps between them look like empty cells.
    AlignedGaps,
    /// The first column counts 0, 1, 2, as row numbers do.
    RowNumbers,
    /// The cells are in a flat list, which has no brackets around each row.
    FlatList,
    /// The same record holds a nested list of another shape.
    OtherListInRecord,
}

/// Writes a shape as `3x4`.
pub(super) fn shape_name((rows, cols): Shape) -> String {
    format!("{rows}x{cols}")
}

impl SyntaxErrorKind {
    /// Returns whether the only mistake is that the text does not state the shape of a board.
    pub(super) fn is_about_shape(&self) -> bool {
        matches!(self, Self::Ambiguous { .. } | Self::UnclearShape { .. })
    }

    /// Returns the English message for a mistake of this kind. `token` is the text that is wrong.
    pub(super) fn message(&self, token: &str) -> String {
        match self {
            Self::BadCell => bad_cell_message(token, "0 or a power of two from 1 to 2^40"),
            Self::BadExponent => bad_cell_message(token, "an exponent from 0 to 40"),
            Self::BadHexDigit => bad_cell_message(token, "one hexadecimal digit"),
            Self::BadSide => {
                format!("`{token}` is not the size of a board; a size is from 1 to 32")
            }
            Self::RowLength { found: 1, expected } => {
                format!("this row has 1 cell; expected {expected}")
            }
            Self::RowLength { found, expected } => {
                format!("this row has {found} cells; expected {expected}")
            }
            Self::MissingRow { row, shape } => {
                format!("expected row {row} of a {} board here", shape_name(*shape))
            }
            Self::ExtraRow { shape } => {
                format!("the {} board above is complete, but this row follows", shape_name(*shape))
            }
            Self::BoardTooLarge => "a board has at most 32 rows and 32 columns".into(),
            Self::SumTooLarge => "the tiles of a board may add up to at most 2^50".into(),
            Self::WrongShape { found, wanted } => {
                format!("this board is {}, not {}", shape_name(*found), shape_name(*wanted))
            }
            Self::Ambiguous { choices } => {
                let mut meanings: Vec<_> = choices.iter().map(|choice| &*choice.meaning).collect();
                if meanings.len() == 1 {
                    meanings.push("a part of a board of another shape");
                }
                format!("this line could be {}", meanings.join(", or "))
            }
            Self::UnclearShape { shape, doubt } => {
                format!("this may be a {} board, but {}", shape_name(*shape), doubt.reason())
            }
            Self::MixedSeparators => {
                "this row and the first row use different separators; use the same one in all rows"
                    .into()
            }
            Self::RowNumber { expected } => {
                format!("the rows of this table are numbered, so expected {expected} here")
            }
            Self::UnclosedBracket => "this bracket is never closed".into(),
            Self::UnmatchedBracket => format!("this `{token}` matches no opening bracket"),
            Self::NestedTooDeeply => "the brackets are nested more than 8 deep".into(),
            Self::UnexpectedInList => format!(
                "`{token}` does not belong here; a list holds only cells or only rows, with the \
                 same separator between them"
            ),
            Self::LostZeros => {
                "this number has fewer than 16 digits, so its leading zeros may be missing".into()
            }
            Self::LoneNumber => {
                "no board follows this number; if it is an answer, write `=>` before it".into()
            }
            Self::CaseCount { announced, found } => {
                format!("this line announces {announced} boards, but the text has {found}")
            }
            Self::BoardInComment { other_line } => format!(
                "this comment holds a board, and line {other_line} starts another board; delete \
                 one of them, or take this board out of its comment"
            ),
            Self::BadSavedGame => {
                "this looks like a saved game of 2048, but its cells do not make a board".into()
            }
            Self::BadGraph { reason } => format!("this graph cannot be used as input: {reason}"),
            Self::TooManyBoards => {
                format!("there are more than {MAX_BOARDS} boards; split them into several files")
            }
            Self::TooManyAnswers => "one board has more than 8 different answers".into(),
            Self::LineTooLong => "this line or list is too long; split it".into(),
            Self::NulCharacter => "the input has a NUL character, so it is a binary file, or \
                                   UTF-16 without a byte-order mark; save the text as UTF-8"
                .into(),
            Self::UnknownForm => "no board starts with a line like this; put a blank line between \
                                  boards, and write a single column as [[2],[4]]"
                .into(),
        }
    }
}

fn bad_cell_message(token: &str, expected: &str) -> String {
    let may_be_title = token.starts_with(|character: char| !character.is_ascii_digit());
    let hint = if may_be_title { " (if this line is not a row, start it with #)" } else { "" };
    format!("`{token}` is not a tile; expected {expected}{hint}")
}

impl ShapeDoubt {
    fn reason(self) -> &'static str {
        match self {
            Self::NeighbouringLine => "the line of text next to it could be a header or a bad row",
            Self::SeparateRow => "a row on the other side of a blank line could belong to it",
            Self::BlankCellsAndZeros => "it writes empty cells in two different ways",
            Self::AlignedGaps => "its gaps look like empty cells, which must be written as 0",
            Self::RowNumbers => "its first column could be the numbers of the rows",
            Self::FlatList => "a flat list does not show where its rows end",
            Self::OtherListInRecord => "the same record also holds a list of another shape",
        }
    }
}
