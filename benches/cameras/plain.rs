//! The usual judge solution, as a yardstick: try every aim of every camera.
//!
//! Prints the fewest blind cells of the plan in the file named, or nothing if that would take minutes.

const WALL: u8 = 6;
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// For each type of camera: its directions as quarter turns, and how many aims differ.
const TYPES: [(&[usize], usize); 5] =
    [(&[0], 4), (&[0, 2], 2), (&[0, 1], 4), (&[0, 1, 2], 4), (&[0, 1, 2, 3], 1)];
const MOST_COMBINATIONS: f64 = 1e9;

/// The floor cells that each aim of one camera sees.
type Aims = Vec<Vec<usize>>;

fn aims(plan: &[Vec<u8>], row: usize, col: usize) -> Aims {
    let ray = |direction: usize| {
        let (down, right) = STEPS[direction % 4];
        let cells =
            (1..).map(move |far| (row.wrapping_add_signed(down * far), col.wrapping_add_signed(right * far)));
        let open = cells
            .take_while(|&(r, c)| plan.get(r).and_then(|line| line.get(c)).is_some_and(|&cell| cell != WALL));
        open.filter(|&(r, c)| plan[r][c] == 0).map(|(r, c)| r * plan[0].len() + c)
    };
    let (directions, count) = TYPES[usize::from(plan[row][col]) - 1];
    (0..count).map(|turn| directions.iter().flat_map(|direction| ray(direction + turn)).collect()).collect()
}

/// The most cells that these cameras can add, given how many others watch each cell.
fn most_seen(cameras: &[Aims], watchers: &mut [u32]) -> usize {
    let Some((aims, others)) = cameras.split_first() else { return 0 };
    let seen = |cells: &Vec<usize>| {
        let fresh = cells.iter().filter(|&&cell| watchers[cell] == 0).count();
        cells.iter().for_each(|&cell| watchers[cell] += 1);
        let rest = most_seen(others, watchers);
        cells.iter().for_each(|&cell| watchers[cell] -= 1);
        fresh + rest
    };
    aims.iter().map(seen).max().unwrap_or(0)
}

fn main() {
    let path = std::env::args().nth(1).expect("usage: plain FILE");
    let text = std::fs::read_to_string(path).expect("the plan is readable");
    let digits = |line: &str| line.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let plan: Vec<Vec<u8>> = text.lines().skip(1).map(digits).collect();
    let cells = (0..plan.len()).flat_map(|row| (0..plan[0].len()).map(move |col| (row, col)));
    let mounts = cells.filter(|&(row, col)| (1..WALL).contains(&plan[row][col]));
    let cameras: Vec<Aims> = mounts.map(|(row, col)| aims(&plan, row, col)).collect();
    if cameras.iter().map(|aims| aims.len() as f64).product::<f64>() <= MOST_COMBINATIONS {
        let floor = plan.iter().flatten().filter(|&&cell| cell == 0).count();
        println!("{}", floor - most_seen(&cameras, &mut vec![0; plan.len() * plan[0].len()]));
    }
}
