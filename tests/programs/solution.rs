//! A contest-style solution that makes the mistake named by its first argument. The tests of
//! `check` compile this file with `rustc`. It shares no code with the library's simulated bugs.
//!
//! The second argument, if any, limits the mistake to some directions or names a file. The variable
//! `MOVES` sets the move limit. The variable `ORDER` sets the order in which the search tries the
//! directions, for example `UDLR`.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::process::{Command, exit};
use std::time::Duration;

type Grid = Vec<Vec<u64>>;

const DIRECTIONS: [&str; 4] = ["left", "up", "right", "down"];

struct Solution {
    mistake: String,
    /// The directions in which the mistake happens. `None` means all directions.
    only: Option<String>,
    /// The side of the board.
    n: usize,
    /// The largest tile seen so far.
    best: u64,
    /// The order in which the search tries the directions, as indices into `DIRECTIONS`.
    order: Vec<usize>,
    /// The cells in which a merge has happened. The mistake `stale-flags` never clears this set.
    merged_cells: HashSet<(usize, usize)>,
    /// The boards seen so far. The mistake `visited` skips them at any depth.
    visited: HashSet<Grid>,
    /// The largest tile seen with each number of moves left, for the mistake `best-at-depth`.
    best_at_depth: [u64; 16],
}

impl Solution {
    fn has(&self, mistake: &str) -> bool {
        self.mistake == mistake
    }

    fn has_toward(&self, mistake: &str, direction: usize) -> bool {
        self.has(mistake)
            && self.only.as_deref().is_none_or(|only| only.contains(DIRECTIONS[direction]))
    }

    fn cell(&self, direction: usize, line: usize, step: usize) -> (usize, usize) {
        let far = self.n - 1 - step;
        [(line, step), (step, line), (line, far), (far, line)][direction]
    }

    fn slide(&mut self, grid: &mut Grid, direction: usize) {
        for line in 0..self.n - usize::from(self.has("last-line")) {
            let mut cells: Vec<u64> = (0..self.n)
                .map(|step| self.cell(direction, line, step))
                .map(|(r, c)| grid[r][c])
                .collect();
            let far_pair = self.has_toward("far-pair", direction);
            if far_pair {
                cells.reverse();
            }
            let (mut stack, mut open) = (Vec::new(), false);
            let mut merges = 0;
            for tile in cells {
                let target = self.cell(direction, line, stack.len().saturating_sub(1));
                let is_blocked = (self.has_toward("shy-of-16", direction) && tile == 16)
                    || (self.has_toward("one-merge", direction) && merges > 0)
                    || (self.has("stale-flags") && self.merged_cells.contains(&target));
                if tile == 0 {
                    open &= !self.has_toward("gap-blocks", direction);
                } else if open && stack.last() == Some(&tile) && !is_blocked {
                    merges += 1;
                    if self.has("stale-flags") {
                        self.merged_cells.insert(target);
                    }
                    *stack.last_mut().unwrap() *= 2;
                    open = self.has_toward("merges-twice", direction);
                    self.best = self.best.max(2 * tile);
                } else {
                    stack.push(tile);
                    open = !(open && self.has_toward("fixed-pairs", direction));
                }
            }
            if far_pair {
                stack.reverse();
            }
            for step in 0..self.n {
                let (r, c) = self.cell(direction, line, step);
                grid[r][c] = stack.get(step).copied().unwrap_or(0);
            }
        }
    }

    /// Whether one of the unsound shortcuts skips `grid`, which has `left` moves left.
    fn prunes(&mut self, grid: &Grid, left: u32) -> bool {
        match self.mistake.as_str() {
            "visited" => !self.visited.insert(grid.clone()),
            "bound" => largest(grid) << (left - 1) <= self.best,
            "best-at-depth" => {
                let best_here = &mut self.best_at_depth[left as usize];
                *best_here = largest(grid).max(*best_here);
                largest(grid) < *best_here
            }
            _ => false,
        }
    }

    fn search(&mut self, grid: &mut Grid, left: u32, previous: usize) {
        if left == 0 || self.prunes(grid, left) {
            return;
        }
        for direction in self.order.clone() {
            if self.has_toward("skips", direction)
                || (self.has("no-repeat") && direction == previous)
            {
                continue;
            }
            let saved = grid.clone();
            self.slide(grid, direction);
            let goes_on = match self.mistake.as_str() {
                "no-restore" | "no-repeat" => true,
                "merges-only" => tile_count(grid) < tile_count(&saved),
                _ => *grid != saved,
            };
            if goes_on {
                self.search(grid, left - 1, direction);
            }
            if !self.has("no-restore") {
                *grid = saved;
            }
        }
    }

    fn play_greedily(&mut self, mut grid: Grid, moves: u32) {
        for _ in 0..moves {
            let mut choice: Option<Grid> = None;
            for direction in self.order.clone() {
                let mut next = grid.clone();
                self.slide(&mut next, direction);
                if choice.as_ref().is_none_or(|choice| largest(&next) > largest(choice)) {
                    choice = Some(next);
                }
            }
            grid = choice.unwrap();
        }
    }
}

fn largest(grid: &Grid) -> u64 {
    *grid.iter().flatten().max().unwrap()
}

fn tile_count(grid: &Grid) -> usize {
    grid.iter().flatten().filter(|&&tile| tile != 0).count()
}

