//! A student's program, with the mistake that its first argument names planted in it.
//! The tests compile it with `rustc`. It shares no code with gridmin's own models of the mistakes.

use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

type Grid = Vec<Vec<u8>>;

const WATCHED: u8 = 7;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let bug = arguments[1].as_str();
    misbehave(bug, &arguments);

    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (answer, grid) = match input.lines().next().unwrap() {
        header if header.contains(' ') => (cameras as fn(&Grid, &str) -> i64, grid(&input, 1)),
        header => (lights as _, grid(&input, usize::from(header.len() < 10))),
    };
    let count = |wanted: &[u8]| grid.concat().iter().filter(|cell| wanted.contains(cell)).count();
    match bug {
        "hang-on-walls" if count(&[6]) > 1 && count(&[3]) > 0 => sleep(60_000),
        "hang-on-bulbs" if count(&[1]) > 5 => sleep(60_000),
        "slow" if count(&[2]) > 1 => sleep(60_000),
        "slow" if count(&[2]) > 0 && grid.len() == 1 => sleep(250),
        "abort" if count(&[4]) > 0 && count(&[6]) > 0 => std::process::abort(),
        "small-array" => drop([0; 7][..count(&[1, 2, 3, 4, 5])].to_vec()),
        "crash-or-wrong" if grid.len() < 3 && count(&[1]) > 0 && count(&[0]) > 0 => panic!("another bug"),
        "crash-or-wrong" if count(&[1]) > 0 && count(&[0]) > 0 => return println!("99"),
        "debug-print" => println!("\x1b[2J{grid:?}"),
        "chatty" => eprint!("{}", "thinking\n".repeat(30_000)),
        "erratic" => return println!("{}", std::process::id()),
        _ => {}
    }
    print!("{} \r\n\n", answer(&grid, bug));
    if bug == "exit-code" {
        std::process::exit(7);
    }
}

fn sleep(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

/// What goes wrong before the input is read. Forks write their process ids to the file named next.
fn misbehave(bug: &str, arguments: &[String]) {
    let flood = |out: &mut dyn Write| while out.write_all(&[b'y'; 4096]).is_ok() {};
    match bug {
        "hang" => sleep(60_000),
        "flood" => flood(&mut std::io::stdout()),
        "flood-errors" => flood(&mut std::io::stderr()),
        "stall-once" if std::fs::File::create_new(&arguments[2]).is_ok() => sleep(60_000),
        "silent" => std::process::exit(0),
        "fork" | "fork-and-hang" => {
            let mut ids = format!("{}\n", std::process::id());
            for leaves_group in [false, cfg!(target_os = "linux")] {
                let mut child = Command::new(&arguments[0]);
                #[cfg(unix)]
                if leaves_group {
                    std::os::unix::process::CommandExt::process_group(&mut child, 0);
                }
                ids += &format!("{}\n", child.arg("hang").spawn().unwrap().id());
            }
            let mut log = std::fs::File::options().create(true).append(true).open(&arguments[2]).unwrap();
            log.write_all(ids.as_bytes()).unwrap();
            sleep(if bug == "fork" { 0 } else { 60_000 });
        }
        _ => {}
    }
}

fn grid(input: &str, header_lines: usize) -> Grid {
    let digit = |symbol| match symbol {
        b'#' => 0,
        b'O' => 1,
        _ => symbol - b'0',
    };
    input
        .lines()
        .skip(header_lines)
        .map(|line| line.bytes().filter(|&b| b != b' ').map(digit).collect())
        .collect()
}

fn cameras(grid: &Grid, bug: &str) -> i64 {
    let cells = (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col)));
    let mut posts: Vec<_> = cells.filter(|&(row, col)| (1..=5).contains(&grid[row][col])).collect();
    let turned = |grid: &Grid, post, turn| {
        let mut copy = grid.clone();
        paint(&mut copy, post, turn, WATCHED, bug);
        copy
    };
    let best_turn = |grid: &Grid, post| (0..4).min_by_key(|&turn| blind(&turned(grid, post, turn))).unwrap();
    let mut now = grid.clone();
    if !bug.starts_with("greedy") || bug == "greedy-when-small" && grid.concat().len() > 12 {
        let miscounted = match bug {
            "cameras-counted-as-blind" => posts.len(),
            "walls-counted-as-blind" => grid.concat().iter().filter(|&&cell| cell == 6).count(),
            _ => 0,
        };
        return search(&mut now, &posts, bug) + miscounted as i64;
    }
    while !posts.is_empty() {
        match bug {
            "greedy-by-type" => posts.sort_by_key(|&(row, col)| 5 - grid[row][col]),
            "greedy-best-first" => {
                posts.sort_by_key(|&post| blind(&turned(&now, post, best_turn(&now, post))))
            }
            _ => {}
        }
        let post = posts.remove(0);
        now = turned(&now, post, best_turn(if bug == "greedy-alone" { grid } else { &now }, post));
    }
    blind(&now)
}

