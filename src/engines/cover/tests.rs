//! Holds the engine to brute force, and on larger models to itself with other techniques.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::bound::ascent::Ascent;
use super::bound::cuts;
use super::bound::inherit::inherit;
use super::bound::relaxation::Relaxation;
use super::domains::{Domains, Truth};
use super::encode::encode;
use super::interval::PrefixSums;
use super::presolve::eliminate::eliminate;
use super::presolve::order::Order;
use super::presolve::split::{Split, split};
use super::problem::Problem;
use super::tuning::{QUICK_CUTS, THOROUGH_CUTS};
use super::{Answer, Choice, Context, Interval, Literal, Model, Techniques, solve_in};
use crate::engines::runtime::{Search, Team};

impl Context<'_> {
    fn plain() -> Self {
        Self {
            techniques: Techniques::ALL,
            salt: 0,
            stop: &|| false,
            team: Team::ALONE,
            memory: 1 << 30,
            room: 1 << 30,
        }
    }
}

const NEVER: usize = usize::MAX;
/// The most that a plan's cells can weigh in all.
const HEAVIEST: u64 = 255 * 400_000_000;

fn one_of<T: Copy>(items: &[T], random: &mut Pcg64) -> T {
    *items.choose(random).unwrap()
}

/// Clauses over nearby variables, whose literals are runs of options as a cone's are.
fn random_model(widths: &[usize], clauses: usize, reach: usize, random: &mut Pcg64) -> Model {
    let mut model = Model::default();
    widths.iter().for_each(|&width| _ = model.add_variable(width));
    let heaviest = one_of(&[1, 1, 3, 40, HEAVIEST], random);
    let (unit, longest) = (one_of(&[1, 1, 1, 255], random), random.random_range(2..6));
    for _ in 0..clauses {
        let mut literals: Vec<Literal> = Vec::new();
        let centre = random.random_range(0..widths.len());
        for _ in 0..random.random_range(2..=longest) {
            let variable = (centre + random.random_range(0..reach)) % widths.len();
            let width = widths[variable];
            let longest = if random.random_bool(0.05) { width } else { width.div_ceil(3) };
            let options =
                Interval::new(random.random_range(0..width), random.random_range(1..=longest), width);
            if literals.iter().all(|literal| literal.variable != variable as u32) {
                literals.push(Literal { variable: variable as u32, options });
            }
        }
        let ceiling = one_of(&[heaviest, heaviest, heaviest.min(5)], random);
        model.add_clause(unit * random.random_range(1..=ceiling), &literals);
    }
    model
}

/// A model with at most `most_choices` ways to choose.
fn small_model(most_choices: usize, random: &mut Pcg64) -> Model {
    let kinds = one_of(
        &[&[2][..], &[2, 3, 4], &[1, 2, 4, 8, 16], &[2, 3, 30, 65], &[2, 3, 26], &[3, 4, 361]],
        random,
    );
    let mut choices = 1;
    let widths = std::iter::repeat_with(|| one_of(kinds, random));
    let widths: Vec<usize> = widths
        .take_while(|width| {
            choices *= width;
            choices <= most_choices
        })
        .collect();
    random_model(&widths, random.random_range(0..=16 * widths.len()), widths.len(), random)
}

/// Too large for brute force, but narrow enough for elimination.
fn chain_model(random: &mut Pcg64) -> Model {
    let widths: Vec<usize> = (0..random.random_range(12..24)).map(|_| random.random_range(2..=4)).collect();
    random_model(&widths, 9 * widths.len(), 4, random)
}

fn every_choice(widths: Vec<usize>) -> impl Iterator<Item = Vec<Choice>> {
    std::iter::successors(Some(vec![0; widths.len()]), move |choices| {
        let turn =
            (0..widths.len()).find(|&variable| usize::from(choices[variable]) + 1 < widths[variable])?;
        let mut next = choices.clone();
        next[..turn].fill(0);
        next[turn] += 1;
        Some(next)
    })
}

fn widths(model: &Model) -> Vec<usize> {
    (0..model.variables()).map(|variable| model.options(variable)).collect()
}

fn brute_force(model: &Model) -> u64 {
    every_choice(widths(model)).map(|choices| model.cost(&choices)).min().unwrap()
}

fn random_techniques(random: &mut Pcg64) -> Techniques {
    Techniques {
        dominance: random.random_bool(0.6),
        elimination: random.random_bool(0.3),
        relaxation: random.random_bool(0.8),
        cuts: random.random_bool(0.6),
        selection: random.random_bool(0.5),
        fixing: random.random_bool(0.6),
        rounding: random.random_bool(0.5),
        annealing: random.random_bool(0.4),
        diving: random.random_bool(0.4),
        neighbourhoods: random.random_bool(0.4),
    }
}

/// So little memory that leaves are dropped and the search goes depth first, or plenty.
fn random_search(random: &mut Pcg64) -> Search {
    Search::new().threads(1).memory_limit(one_of(&[0, 50_000, 1 << 30], random))
}

