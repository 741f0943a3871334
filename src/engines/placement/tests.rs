use std::sync::atomic::{AtomicU64, Ordering};

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::bound::ascent::Ascent;
use super::bound::budget::round_budget;
use super::bound::certificate::Certificate;
use super::bound::cuts::separate;
use super::bound::relaxation::{Cuts, Relaxation, slack};
use super::coarse::{Candidate, CoarseTree};
use super::config::Coarse;
use super::context::random;
use super::heuristics::improver::Standing;
use super::problem::Problem;
use super::*;
use crate::engines::runtime::Search;

/// A model, and each option's points as bits.
struct Case {
    model: Model,
    sets: Vec<u64>,
}

impl Case {
    fn random(random: &mut Pcg64Mcg, most_mounts: usize) -> Self {
        Self::in_groups(random, most_mounts, 1)
    }

    /// Each mount sees only points of its own group. The groups alternate in stretches.
    fn in_groups(random: &mut Pcg64Mcg, most_mounts: usize, groups: u32) -> Self {
        let (points, heaviest) = (random.random_range(1..=60), [1, 3, 255][random.random_range(0..3)]);
        let mut model = Model::new((0..points).map(|_| random.random_range(1..=heaviest)).collect());
        let prices: &[u64] = [&[1][..], &[1], &[2, 3, 7], &[0, 5, 6], &[Model::MOST_COST, 12_345_678_901]]
            [random.random_range(0..5)];
        let (density, most_options) = (random.random_range(0.05..0.45), random.random_range(1..=3));
        let mut sets = Vec::new();
        for mount in 0..random.random_range(0..=most_mounts * 2 / (most_options + 1)) {
            for _ in 0..random.random_range(1..=most_options) {
                let seen: Vec<u32> = (0..points)
                    .filter(|point| {
                        random.random_bool(density) && point / 3 % groups == mount as u32 % groups
                    })
                    .collect();
                let stretches = seen.chunk_by(|point, next| point + 1 == *next);
                let runs: Vec<Run> =
                    stretches.map(|it| Run { start: it[0], end: it[0] + it.len() as u32 }).collect();
                model.push(2 * mount, prices[random.random_range(0..prices.len())], &runs);
                sets.push(seen.iter().map(|point| 1 << point).sum());
            }
        }
        Self { model, sets }
    }

    fn totals(&self, choice: &[u32]) -> Totals {
        let seen = choice.iter().fold(0, |seen, &option| seen | self.sets[option as usize]);
        let blind = self.model.weights.iter().zip(0..).filter(|(_, point)| seen >> point & 1 == 0);
        let cost = choice.iter().map(|&option| self.model.costs[option as usize]).sum();
        Totals { cost, blind: blind.map(|(&weight, _)| u64::from(weight)).sum() }
    }

    fn choices(&self) -> Vec<Vec<u32>> {
        self.model.mount_spans().fold(vec![Vec::new()], |choices, span| {
            let longer =
                span.flat_map(|option| choices.iter().map(move |it| [it, &[option as u32][..]].concat()));
            longer.chain(choices.iter().cloned()).collect()
        })
    }

    /// The totals of every choice.
    fn all(&self) -> Vec<Totals> {
        self.choices().iter().map(|choice| self.totals(choice)).collect()
    }

    /// Asserts that an outcome's choice is allowed and true, and that its bounds hold.
    fn check(&self, goal: Goal, outcome: &Outcome, all: &[Totals]) {
        let (choice, totals) = (&outcome.choice, self.totals(&outcome.choice));
        assert!(choice.is_sorted_by(|&a, &b| self.model.mounts[a as usize] < self.model.mounts[b as usize]));
        for option in choice {
            let others: Vec<u32> = choice.iter().copied().filter(|other| other != option).collect();
            assert!(self.totals(&others).blind > totals.blind, "option {option} adds nothing");
        }
        assert_eq!(outcome.value, goal.value(totals));
        assert!(outcome.bound <= optimum(goal, all).unwrap_or(u64::MAX));
        assert!(all.iter().all(|totals| totals.blind >= outcome.least_blind));
        for step in &outcome.curve {
            assert!(Some(step.bound) <= optimum(Goal::Budget(step.budget), all));
            assert!(step.totals.cost <= step.budget && all.contains(&step.totals));
        }
    }
}

fn optimum(goal: Goal, all: &[Totals]) -> Option<u64> {
    all.iter().filter_map(|&totals| goal.value(totals)).min()
}

fn random_goal(case: &Case, all: &[Totals], random: &mut Pcg64Mcg) -> Goal {
    let least = all.iter().map(|totals| totals.blind).min().unwrap();
    match random.random_range(0..8) {
        0..4 => Goal::Budget(random.random_range(0..=case.model.full_cost() * 2 / 3)),
        4 | 5 => Goal::Cover(least),
        6 => Goal::Cover(least + random.random_range(0..=case.model.floor() / 4)),
        _ => Goal::Cover(least.saturating_sub(1)),
    }
}

