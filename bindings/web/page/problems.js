// This file holds the error messages in English and in Korean. A model wrote the Korean. The engine
// describes an error as a kind and some facts (see ../src/refusal.rs). The kind selects a message,
// and the facts fill the slots in braces, such as {token}.

/** @type {Record<string, [english: string, korean: string]>} */
const PROBLEMS = {
  // These kinds are mistakes in a pasted text. They are the library's `SyntaxErrorKind`.
  bad_cell: [
    "“{token}” is not a tile. A cell holds 0 or a power of two up to 2^40.",
    "“{token}”은(는) 블록이 아닙니다. 칸에는 0이나 2^40 이하의 2의 거듭제곱을 넣습니다.",
  ],
  bad_exponent: [
    "“{token}” is not an exponent from 0 to 40.",
    "“{token}”은(는) 0부터 40까지의 지수가 아닙니다.",
  ],
  bad_hex_digit: [
    "“{token}” is not a hexadecimal digit.",
    "“{token}”은(는) 16진수 숫자가 아닙니다.",
  ],
  row_length: [
    "This row has {found} {found:cell|cells}, but it should have {expected}.",
    "이 행에는 칸이 {expected}개 있어야 하는데 {found}개 있습니다.",
  ],
  missing_row: [
    "Row {row} of this {shape} board is missing.",
    "{shape} 보드의 {row}번째 행이 없습니다.",
  ],
  extra_row: [
    "This row is one too many for a {shape} board.",
    "{shape} 보드에 행이 하나 더 있습니다.",
  ],
  bad_side: [
    "“{token}” is not a board's size. A side has 1 to 32 cells.",
    "“{token}”은(는) 보드의 크기가 아닙니다. 한 변은 1칸부터 32칸까지입니다.",
  ],
  board_too_large: ["A board has at most 32 rows and 32 columns.", "보드는 32행 32열까지입니다."],
  sum_too_large: [
    "The tiles of a board may add up to at most 2^50.",
    "블록의 합은 2^50까지입니다.",
  ],
  wrong_shape: [
    "This board is {found}, but {wanted} was chosen.",
    "{wanted} 크기를 골랐는데 이 보드는 {found}입니다.",
  ],
  ambiguous: [
    "This text can be read in more than one way.",
    "이 글은 두 가지 이상으로 읽을 수 있습니다.",
  ],
  unclear_shape: [
    "This may be a {shape} board, but its size is not clear.",
    "{shape} 보드일 수 있지만 크기가 분명하지 않습니다.",
  ],
  mixed_separators: [
    "This board has different separators between its cells. Use only one kind.",
    "칸 사이의 구분 기호가 섞여 있습니다. 한 가지만 쓰세요.",
  ],
  row_number: [
    "This row should start with the row number {expected}.",
    "이 행은 행 번호({expected})로 시작해야 합니다.",
  ],
  unclosed_bracket: ["This bracket is never closed.", "이 괄호가 닫히지 않았습니다."],
  unmatched_bracket: [
    "This bracket matches no opening bracket.",
    "이 괄호와 짝이 되는 여는 괄호가 없습니다.",
  ],
  nested_too_deeply: ["These brackets are nested too deeply.", "괄호가 너무 깊게 겹쳐 있습니다."],
  unexpected_in_list: [
    "“{token}” does not belong inside these brackets.",
    "“{token}”은(는) 이 괄호 안에 올 수 없습니다.",
  ],
  lost_zeros: [
    "This number has fewer than 16 digits, so its leading zeros may be missing.",
    "16자리보다 짧은 수라서 앞의 0이 빠졌을 수 있습니다.",
  ],
  lone_number: [
    "No board follows this number. If the number is an answer, write => before it.",
    "이 수 뒤에 보드가 없습니다. 답이라면 앞에 =>를 쓰세요.",
  ],
  case_count: [
    "The text announces {announced} {announced:board|boards}, but it has {found}.",
    "보드가 {announced}개라고 했는데 {found}개 있습니다.",
  ],
  board_in_comment: [
    "This comment holds a board, and line {other_line} has another. Keep only one.",
    "이 주석에도 보드가 있고 {other_line}번째 줄에도 있습니다. 하나만 남기세요.",
  ],
  bad_saved_game: [
    "This looks like a saved game, but its board cannot be read.",
    "저장된 게임처럼 보이지만 보드를 읽을 수 없습니다.",
  ],
  bad_graph: [
    "This looks like an exported graph, but its start board cannot be read.",
    "내보낸 그래프처럼 보이지만 시작 보드를 읽을 수 없습니다.",
  ],
  too_many_boards: ["The text has too many boards.", "보드가 너무 많습니다."],
  too_many_answers: [
    "This board has more than 8 different answers.",
    "보드 하나에 서로 다른 답이 8개보다 많습니다.",
  ],
  nul_character: [
    "The text has a NUL character, so it may come from a file that is not plain text.",
    "NUL 문자가 들어 있습니다. 일반 텍스트가 아닌 파일에서 복사했을 수 있습니다.",
  ],
  line_too_long: ["This line is too long.", "이 줄이 너무 깁니다."],
  unknown_form: [
    "This is not a known way to write a board. Write one row on each line, with spaces between the numbers.",
    "알 수 없는 형식입니다. 한 줄에 한 행씩, 수 사이를 띄어 쓰세요.",
  ],

  // These errors do not belong to one line of the text.
  no_board: [
    "This text has no board. Write one row on each line, with spaces between the numbers.",
    "보드를 찾지 못했습니다. 한 줄에 한 행씩, 수 사이를 띄어 쓰세요.",
  ],
  board_size: [
    "A board has 1 to 32 rows and 1 to 32 columns, and all its rows are equally long.",
    "보드는 행과 열이 1개부터 32개까지이고, 모든 행의 길이가 같아야 합니다.",
  ],
  text_too_long: [
    "The page reads at most {megabytes} MB of text.",
    "이 페이지는 {megabytes}MB까지만 읽습니다.",
  ],
  bad_moves: [
    "Enter a number of moves from 0 to 10000, or the word “all”.",
    "이동 횟수는 0부터 10000까지의 수이거나 all입니다.",
  ],
  trace_moves: [
    "The Search tab needs a number of moves from 0 to {most}.",
    "탐색 과정을 보려면 이동 횟수를 0부터 {most}까지의 수로 넣어야 합니다.",
  ],
  endless_tree: [
    "The tree of all moves never ends. Enter a number of moves, or choose a DAG.",
    "all의 트리는 끝나지 않습니다. 이동 횟수를 수로 넣거나 DAG를 고르세요.",
  ],

  // These errors occur only in the real game.
  bad_goal: [
    "The goal is the score, survival, or a tile such as 512.",
    "목표는 점수, 생존, 또는 512 같은 블록입니다.",
  ],
  endless_survival: [
    "Every game ends, so survival needs a number of moves to look ahead.",
    "모든 게임은 끝나므로, 생존을 목표로 하려면 내다볼 이동 횟수를 수로 넣어야 합니다.",
  ],
  game_cells: [
    "The real game takes at most 16 cells, and this board has {cells}.",
    "실제 게임은 16칸까지인데 이 보드는 {cells}칸입니다.",
  ],
  game_tile_of_one: ["The real game has no tile 1.", "실제 게임에는 1 블록이 없습니다."],
  game_tile_too_large: [
    "A tile here is larger than {tile}, or could become so. The real game cannot hold such a tile.",
    "{tile}보다 큰 블록이 있거나 생길 수 있습니다. 실제 게임은 그런 블록을 다루지 못합니다.",
  ],
  game_too_large: [
    "This game is too large to solve to its end. Enter a number of moves to look ahead.",
    "이 게임은 너무 커서 끝까지 풀 수 없습니다. 내다볼 이동 횟수를 수로 넣으세요.",
  ],

  // These errors say why a search did not finish.
  stopped: ["Stopped.", "중단했습니다."],
  memory: [
    "That needs more memory than a page has. Try fewer moves or a smaller board.",
    "페이지의 메모리가 모자랍니다. 이동 횟수나 보드 크기를 줄이세요.",
  ],
  bug: [
    "The engine failed because of a bug in slidegraph. Please report it with this page's link. ({message})",
    "slidegraph의 버그로 계산에 실패했습니다. 이 페이지의 링크와 함께 알려 주세요. ({message})",
  ],
};

