//! A contest-style solution that makes the mistake named by its first argument. The tests of
//! `check` compile it with `rustc`. It shares no code, and no method, with the fault models.

use std::io::{Read, Write};
use std::process::{Command, exit};
use std::time::Duration;

type Grid = Vec<Vec<u64>>;

const DIRECTIONS: [&str; 4] = ["left", "up", "right", "down"];

struct Solution {
    mistake: String,
    /// The directions that the mistake is confined to, if any.
    only: Option<String>,
    n: usize,
    best: u64,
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
            for tile in cells {
                if tile == 0 {
                    open &= !self.has_toward("gap-blocks", direction);
                } else if open
                    && stack.last() == Some(&tile)
                    && !(self.has_toward("shy-of-16", direction) && tile == 16)
                {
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

    fn search(&mut self, grid: &mut Grid, left: u32, previous: usize) {
        for direction in (0..4).filter(|_| left > 0) {
            if self.has_toward("skips", direction)
                || (self.has("no-repeat") && direction == previous)
            {
                continue;
            }
            let saved = grid.clone();
            self.slide(grid, direction);
            if *grid != saved || self.has("no-restore") || self.has("no-repeat") {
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
            for direction in 0..4 {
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

fn sleep_long() {
    std::thread::sleep(Duration::from_secs(60));
}

/// Starts a process that outlives this one unless it is ended, and adds its id to a file.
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

    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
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
    let mut solution = Solution { mistake, only: extra, n, best };
    let moves = std::env::var("MOVES").map_or(5, |moves| moves.parse().unwrap());
    match solution.mistake.as_str() {
        "too-few" => solution.search(&mut grid, moves - 1, 4),
        "too-many" => solution.search(&mut grid, moves + 1, 4),
        "greedy" => solution.play_greedily(grid, moves),
        _ => solution.search(&mut grid, moves, 4),
    }
    match (solution.mistake.as_str(), solution.best) {
        ("capped", best) => println!("{}", best.min(1024)),
        ("silent", _) => {}
        ("prints-board", _) => print!("{text}"),
        ("spins", best) => {
            // Only CPU time counts, of which a busy machine gives less than the clock shows.
            let ticks = || {
                std::fs::read_to_string("/proc/self/stat")
                    .ok()?
                    .split(' ')
                    .nth(13)?
                    .parse::<u64>()
                    .ok()
            };
            let started = std::time::Instant::now();
            while ticks().map_or(started.elapsed().as_secs() < 4, |ticks| ticks < 110) {
                (0..1_000_000).for_each(|step| _ = std::hint::black_box(step));
            }
            println!("{best}");
        }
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
