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

no-failure = No failure found: your program is right on { $runs ->
    [1] 1 board
   *[other] { $runs } boards
  }, with a limit of { moves }.
tried-cases = boards from --cases
tried-edges = edge cases
tried-distinguishing = boards that expose known mistakes
tried-random = random boards
slowest-run = The slowest run took { $time } s of CPU time, on a { $side }x{ $side } board. The judge allows { $limit } s, but the judge's computer may be faster or slower than yours.{ $megabytes ->
    [0] {""}
   *[other] {" "}No run used more than { $megabytes } MB of memory.
  }
no-proof = This check does not prove that your program is right on every board. To try other boards, change --seed or increase --runs.

## The report of a program that fails

verdict-wrong = Wrong answer: your program is wrong on this board, with a limit of { moves }.
verdict-crash = Crash: your program crashes on this board, with a limit of { moves }.
verdict-timeout = Timeout: your program runs too long on this board, with a limit of { moves }.
fails-at-once = Crash: your program fails before it reads its input, so the board is not the cause.
fact-expected = Expected: { $answer }
fact-actual = Actual:   { $answer }
fact-nothing = Actual:   nothing
fact-not-a-number = Actual:   { $answer }, but the judge wants the number alone
fact-ending = Status:   { $ending }
source-line = Where: the error happens at line { $line } of { $file }.
repeating-line = Endless recursion: line { $line } of { $file } repeats until the stack is full.
stderr-end = These are the last lines that your program wrote to standard error:
is-incomplete = Incomplete: the check was stopped early. Your program may also fail on a smaller board, and the check did not look for the cause.
not-reproduced = Your program did not fail when it ran on this board again. Look for a variable that is not initialised, or for random numbers. After a timeout, try a longer --timeout.

## Hints

ignores-input = Hint: your program seems to ignore its input. Read the board from standard input, and not from a file such as input.txt.
extra-output = Hint: the output always contains the right answer, but it also contains other text. Print only the number. Remove everything that your program prints before or after it.
no-output = Hint: your program prints nothing. Print the answer to standard output. If you use a buffer, flush the buffer before the program ends.
other-depth = { $moves ->
    [5] Hint: all your answers are right for a limit of 10 moves. To check a solution of BOJ 12094, add -k 10.
    [10] Hint: all your answers are right for a limit of 5 moves. To check a solution of BOJ 12100, remove -k 10.
   *[other] Hint: all your answers are right for a limit of 5 moves, or for a limit of 10 moves. Run the check again with -k 5 or -k 10.
  }
not-submittable = Hint: the judge would not be able to start your program. Remove the package line if there is one. Put the main method in a class named Main, and make no other class public.
too-slow = Hint: your program is too slow. It took { $time } s of CPU time on the board below, and the judge allows { $limit } s. The judge's computer may be faster or slower than yours.
too-much-memory = Hint: your program uses too much memory. One run used { $megabytes } MB, and the judge allows { $limit } MB. Look for a very large array, or for a queue or visited set that keeps every board.

## Known mistakes

likely-mistake = Likely mistake: { $what }. A simulated program with this mistake ({ $name }) gives the same answers as your program, which ran on { $runs } boards.
when-moving = when moving { $directions }, { $what }
line-before = before
line-right = moved { $direction }
line-wrong = your result
merges-twice = a tile that a merge has just made merges again in the same move
far-pair-merges = when three equal tiles are in a line, the wrong two merge. The two tiles nearest the wall should merge
gap-blocks-merge = two equal tiles do not merge if there is an empty cell between them
fixed-pairs = tiles are compared in fixed pairs (the first with the second, the third with the fourth), so the second tile never merges with the third
one-merge-per-line = only one pair of tiles merges in each row or column
flags-kept-between-moves = the "already merged" flags are not reset before each move, so they block later merges
flags-kept-between-lines = the "already merged" flags are not reset before each row or column, so they block later merges
moves-have-no-effect = your moves have no effect, so the answer is always the largest start tile. Check that the search goes on with the moved board, and not with an unchanged copy
last-line-stays = the tiles in the last row or column do not move
last-line-vanishes = the last row or column is not copied to the new board
last-cell-stays = the tile in the last cell of each row or column does not move
last-row-and-column-stay = the tiles in the last row and in the last column do not move
overlooks = the last { $detail } skipped when your program looks for the largest tile
drops = the last { $detail } not read from the input
skips-direction = the search never tries to move { $detail }
too-few-moves = the search stops one move too early. Check the move limit, and any pruning that counts the moves that are left
too-many-moves = the search makes one move more than the limit allows
greedy = the search follows only the move that looks best. It must try all four moves
never-repeats-move = the search never makes the same move twice in a row. Repeating a move can merge more tiles
not-restored = the search does not restore the board before it tries the next direction
shared-backup = the search restores the board from one shared backup, which deeper calls overwrite. Each call needs its own copy
counts-only-merges = your program counts only the tiles that a merge has made. A tile of the start board can also be the answer
counts-only-moved = your program looks for the largest tile only after a move has changed the board. It must also look at the start board
capped = your answer is never more than 1024. The input has no tile above 1024, but merges can make larger tiles