/**
 * These sentences follow the message `unclear_shape`, and say why the board's size is not clear.
 * Their names are those of the library's `ShapeDoubt`.
 * @type {Record<string, [english: string, korean: string]>}
 */
const SHAPE_DOUBTS = {
  neighbouring_line: [
    "The line of text next to the board could be a header or a row with mistakes.",
    "보드 바로 옆의 줄이 제목일 수도 있고 잘못 쓴 행일 수도 있습니다.",
  ],
  separate_row: [
    "A row on the other side of a blank line could belong to the board.",
    "빈 줄 건너편의 행도 이 보드의 일부일 수 있습니다.",
  ],
  blank_cells_and_zeros: [
    "The board writes empty cells in two different ways.",
    "빈칸을 두 가지 방법으로 적었습니다.",
  ],
  aligned_gaps: [
    "The gaps between the numbers look like empty cells. Write each empty cell as 0.",
    "숫자 사이의 공백이 빈칸처럼 보입니다. 빈칸은 0으로 적어 주세요.",
  ],
  row_numbers: [
    "The first column could be the numbers of the rows.",
    "첫 열이 행 번호일 수 있습니다.",
  ],
  flat_list: [
    "The list does not show where each row ends.",
    "이 목록으로는 각 행이 어디서 끝나는지 알 수 없습니다.",
  ],
  other_list_in_record: [
    "The same record also holds a list of another size.",
    "같은 레코드에 크기가 다른 목록도 있습니다.",
  ],
};