fn search(grid: &mut Grid, posts: &[(usize, usize)], bug: &str) -> i64 {
    let Some((&post, rest)) = posts.split_first() else { return blind(grid) };
    let turns = match grid[post.0][post.1] {
        3 if bug == "aim-left-out" => 3,
        2 => 2,
        5 => 1,
        _ => 4,
    };
    let mut best = i64::MAX;
    for turn in 0..turns {
        let before = grid.clone();
        paint(grid, post, turn, WATCHED, bug);
        best = best.min(search(grid, rest, bug));
        match bug {
            "marks-never-undone" => {}
            "undo-erases-too-much" => paint(grid, post, turn, 0, bug),
            _ => *grid = before,
        }
    }
    best
}

fn paint(grid: &mut Grid, post: (usize, usize), turn: usize, mark: u8, bug: &str) {
    let steps = match bug {
        "directions-out-of-order" => [(-1, 0), (1, 0), (0, -1), (0, 1)],
        // As in examples/greedy.py, whose report the manuals show.
        "greedy-in-order" => [(-1, 0), (0, 1), (1, 0), (0, -1)],
        _ => [(0, 1), (1, 0), (0, -1), (-1, 0)],
    };
    let reach = match bug {
        "rays-of-one-cell" => 1,
        "short-rays" => 6,
        _ => 7,
    };
    let looks: [&[usize]; 5] = [&[0], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 2, 3]];
    for look in looks[usize::from(grid[post.0][post.1]) - 1] {
        let ((down, right), (mut row, mut col)) = (steps[(look + turn) % 4], post);
        for _ in 0..reach {
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            match grid.get_mut(row).and_then(|line| line.get_mut(col)) {
                Some(6) if bug == "rays-through-walls" => {}
                None | Some(6) => break,
                Some(1..=5) if bug == "rays-stopped-by-cameras" => break,
                Some(1..=5) => {}
                Some(&mut WATCHED) if bug == "rays-stopped-by-watched-cells" => break,
                Some(cell) => *cell = mark,
            }
        }
    }
}

fn blind(grid: &Grid) -> i64 {
    grid.iter().flatten().filter(|&&cell| cell == 0).count() as i64
}

fn lights(grid: &Grid, bug: &str) -> i64 {
    let side = grid.len();
    let off = u8::from(bug == "on-and-off-swapped");
    let board: Vec<u32> =
        grid.iter().map(|row| row.iter().fold(0, |bits, &bulb| bits * 2 + u32::from(bulb != off))).collect();
    let first_rows = match bug {
        "first-row-never-pressed" => 1,
        "first-row-left-out" => (1 << side) - 1,
        _ => 1 << side,
    };
    let mut best = match bug {
        "no-minus-one" => Some(1_000_000_000),
        _ => None,
    };
    let mut bulbs = [0; 19];
    for first in 0..first_rows {
        if first == 0 || bug != "board-never-restored" {
            bulbs[..side].copy_from_slice(&board);
        }
        let mut count = 0;
        for row in 0..side {
            let presses: u32 = if row == 0 { first } else { bulbs[row - 1] };
            bulbs[row] ^= (presses ^ presses << 1 ^ presses >> 1) % (1 << side);
            bulbs[row + 1] ^= presses;
            if row > 0 {
                bulbs[row - 1] ^= presses;
            }
            if row > 0 || bug != "first-row-not-counted" {
                count += i64::from(presses.count_ones());
            }
        }
        if (bulbs[side - 1] == 0 || bug == "last-row-not-checked") && best.is_none_or(|best| count < best) {
            best = Some(count);
            if bug == "first-solution" {
                break;
            }
        }
    }
    best.filter(|&best| best < 100 || bug != "small-infinity").unwrap_or(-1)
}