/// Reads standard input as many contest solutions do, by first asking for its size.
fn read_by_size() -> String {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&std::io::stdin()).try_clone_to_owned();
    let mut file = std::fs::File::from(handle.unwrap());
    let mut bytes = vec![0; file.metadata().unwrap().len() as usize];
    file.read_exact(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Keeps the CPU busy for a little more than the judge's limit of one second.
fn spin() {
    // A busy machine gives this process less CPU time than the clock shows. Linux reports the CPU
    // time in hundredths of a second. On other systems, the loop runs for four seconds instead.
    let cpu_ticks = || {
        let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
        stat.split(' ').nth(13)?.parse::<u64>().ok()
    };
    let started = std::time::Instant::now();
    while cpu_ticks().map_or(started.elapsed().as_secs() < 4, |ticks| ticks < 110) {
        (0..1_000_000).for_each(|step| _ = std::hint::black_box(step));
    }
}

fn sleep_long() {
    std::thread::sleep(Duration::from_secs(60));
}

/// Starts a child process that sleeps for a minute, and appends both process ids to `file`.
fn leave_child(file: &str) {
    let child = Command::new(std::env::current_exe().unwrap()).arg("sleep").spawn().unwrap();
    let mut ids = std::fs::OpenOptions::new().create(true).append(true).open(file).unwrap();
    ids.write_all(format!("{}\n{}\n", child.id(), std::process::id()).as_bytes()).unwrap();
}

fn main() {
    let mut args = std::env::args().skip(1);
    let (mistake, extra) = (args.next().unwrap(), args.next());
    match mistake.as_str() {
        "sleep" => sleep_long(),
        "never-reads" => return println!("2"),
        "opens-file" => drop(std::fs::File::open("my-boards").unwrap()),
        "fails-at-once" => exit(1),
        "floods" => loop {
            println!("2");
        },
        "hangs-with-child" => {
            leave_child(extra.as_deref().unwrap());
            sleep_long();
        }
        "leaves-child" => leave_child(extra.as_deref().unwrap()),
        "fails-once" if std::fs::File::create_new(extra.as_deref().unwrap()).is_ok() => {
            return println!("3");
        }
        _ => {}
    }

    let text = match mistake.as_str() {
        "measures-input" => read_by_size(),
        "reopens-input" => std::fs::read_to_string("/dev/stdin").unwrap(),
        _ => std::io::read_to_string(std::io::stdin()).unwrap(),
    };
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0] as usize;
    let mut grid: Grid = numbers[1..].chunks(n).map(<[u64]>::to_vec).collect();
    let fair = |&tile: &u64| tile == 0 || (tile.is_power_of_two() && (2..=1024).contains(&tile));
    assert!(
        n <= 20 && grid.len() == n && largest(&grid) > 0 && numbers[1..].iter().all(fair),
        "unfair board"
    );

    let ignores_start = match mistake.as_str() {
        "ignores-start" => true,
        "ignores-start-from-2" => n > 1,
        "ignores-start-but-one" => numbers != [1, 1024],
        _ => false,
    };
    let best = if ignores_start { 0 } else { largest(&grid) };
    let order = std::env::var("ORDER").unwrap_or("LURD".to_owned());
    let mut solution = Solution {
        mistake,
        only: extra,
        n,
        best,
        order: order.chars().map(|letter| "LURD".find(letter).unwrap()).collect(),
        merged_cells: HashSet::new(),
        visited: HashSet::new(),
        best_at_depth: [0; 16],
    };
    let moves = std::env::var("MOVES").map_or(5, |moves| moves.parse().unwrap());
    match solution.mistake.as_str() {
        "too-few" => solution.search(&mut grid, moves - 1, 4),
        "too-many" => solution.search(&mut grid, moves + 1, 4),
        "no-effect" => {}
        "greedy" => solution.play_greedily(grid, moves),
        _ => solution.search(&mut grid, moves, 4),
    }
    match (solution.mistake.as_str(), solution.best) {
        ("capped", best) => println!("{}", best.min(1024)),
        ("silent", _) => {}
        ("prints-board", _) => print!("{text}"),
        ("spins", best) => {
            spin();
            println!("{best}");
        }
        ("spins-then-crashes", _) => {
            spin();
            exit(7);
        }
        ("takes-600-mb", best) => {
            std::hint::black_box(vec![1_u8; 600 << 20]);
            println!("{best}");
        }
        ("reopens-input", _) => exit(7),
        ("signs-off", best) => println!("{best}\ntook 3 ms"),
        ("prints-fraction", best) => println!("{best}.0"),
        ("byte", best) => println!("{}", best as u8),
        ("debugs", best) => println!("n is {n}\n{best}"),
        ("chatty", best) => println!("answer: {best}\x1b[2J"),
        ("halves-from-3", best) if n >= 3 && best >= 64 => println!("{}", best / 2),
        ("crashes", _) if n >= 3 => {
            eprintln!("{}\nindex 3 out of range", "noise\n".repeat(5000));
            exit(7);
        }
        ("hangs", _) if n >= 3 => sleep_long(),
        ("slow", best) => {
            std::thread::sleep(Duration::from_millis(if n < 20 { 50 } else { 60_000 }));
            println!("{best}");
        }
        (_, best) => println!("{best}"),
    }
}