/**
 * The page adds this advice if a board's size is not clear and no button offers a size.
 * @type {[english: string, korean: string]}
 */
const USE_BRACKETS = [
  "To make the size clear, write the board in brackets, as in [[2,2],[4,0]].",
  "크기가 분명하도록 [[2,2],[4,0]]처럼 괄호로 묶어 쓰세요.",
];

/**
 * These prefixes tell the user where an error is: on a line of the pasted text, or in a cell of the
 * board.
 */
const PROBLEM_PLACES = {
  line: ["Line {line}: ", "{line}번째 줄: "],
  cell: ["Row {row}, column {col}: ", "{row}행 {col}열: "],
};

/** @param {Problem} problem */
function describeProblem(problem) {
  const language = state.language === "ko" ? 1 : 0;
  const facts = { ...problem };
  // The engine gives a board's size as a list such as [3, 4], and the message shows it as 3×4.
  for (const [name, fact] of Object.entries(facts)) {
    if (Array.isArray(fact)) facts[name] = fact.join("×");
  }
  const sentences = [PROBLEMS[problem.kind]];
  if (problem.doubt) sentences.push(SHAPE_DOUBTS[problem.doubt]);
  const isAboutShape = problem.kind === "ambiguous" || problem.kind === "unclear_shape";
  if (isAboutShape && problem.readings.length === 0) sentences.push(USE_BRACKETS);
  const message = sentences.map((sentence) => sentence[language]).join(" ");
  return describePlace(problem, language) + fill(message, facts);
}

/**
 * @param {Problem} problem
 * @param {number} language The index of the language: 0 for English, and 1 for Korean.
 */
function describePlace({ line, cell }, language) {
  if (line) return fill(PROBLEM_PLACES.line[language], { line });
  if (cell) return fill(PROBLEM_PLACES.cell[language], { row: cell[0] + 1, col: cell[1] + 1 });
  return "";
}