fn random_techniques(random: &mut Pcg64Mcg) -> Techniques {
    Techniques {
        parts: random.random(),
        dominance: random.random(),
        fixing: random.random(),
        cuts: random.random(),
        local_search: random.random(),
        deepening: random.random(),
        set_branching: random.random(),
        balls: random.random(),
        probing: random.random(),
        sifting_from: [3, 30, u64::MAX][random.random_range(0..3)],
        coarse: random.random_bool(0.7).then(|| random_coarse(random)),
    }
}

fn random_coarse(random: &mut Pcg64Mcg) -> Coarse {
    let patches = [1, 4, 12, 100][random.random_range(0..4)];
    Coarse { patches, first_width: random.random_range(1..30), most_cameras: 99, least_rows: 0, after: 0 }
}

fn run(
    model: &Model,
    goal: Goal,
    techniques: Techniques,
    memory: usize,
    search: &Search,
    has_curve: bool,
) -> Outcome {
    let budgets =
        |most: u64| if has_curve { (0..=4).map(|step| most / 4 * step).collect() } else { Vec::new() };
    let context = Context { monitor: &search.start(), techniques, memory };
    solve_with(model, goal, Extras { budgets: &budgets, listener: &|_| {} }, &context)
}

/// Calls `test` with cases, each with a goal and the totals of all its choices.
fn for_cases(seeds: std::ops::Range<u64>, test: impl Fn(&Case, Goal, &[Totals], &mut Pcg64Mcg)) {
    for seed in seeds {
        println!("seed {seed}");
        let mut random = random(seed);
        let case = Case::random(&mut random, 12);
        let all = case.all();
        test(&case, random_goal(&case, &all, &mut random), &all, &mut random);
    }
}

#[test]
fn parts_that_are_solved_apart_agree_with_brute_force() {
    let mut splits = 0;
    for seed in 0..200 {
        let random = &mut random(seed);
        let case = Case::in_groups(random, 12, 1 + seed as u32 % 4);
        let (goal, all) = (Goal::Budget(u64::MAX), case.all());
        let techniques = Techniques { parts: true, ..random_techniques(random) };
        let outcome = run(&case.model, goal, techniques, 1 << 30, &Search::new().threads(1), false);
        case.check(goal, &outcome, &all);
        assert_eq!((outcome.value, Some(outcome.bound)), (optimum(goal, &all), outcome.value), "seed {seed}");
        splits += usize::from(parts::split(&case.model).is_some());
    }
    assert!(splits > 80, "only {splits} models fell apart");
}

#[test]
fn any_mix_of_techniques_agrees_with_brute_force() {
    for_cases(0..500, |case, goal, all, random| {
        let has_curve = random.random_ratio(1, 5);
        let outcome = run(
            &case.model,
            goal,
            random_techniques(random),
            1 << 30,
            &Search::new().threads(1).seed(random.random()),
            has_curve,
        );
        case.check(goal, &outcome, all);
        assert_eq!(outcome.value, optimum(goal, all));
        match outcome.value {
            Some(value) => assert_eq!(outcome.bound, value),
            None => assert_eq!(Some(outcome.least_blind), optimum(Goal::Budget(u64::MAX), all)),
        }
        assert!(outcome.curve.iter().all(|step| step.bound == step.totals.blind));
    });
}

/// In a whole solve the other prover would finish most of these first.
#[test]
fn the_tree_over_patches_agrees_with_brute_force_by_itself() {
    for_cases(3_000_000..3_001_000, |case, goal, all, random| {
        let (model, monitor) = (&case.model, Search::new().threads(1).start());
        let Some(optimum) = optimum(goal, all) else { return };
        let techniques = Techniques { coarse: Some(random_coarse(random)), ..random_techniques(random) };
        let context =
            Context { monitor: &monitor, techniques, memory: [60_000, 1 << 30][random.random_range(0..2)] };
        let choices = case.choices();
        let candidate = |option: u32| {
            let taking = choices.iter().zip(all).filter(|(choice, _)| choice.contains(&option));
            let least = taking.filter_map(|(_, &totals)| goal.value(totals)).min().unwrap_or(u64::MAX);
            (least / 8 * 7, Candidate { option, share: 0.0, reduced: 0.0 })
        };
        let candidates = (0..model.options() as u32).map(candidate).collect();
        let mut tree = CoarseTree::new(candidates, vec![0.5; model.points()], 1.0);
        let mut value = optimum + [0, 1, 1, 50][random.random_range(0..4)];
        while tree.bound < value {
            let standing = Standing { goal, best: &[], value, bound: tree.bound };
            if let Some(choice) = tree.advance(model, standing, &context) {
                assert!(
                    choices
                        .iter()
                        .any(|it| it.len() == choice.len() && it.iter().all(|it| choice.contains(it)))
                );
                value = goal.value(case.totals(&choice)).unwrap();
            }
            assert!(tree.bound <= optimum && !tree.is_spent);
        }
        assert_eq!(value, optimum);
    });
}