/// Solves with these techniques, and stops once the engine has asked `patience` times whether to.
fn solve_with(
    model: &Model,
    start: Option<&[Choice]>,
    search: &Search,
    techniques: Techniques,
    patience: usize,
) -> Answer {
    let asked = AtomicUsize::new(0);
    let stop = || asked.fetch_add(1, Ordering::Relaxed) >= patience;
    let monitor = search.start();
    let context = Context { techniques, stop: &stop, memory: monitor.memory_limit(), ..Context::plain() };
    let answer = solve_in(model, start, &monitor, None, &Context { team: monitor.team(true), ..context });
    assert_eq!(answer.value, model.cost(&answer.choices));
    assert_eq!(answer.choices.len(), model.variables());
    assert!(answer.choices.iter().zip(widths(model)).all(|(&choice, width)| usize::from(choice) < width));
    answer
}

fn seeded(count: u64) -> impl Iterator<Item = (u64, Pcg64)> {
    (0..count).map(|seed| (seed, Pcg64::seed_from_u64(seed)))
}

#[test]
fn any_techniques_match_brute_force() {
    for (seed, mut random) in seeded(400) {
        let model = small_model(4500, &mut random);
        let least = brute_force(&model);
        for techniques in [Techniques::ALL, random_techniques(&mut random), random_techniques(&mut random)] {
            let answer = solve_with(&model, None, &random_search(&mut random), techniques, NEVER);
            assert_eq!((answer.bound, answer.value), (least, least), "seed {seed}, {techniques:?}");
        }
    }
}

#[test]
fn search_matches_elimination_on_long_chains() {
    for (seed, mut random) in seeded(40) {
        let model = chain_model(&mut random);
        let (problem, scale) = encode(&model);
        let order = Order::within(&problem, u64::MAX, usize::MAX).unwrap();
        let least = scale.weight(eliminate(&problem, &order).value);
        let techniques =
            Techniques { relaxation: true, elimination: false, ..random_techniques(&mut random) };
        let answer = solve_with(&model, None, &random_search(&mut random), techniques, NEVER);
        assert_eq!((answer.bound, answer.value), (least, least), "seed {seed}, {techniques:?}");
    }
}

/// A variable beside a crowd of others has its neighbours tidied only now and then.
#[test]
fn elimination_is_exact_around_variables_that_meet_all_others() {
    for (seed, mut random) in seeded(20) {
        let (hubs, count) = (random.random_range(1..4), random.random_range(60..200));
        let mut model = Model::default();
        let variables: Vec<u32> = (0..hubs + 2 * count).map(|_| model.add_variable(2)).collect();
        let (hubs, others) = variables.split_at(hubs);
        for pair in others.chunks(2).flat_map(|pair| [pair; 6]) {
            let members = [one_of(hubs, &mut random), pair[0], pair[1]];
            let literals = members
                .map(|variable| Literal { variable, options: Interval::only(random.random_range(0..2)) });
            model.add_clause(random.random_range(1..9), &literals[..random.random_range(2..4)]);
        }
        // Once the hubs are set, each pair is on its own.
        let given = |mut choices: Vec<Choice>| {
            choices.resize(variables.len(), 0);
            for pair in (hubs.len()..variables.len()).step_by(2) {
                let mut set = |both: &[Choice; 2]| {
                    choices[pair..pair + 2].copy_from_slice(both);
                    model.cost(&choices)
                };
                let best = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().min_by_key(&mut set).unwrap();
                set(&best);
            }
            model.cost(&choices)
        };
        let least = every_choice(vec![2; hubs.len()]).map(given).min().unwrap();
        let (problem, scale) = encode(&model);
        let order = Order::within(&problem, 1 << 16, usize::MAX).unwrap();
        assert_eq!(scale.weight(eliminate(&problem, &order).value), least, "seed {seed}");
    }
}

#[test]
fn a_stop_at_any_moment_is_honest_and_keeps_the_start() {
    for (seed, mut random) in seeded(300) {
        let model = if seed % 8 == 0 { chain_model(&mut random) } else { small_model(4500, &mut random) };
        let least = solve_with(&model, None, &Search::new().threads(1), Techniques::ALL, NEVER);
        let anything =
            widths(&model).into_iter().map(|width| random.random_range(0..width) as Choice).collect();
        let start: Vec<Choice> = if random.random_bool(0.3) { least.choices } else { anything };
        let reports = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&reports);
        let search =
            random_search(&mut random).on_progress(move |progress| heard.lock().unwrap().push(progress));
        let patience = random.random_range(0..300) / one_of(&[1, 10, 100], &mut random);
        let answer = solve_with(&model, Some(&start), &search, random_techniques(&mut random), patience);
        assert!(answer.bound <= least.value && answer.value <= model.cost(&start), "seed {seed}");
        let last = *reports.lock().unwrap().last().unwrap();
        assert_eq!((last.bound, last.value), (answer.bound, answer.value), "seed {seed}");
    }
}

