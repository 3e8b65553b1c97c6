# Each message is one paragraph. If its first line has a colon, the text before the colon is bold.

up = up
down = down
left = left
right = right
either = { $first } or { $second }
row = row is
column = column is
both = row and column are
moves = { $moves ->
    [1] 1 move
   *[other] { $moves } moves
  }

## The report of a program that passes

no-failure = No failure found: { $runs } boards at { moves }.
tried-cases = of your own
tried-edges = edge cases
tried-distinguishing = that expose known mistakes
tried-random = random
slowest-run = The slowest run took { $time } s of CPU time, on a board of side { $side }. The judge allows { $limit } s, on a machine that differs from this one.{ $megabytes ->
    [0] {""}
   *[other] {" "}No run took more than { $megabytes } MB.
  }
no-proof = That does not prove the program right. For other boards, change --seed or raise --runs.

## The report of a program that fails

verdict-wrong = Wrong answer: on this board, at { moves }.
verdict-crash = Crash: on this board, at { moves }.
verdict-timeout = Timeout: on this board, at { moves }.
fails-at-once = Crash: your program fails before it reads its input, whatever the board.
fact-expected = Expected: { $answer }
fact-actual = Actual:   { $answer }
fact-nothing = Actual:   nothing
fact-not-a-number = Actual:   { $answer }, but the judge wants the number alone
fact-ending = Ending:   { $ending }
source-line = Your line: it goes wrong at line { $line } of { $file }.
repeating-line = Endless recursion: line { $line } of { $file } repeats until the stack is full.
stderr-end = The end of its standard error:
is-incomplete = Incomplete: the board may not be the smallest, and no cause was looked for.
not-reproduced = It did not fail when run again. Look for uninitialised memory, randomness or a tight --timeout.

## Hints

ignores-input = Hint: it ignores its input. Read standard input, and no file such as input.txt.
extra-output = Hint: the output always contains the right answer, but it also contains other text. Print only the number. Remove everything that your program prints before or after it.
no-output = Hint: it prints nothing. Print the answer to standard output, and flush any buffer before the end.
other-depth = { $moves ->
    [5] Hint: every answer is right for 10 moves. To check a solution of 12094, add -k 10.
    [10] Hint: every answer is right for 5 moves. To check a solution of 12100, drop -k 10.
   *[other] Hint: every answer is right for 5 moves, or for 10. Give that number to -k.
  }
not-submittable = Hint: the judge would not start it. Remove any package line, and put main in a class named Main.
too-slow = Hint: it is too slow. It took { $time } s of CPU time on this board, and the judge allows { $limit } s, on a machine that differs from this one.
too-much-memory = Hint: your program uses too much memory. One run used { $megabytes } MB, and the judge allows { $limit } MB. Look for a very large array, or for a queue or visited set that keeps every board.

## Known mistakes

likely-mistake = Likely mistake: { $what }. Rules with that mistake ({ $name }) agree with every answer of its { $runs } runs.
when-moving = when moving { $directions }, { $what }
line-before = before
line-right = moved { $direction }
line-wrong = yours
merges-twice = a tile made by a merge merges again in the same move
far-pair-merges = of three equal tiles, the pair far from the wall merges
gap-blocks-merge = equal tiles with a gap between them do not merge
fixed-pairs = tiles are taken two at a time from the wall, and an unequal pair is placed whole
one-merge-per-line = only one pair of tiles merges in each row or column
flags-kept-between-moves = the "already merged" flags are not reset before each move, so they block later merges
flags-kept-between-lines = the "already merged" flags are not reset before each row or column, so they block later merges
moves-have-no-effect = your moves have no effect, so the answer is always the largest start tile. Check that the search goes on with the moved board, and not with an unchanged copy
last-line-stays = the last row or column is not slid
last-line-vanishes = the last row or column is not copied to the new board
last-cell-stays = the last cell of each line is not slid
last-row-and-column-stay = the last row and column are not slid
overlooks = the last { $detail } not searched for the largest tile
drops = the last { $detail } not read
skips-direction = moving { $detail } is never tried
too-few-moves = the search stops one move too early. Check the move limit, and any pruning that counts the moves that are left
too-many-moves = the search goes one move too deep
greedy = only the move that looks best is followed, but all four must be
never-repeats-move = the same move is never tried twice in a row, but the second can merge more
not-restored = the board is not restored before the next move is tried
shared-backup = the board is restored from a backup that deeper calls have overwritten
counts-only-merges = only tiles made by a merge count, but the answer can be a start tile
counts-only-moved = only boards that a move has changed count, but the start counts too
capped = values stop at 1024, but only the start tiles do

## Clues

miss-not-a-power = Not a power of two: unequal tiles are added, a value overflows or was never set, or a score is printed in place of the largest tile.
miss-above-sum = More than the sum: all the tiles together make only { $sum }, so tiles are invented. Look for a cell that is not cleared after its tile has moved or merged, or a board left over from another branch.
miss-too-high = Too high: tiles merge too eagerly. A tile merges once in a move, only with an equal one, and never across another tile. Check too that each branch starts from its own copy of the board.
miss-too-low = Too low: a merge is missed, a tile is lost, or a sequence of moves is never tried.
miss-below-start = Too low: the start already has { $largest }. The start tiles are not counted, or a tile is lost.
clue-direction = Clue: it is right when the board is mirrored or turned, so the directions are not treated alike. Compare the code that moves { $directions } with that of the other directions.
clue-order-or-direction = Clue: your program is right when the board is rotated or reflected. A wrong visited set or wrong pruning can cause this, because they depend on the order of the moves. If your program is still wrong without them, check the code that moves { $directions }.
clue-any-direction = Clue: it is right when the board is mirrored or turned, so the directions or the edges are not treated alike. Compare the four moves line by line: their loop bounds, and the end from which they merge.
clue-smaller-tiles = Clue: it is right with smaller tiles in the same places, so values are compared or stored wrongly. Look for a type that is too small, or a limit. In Java, == between two Integer objects fails from 128; use equals.
clue-larger-tiles = Clue: it is right with larger tiles in the same places, so a small value is taken for something else, such as a flag, a count or a first value of the answer.
clue-one-move-on = Clue: it is right once the first move has been made for it. So that move goes wrong, or something is carried over from one move to the next, or the search ends too early.
clue-fewer-tiles = Clue: it is right without the marked tile. Follow what becomes of that tile.
panel-wrong = wrong
panel-right = right ({ $answer })
panel-start = start

## What to try

first-moves = Compare: one move from the wrong board should give these.
try-search = Test the search: turn off the visited set and all pruning, and run the check again. If the answers are then right, turn them on again one at a time. A visited set must store the depth together with the board. Pruning must never skip a branch that could still beat the best answer.
try-trace = Try this: make the moves { $path } with your own function, and print the board after each. The first that differs from these shows the mistake. If none does, try other moves, and then look at the search.
try-play = {"["} ] marks a tile made by a merge. For other moves, change the end of this command.
try-timeout = Try this: run it on this board, and look for a loop that never ends. If it is only slow, raise --timeout.
try-recursion = Try this: find out why the recursion never stops. Check that each call increases the depth, and that the function returns when the depth reaches the move limit.
try-output = Try this: make your program print one number and nothing else. Then run the check again.
try-command = Try this: check the command, with its path, class name and interpreter.
try-crash = Try this: run it on this board, and look for an index outside the board. Give check the source file to have the line named.