## Clues

miss-not-a-power = Not a power of two: no tile can have this value. Your program may add unequal tiles, or print a score instead of the largest tile. A variable may also overflow or not be initialised.
miss-above-sum = More than the sum: all the tiles together add up to only { $sum }, so your program creates extra tiles. Check that a cell is cleared after its tile moves or merges. Also check that no board is left over from another branch of the search.
miss-too-high = Too high: your program probably makes a merge that the rules do not allow. A tile can merge only once in each move, and only with an equal tile. No other tile may lie between the two tiles. Also check that each branch of the search has its own copy of the board.
miss-too-low = Too low: your program misses a merge, loses a tile, or skips a sequence of moves.
miss-below-start = Too low: the start board already has the tile { $largest }. Your program does not count the start tiles, or it loses a tile.
clue-direction = Clue: your program is right when the board is rotated or reflected, so it does not handle all directions in the same way. Compare the code that moves { $directions } with the code for the other directions.
clue-order-or-direction = Clue: your program is right when the board is rotated or reflected. A wrong visited set or wrong pruning can cause this, because they depend on the order of the moves. If your program is still wrong without them, check the code that moves { $directions }.
clue-any-direction = Clue: your program is right when the board is rotated or reflected, so it does not handle all directions or all edges in the same way. Compare your code for the four moves line by line. Check the loop bounds, and the side from which merging starts.
clue-smaller-tiles = Clue: your program is right with smaller tiles in the same cells, so it probably stores or compares large values wrongly. Look for a type that is too small, or for a fixed maximum. In Java, compare Integer objects with equals, because == fails for values of 128 or more.
clue-larger-tiles = Clue: your program is right with larger tiles in the same cells. It may confuse a small tile with another number, such as a flag, a counter or the initial value of the answer.
clue-one-move-on = Clue: your program is right if it starts from the board after the first move. Your program may make that first move wrongly, or stop the search too early. A variable may also keep its value from one move to the next.
clue-fewer-tiles = Clue: your program is right when the marked tile is removed. Check what your program does with that tile.
panel-wrong = wrong
panel-right = right ({ $answer })
panel-start = start

## What to try

first-moves = Compare: these are the correct boards after one move in each direction. Check that your move function gives the same boards.
try-search = Test the search: turn off the visited set and all pruning, and run the check again. If the answers are then right, turn them on again one at a time. A visited set must store the depth together with the board. Pruning must never skip a branch that could still beat the best answer.
see-search = The manual page docs/search.md shows why a visited set must store the depth. To watch a correct search of this board, call by call, run this command:
try-trace = Try this: make the moves { $path } with your own move function, and print the board after each move. Compare your boards with the correct boards below. The first difference shows the mistake. If there is no difference, try other moves, and then check your search.
try-play = {"["} ] marks a tile that a merge has just made. To see the boards for other moves, change the letters at the end of this command:
try-timeout = Try this: run your program on this board, and look for a loop that never ends. If your program is only slow, increase --timeout.
try-recursion = Try this: find out why the recursion never stops. Check that each call increases the depth, and that the function returns when the depth reaches the move limit.
try-output = Try this: make your program print one number and nothing else. Then run the check again.
try-command = Try this: make sure that the command is right. Check the path, the class name and the name of the interpreter.
try-crash = Try this: run your program on this board, and look for an index outside the board. If you give slidegraph check the source file instead of a command, it can usually show the line that crashes.