#[test]
fn a_stop_at_any_step_leaves_a_true_answer_and_bound() {
    for_cases(1_000_000..1_000_150, |case, goal, all, random| {
        let techniques = random_techniques(random);
        for steps in [0, random.random_range(1..20), random.random_range(20..150)] {
            let asked = AtomicU64::new(0);
            let search =
                Search::new().threads(1).stop_if(move || asked.fetch_add(1, Ordering::Relaxed) >= steps);
            case.check(goal, &run(&case.model, goal, techniques, 1 << 30, &search, steps % 2 == 0), all);
        }
    });
}

#[test]
fn want_of_memory_costs_at_most_the_proof() {
    for_cases(2_000_000..2_000_100, |case, goal, all, random| {
        let techniques = Techniques { local_search: false, ..random_techniques(random) };
        let memory = [0, 3_000, 30_000][random.random_range(0..3)];
        let outcome = run(&case.model, goal, techniques, memory, &Search::new().threads(1), false);
        case.check(goal, &outcome, all);
        // That much holds any root here, but no more than that.
        assert!(memory < 30_000 || outcome.value == optimum(goal, all));
    });
}

#[test]
fn threads_do_not_change_the_answer() {
    for seed in 0..12 {
        let mut random = random(seed);
        let case = Case::random(&mut random, 50);
        let goal = Goal::Budget(case.model.full_cost() / 8);
        let coarse = (seed % 2 == 1).then_some(Coarse { patches: 40, ..random_coarse(&mut random) });
        let techniques = Techniques { cuts: false, coarse, ..Techniques::ALL };
        let [one, three] = [1, 3].map(|threads| {
            run(&case.model, goal, techniques, 1 << 30, &Search::new().threads(threads), false)
        });
        assert_eq!((one.choice, one.value), (three.choice, three.value), "seed {seed}");
    }
}

#[test]
fn cuts_and_certificates_hold_for_every_choice() {
    let monitor = Search::new().threads(1).start();
    let context = Context { monitor: &monitor, techniques: Techniques::ALL, memory: 1 << 30 };
    let mut cut_count = 0;
    for seed in 0..100 {
        let mut random = random(seed);
        let case = Case::random(&mut random, 9);
        let options: Vec<u32> = (0..case.model.options() as u32).collect();
        let (problem, _) = Problem::of(&case.model, &options, &monitor).unwrap();
        let mut relaxation = Relaxation::new(&problem, 1.0);
        for round in 0..3 {
            let mut ascent = Ascent::new(&problem, &mut relaxation, case.model.full_cost() / 3);
            (0..3).for_each(|_| ascent.advance(&context));
            ascent.finish();
            let (cuts, _) = separate(&problem, &relaxation, round, &context);
            relaxation.renew_cuts(&cuts);
        }
        let (budget, mut of_budget) = (case.model.full_cost() / 3, Cuts::default());
        round_budget(&problem, budget, &relaxation.point, &mut of_budget);
        cut_count += relaxation.cuts.len();
        // Nonsense from floating point must cost no truth.
        let mut wild = relaxation.clone();
        for multiplier in wild.multipliers.rows.iter_mut().chain(&mut wild.multipliers.cuts) {
            *multiplier *= [1.0, -1.0, 3.0, 1e300, f64::NAN][random.random_range(0..5)];
        }
        let certificates = [&relaxation, &wild].map(|relaxation| Certificate::new(&problem, relaxation));
        for choice in case.choices() {
            let is_missed = |row: &[u32]| !row.iter().any(|column| choice.contains(column));
            let values = options
                .iter()
                .map(|option| choice.contains(option))
                .chain(problem.rows.iter().map(is_missed));
            let point: Vec<f64> = values.map(f64::from).collect();
            assert!(
                relaxation.cuts.iter().all(|(entries, need)| slack(entries, need, &point) >= 0.0),
                "seed {seed}"
            );
            let totals = case.totals(&choice);
            assert!(
                totals.cost > budget
                    || of_budget.iter().all(|(entries, need)| slack(entries, need, &point) >= 0.0)
            );
            for certificate in &certificates {
                assert!(!certificate.tradeoff.refutes(totals), "seed {seed}");
                assert!(choice.iter().all(|&option| !certificate.taking(option as usize).refutes(totals)));
            }
        }
    }
    assert!(cut_count > 100, "only {cut_count} cuts were tested");
}