#[test]
fn parts_go_in_waves_or_unproven_when_room_is_short() {
    let mut open = 0;
    for (seed, mut random) in seeded(30) {
        let widths = vec![3; 60];
        let model = random_model(&widths, 90, 2, &mut random);
        let monitor = Search::new().threads(1).start();
        let least = solve_in(&model, None, &monitor, None, &Context::plain()).value;
        let techniques = Techniques { dominance: false, elimination: false, ..Techniques::ALL };
        let room = random.random_range(0..8000);
        let answer =
            solve_in(&model, None, &monitor, None, &Context { techniques, room, ..Context::plain() });
        assert!(answer.bound <= least && answer.value == model.cost(&answer.choices), "seed {seed}");
        assert!(answer.bound == answer.value || monitor.is_short_of_memory(), "seed {seed}");
        open += usize::from(answer.bound < answer.value);
    }
    assert!((1..30).contains(&open), "{open} were left open");
}

#[test]
fn the_choices_do_not_depend_on_the_threads() {
    for (seed, mut random) in seeded(20) {
        let model = chain_model(&mut random);
        let techniques =
            Techniques { relaxation: true, elimination: false, ..random_techniques(&mut random) };
        let [one, several] = [1, 3]
            .map(|threads| solve_with(&model, None, &Search::new().threads(threads), techniques, NEVER));
        assert_eq!(one.bound, one.value, "seed {seed}");
        assert_eq!(one.choices, several.choices, "seed {seed}");
    }
}

/// Asserts that every choice obeys every row.
fn assert_valid(problem: &Problem, relaxation: &Relaxation, seed: u64) {
    for choices in every_choice(problem.prices.iter().map(<[_]>::len).collect()) {
        let taken =
            problem.prices.iter().zip(&choices).flat_map(|(prices, &choice)| {
                (0..prices.len()).map(move |option| option == usize::from(choice))
            });
        let missed =
            problem.clauses.iter().map(|literals| !literals.iter().any(|literal| literal.holds(&choices)));
        let shares = PrefixSums::new(&taken.map(f64::from).collect::<Vec<_>>());
        let misses: Vec<f64> = missed.map(f64::from).collect();
        assert!(relaxation.rows.iter().all(|row| row.slack(&shares, &misses) >= 0.0), "seed {seed}");
    }
}

#[test]
fn domains_cut_intervals_down_as_sets_would() {
    for (seed, mut random) in seeded(300) {
        let count = random.random_range(1..9);
        let problem = encode(&random_model(&[count], 0, 1, &mut random)).0;
        let mut domains = Domains::new(&problem, |_, _| random.random_bool(0.5));
        domains.admit(&[random.random_range(0..count) as Choice]);
        let options = Interval::new(random.random_range(0..count), random.random_range(1..=count), count);
        let holds: Vec<bool> = domains.of(0).iter().map(|option| options.contains(option)).collect();
        let found = |rank| match domains.of(0).restrict(options) {
            Truth::Open(ranks) => holds.contains(&true) && holds.contains(&false) && ranks.contains(rank),
            truth => truth == Truth::True,
        };
        assert!((0..holds.len()).map(found).eq(holds.iter().copied()), "seed {seed}");
    }
}

#[test]
fn the_watcher_gets_true_answers() {
    for (seed, mut random) in seeded(10) {
        let (model, heard) = (chain_model(&mut random), Mutex::new(Vec::new()));
        let watch = |answer: Answer| heard.lock().unwrap().push(answer);
        let least = super::solve(&model, None, &Search::new().threads(1).start(), Some(&watch)).value;
        let heard = heard.into_inner().unwrap();
        let is_true = |answer: &Answer| answer.value == model.cost(&answer.choices) && answer.bound <= least;
        assert!(!heard.is_empty() && heard.iter().all(is_true), "seed {seed}");
    }
}

#[test]
fn cuts_exclude_no_choice_even_when_inherited() {
    let context = Context::plain();
    let (mut found, mut inherited) = (0, 0);
    for (seed, mut random) in seeded(100) {
        let problem = encode(&random_model(&[3, 2, 4, 3, 2, 3, 2], 70, 3, &mut random)).0;
        let mut relaxation = Relaxation::new(&problem);
        for effort in [QUICK_CUTS, THOROUGH_CUTS, THOROUGH_CUTS] {
            Ascent::new(&problem, &mut relaxation, &mut SeedableRng::seed_from_u64(seed)).advance(&context);
            let fresh = cuts::separate(&problem, &relaxation, effort, seed, &context);
            relaxation.renew_cuts(&problem, &fresh);
            found += fresh.len();
        }
        assert_valid(&problem, &relaxation, seed);

        let mut domains = Domains::new(&problem, |_, _| random.random_bool(0.4));
        domains.admit(
            &problem
                .prices
                .iter()
                .map(|prices| random.random_range(0..prices.len()) as Choice)
                .collect::<Vec<_>>(),
        );
        let Split { choices, parts, .. } = split(&problem, &domains);
        for (part, heir) in parts.iter().zip(inherit(&problem, &relaxation, &domains, &choices, &parts)) {
            assert_valid(&part.problem, &heir, seed);
            inherited += heir.rows.len() - part.problem.clauses.len();
        }
    }
    assert!(found > 500 && inherited > 50, "only {found} cuts were tested, and {inherited} heirs");
}
